import { Id, NOBODY, typeOf } from '../../ecs/index.ts';
import { Head, Helpless } from '../../game/core/character.ts';
import { BUTTONS, MAX_LOOK_PITCH, quantiseLook, type Command } from '../../game/core/command.ts';
import { Carries, Wields } from '../../game/core/possession.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Reads } from '../../game/interaction/properties.ts';
import { isDown } from '../../game/player/steer-player.ts';
import { Grip } from '../../game/weapons/properties.ts';
import { toolsOf } from '../../game/weapons/tools.ts';
import { clamp, wrapAngle } from '../../space/math/scalar.ts';
import { TOOL_KEYS, type InputAction } from './actions.ts';
import { actionOf, buttonOf, isToggled } from './bindings.ts';
import { Buttons } from './buttons.ts';
import { QuestionInput, type QuestionState } from './question-input.ts';

/** View angles, in degrees. */
export interface LookAngles {
  readonly yaw: number;
  readonly pitch: number;
}

type ToolChoice = { readonly slot: number } | { readonly step: number };

export const DEGREES_PER_COUNT = 0.1;

/** Returns the view angles after a mouse movement, which is given in mouse counts. */
export function turnLook({ yaw, pitch }: LookAngles, right: number, down: number): LookAngles {
  return {
    yaw: wrapAngle(yaw - right * DEGREES_PER_COUNT),
    pitch: clamp(pitch - down * DEGREES_PER_COUNT, -MAX_LOOK_PITCH, MAX_LOOK_PITCH),
  };
}

const OTHER_ACTIONS = new Set<InputAction | undefined>(['nextTool', 'previousTool', 'glass', 'rewind', 'map']);

/** Collects the player's input between ticks into one `Command` a tick. It does not use the DOM. */
export class PlayerInput {
  /** The view angles. They run ahead of the player's `Head`, so that the view turns at the display's frame rate. */
  look: LookAngles = { yaw: 0, pitch: 0 };
  private buttons = new Buttons();
  private choices: ToolChoice[] = [];
  private readonly down = new Set<string>();
  /** The actions that have been pressed an odd number of times. This matters only for those that are set to toggle. */
  private readonly latched = new Set<InputAction>();
  private readonly questionInput: QuestionInput;
  /** The keys that a question consumed. Their repeats are ignored until they are released. */
  private readonly consumed = new Set<string>();
  /**
   * Whether Escape has tried to close the letter. If the letter stays open, as it does while time is stopped, the next
   * Escape pauses.
   */
  private isClosingLetter = false;
  /** If set, this receives mouse movement in place of the player. The free camera uses it. */
  turnOverride: ((right: number, down: number) => void) | undefined;

  constructor(private readonly game: ReadonlyGame) {
    this.questionInput = new QuestionInput(game);
    this.syncLook();
  }

  /** Whether the game uses this key at the moment. */
  handles(code: string): boolean {
    const isOwn = buttonOf(code) !== undefined || OTHER_ACTIONS.has(actionOf(code)) || TOOL_KEYS.includes(code);
    return isOwn || this.questionInput.handles(code);
  }

  /**
   * @param repeat Whether this is an auto-repeat. After a pause a repeat counts as a press, but it never selects a tool
   * or an answer.
   */
  press(code: string, repeat = this.down.has(code)): void {
    this.down.add(code);
    if (this.questionInput.handles(code)) return this.answerWith(code, repeat);
    const action = actionOf(code);
    if (!repeat && (action === 'nextTool' || action === 'previousTool')) this.cycleTool(action === 'nextTool' ? 1 : -1);
    if (!repeat && (action === 'glass' || action === 'map') && !this.latched.delete(action)) this.latched.add(action);
    if (this.isAwaitingAnswer || this.consumed.has(code)) return;
    const slot = TOOL_KEYS.indexOf(code);
    if (slot < 0) this.buttons.press(code);
    else if (!repeat) this.choices.push({ slot });
  }

  release(code: string): void {
    this.down.delete(code);
    this.consumed.delete(code);
    this.buttons.release(code);
  }

  releaseAll(): void {
    this.down.clear();
    this.latched.clear();
    this.consumed.clear();
    this.isClosingLetter = false;
    this.buttons.releaseAll();
    this.choices = [];
  }

  /** Whether the game is waiting for the player to answer a question. */
  get isAwaitingAnswer(): boolean {
    return this.question !== undefined;
  }

  get question(): QuestionState | undefined {
    return this.questionInput.question;
  }

  /** Closes the frontmost of a toggled map, a letter and a toggled prediction view. Returns false if none is open. */
  closePanel(): boolean {
    const { world, player } = this.game;
    if (this.isAwaitingAnswer) return false;
    if (isToggled('map') && this.latched.delete('map')) return true;
    // If the player is carrying something, `use` would put that down and not the letter.
    if (this.isReading && !this.isClosingLetter && world.links(Carries).target(player) === NOBODY) {
      this.buttons.tap('use');
      return (this.isClosingLetter = true);
    }
    return isToggled('glass') && this.latched.delete('glass');
  }

  /** The held keys that are bound to a `Button`. */
  get heldButtonKeys(): string[] {
    return [...this.down].filter((code) => buttonOf(code));
  }

  holds(action: 'glass' | 'rewind' | 'map'): boolean {
    return isToggled(action) ? this.latched.has(action) : [...this.down].some((code) => actionOf(code) === action);
  }

  /** Resets the input for a new game, including toggled buttons. */
  reset(): void {
    this.buttons = new Buttons();
    this.choices = [];
    this.questionInput.reset();
    this.syncLook();
  }

  /** Turns the view by a movement in mouse counts. */
  turn(right: number, down: number): void {
    if (this.turnOverride) return this.turnOverride(right, down);
    if (this.isAwaitingAnswer || this.game.world.has(this.game.player, Helpless)) return;
    this.look = turnLook(this.look, right, down);
  }

  /**
   * Selects the next or the previous tool, with empty hands as one position in the cycle. During a question, it moves
   * the highlight.
   */
  cycleTool(step: 1 | -1): void {
    if (this.isAwaitingAnswer) this.questionInput.move(step);
    else this.choices.push({ step });
  }

  nextCommand(): Command {
    this.isClosingLetter &&= this.isReading;
    const choice = this.choices.shift();
    const select = choice && this.keyOf(choice);
    if (select !== undefined) this.buttons.dropHeldAttack();
    const command = { buttons: this.buttons.nextMask(), look: quantiseLook(this.look.yaw, this.look.pitch) };
    const choose = this.questionInput.takeAnswer();
    return { ...command, ...(select !== undefined && { select }), ...(choose !== undefined && { choose }) };
  }

  /** Copies the view angles from the player's `Head`. Call it after each tick, because the game may override them. */
  syncLook(): void {
    const { world, player } = this.game;
    if (world.has(player, Head)) this.look = world.read(player, Head);
  }

  /** After a rewind or a load, restores the view angles, the toggles and the drawn bow from the game's state. */
  syncAfterSeek(): void {
    const { world, player } = this.game;
    const isWoundUp = world.has(player, Grip) && world.get(player, Grip.windUp) > 0;
    const down = world.exists(player) ? BUTTONS.filter((button) => isDown(world, player, button)) : [];
    this.buttons.resumeFrom(down.filter((button) => button !== 'attack' || isWoundUp));
    this.choices = [];
    this.questionInput.reset();
    this.syncLook();
  }

  private get isReading(): boolean {
    return this.game.world.links(Reads).target(this.game.player) !== NOBODY;
  }

  private answerWith(code: string, repeat: boolean): void {
    this.consumed.add(code);
    if (repeat) return;
    this.questionInput.press(code);
    // As after a pause, a drawn bow stays drawn, even if the player released its button to answer.
    if (!this.isAwaitingAnswer) this.buttons.releaseAll();
  }

  private keyOf(choice: ToolChoice): string | undefined {
    const { world, player } = this.game;
    const tools = toolsOf(world, player);
    const inHand = world.links(Wields).target(player);
    const stops = [...tools, NOBODY];
    const tool =
      'slot' in choice ? tools.at(choice.slot) : stops.at((stops.indexOf(inHand) + choice.step) % stops.length);
    if (tool === undefined) return undefined;
    return tool === inHand || tool === NOBODY ? '' : world.get(typeOf(world, tool), Id.text);
  }
}
