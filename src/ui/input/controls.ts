import { Id, NOBODY, typeOf } from '../../ecs/index.ts';
import { Head, Helpless } from '../../game/core/character.ts';
import { BUTTONS, STEEPEST_PITCH, quantiseLook, type Command } from '../../game/core/command.ts';
import { Carries, Wields } from '../../game/core/possession.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Reads } from '../../game/interaction/properties.ts';
import { isDown } from '../../game/player/steer-player.ts';
import { Grip } from '../../game/weapons/properties.ts';
import { toolsOf } from '../../game/weapons/tools.ts';
import { clamp, wrapAngle } from '../../space/math/scalar.ts';
import { TOOL_KEYS, type Action } from './actions.ts';
import { Answering, type Posed } from './answering.ts';
import { actionOf, buttonOf, isToggled } from './bindings.ts';
import { Buttons } from './buttons.ts';

/** Degrees. */
export interface Look {
  readonly yaw: number;
  readonly pitch: number;
}

type Choice = { readonly slot: number } | { readonly step: number };

export const DEGREES_PER_COUNT = 0.1;

/** In the mouse's counts. */
export function turned({ yaw, pitch }: Look, right: number, down: number): Look {
  return {
    yaw: wrapAngle(yaw - right * DEGREES_PER_COUNT),
    pitch: clamp(pitch - down * DEGREES_PER_COUNT, -STEEPEST_PITCH, STEEPEST_PITCH),
  };
}

const OTHER_ACTIONS = new Set<Action | undefined>(['nextTool', 'previousTool', 'glass', 'rewind', 'map']);

/** Gathers what the player does between ticks into one `Command` a tick. It knows nothing of the DOM. */
export class Controls {
  /** Runs ahead of the player's head, so that the view turns at the display's rate. */
  look: Look = { yaw: 0, pitch: 0 };
  private buttons = new Buttons();
  private choices: Choice[] = [];
  private readonly down = new Set<string>();
  /** Those that have been pressed an odd number of times. It counts only for one that toggles. */
  private readonly latched = new Set<Action>();
  private readonly answering: Answering;
  /** Keys that went to a question. Until they are let go, their repeats do nothing in the game. */
  private readonly spent = new Set<string>();
  /** Escape has tried to put the letter down. If the letter stays, as it does while time is stopped, the next one pauses. */
  private isClosingLetter = false;
  /** Takes the mouse instead, as a free camera does. */
  divert: ((right: number, down: number) => void) | undefined;

  constructor(private readonly game: ReadonlyGame) {
    this.answering = new Answering(game);
    this.followHead();
  }

  /** Whether the game has a use for this key just now. */
  takes(code: string): boolean {
    const isOwn = buttonOf(code) !== undefined || OTHER_ACTIONS.has(actionOf(code)) || TOOL_KEYS.includes(code);
    return isOwn || this.answering.takes(code);
  }

  /** @param repeat The key has been held. After a pause that counts as a press, but it never chooses anything. */
  press(code: string, repeat = this.down.has(code)): void {
    this.down.add(code);
    if (this.answering.takes(code)) return this.answerWith(code, repeat);
    const action = actionOf(code);
    if (!repeat && (action === 'nextTool' || action === 'previousTool')) this.cycleTool(action === 'nextTool' ? 1 : -1);
    if (!repeat && (action === 'glass' || action === 'map') && !this.latched.delete(action)) this.latched.add(action);
    if (this.isAwaited || this.spent.has(code)) return;
    const slot = TOOL_KEYS.indexOf(code);
    if (slot < 0) this.buttons.press(code);
    else if (!repeat) this.choices.push({ slot });
  }

  release(code: string): void {
    this.down.delete(code);
    this.spent.delete(code);
    this.buttons.release(code);
  }

  releaseAll(): void {
    this.down.clear();
    this.latched.clear();
    this.spent.clear();
    this.isClosingLetter = false;
    this.buttons.releaseAll();
    this.choices = [];
  }

  /** Whether the game stands still until he has answered a question. */
  get isAwaited(): boolean {
    return this.question !== undefined;
  }

  get question(): Posed | undefined {
    return this.answering.posed;
  }

  /** Puts away a toggled map, a letter or a toggled glass, whichever is in front. False if none is open. */
  closePanel(): boolean {
    const { world, player } = this.game;
    if (this.isAwaited) return false;
    if (isToggled('map') && this.latched.delete('map')) return true;
    // With a load in the hands, `use` would put that down instead.
    if (this.isReading && !this.isClosingLetter && world.links(Carries).target(player) === NOBODY) {
      this.buttons.tap('use');
      return (this.isClosingLetter = true);
    }
    return isToggled('glass') && this.latched.delete('glass');
  }

  /** The keys that are down, and that hold a button. */
  get steering(): string[] {
    return [...this.down].filter((code) => buttonOf(code));
  }

  holds(action: 'glass' | 'rewind' | 'map'): boolean {
    return isToggled(action) ? this.latched.has(action) : [...this.down].some((code) => actionOf(code) === action);
  }

  /** For a new game: toggles go too. */
  reset(): void {
    this.buttons = new Buttons();
    this.choices = [];
    this.answering.forget();
    this.followHead();
  }

  /** In the mouse's counts. */
  turn(right: number, down: number): void {
    if (this.divert) return this.divert(right, down);
    if (this.isAwaited || this.game.world.has(this.game.player, Helpless)) return;
    this.look = turned(this.look, right, down);
  }

  /** Goes to the next tool, or the one before. Empty hands are one of the stops. In a question, it moves the mark. */
  cycleTool(step: 1 | -1): void {
    if (this.isAwaited) this.answering.move(step);
    else this.choices.push({ step });
  }

  nextCommand(): Command {
    this.isClosingLetter &&= this.isReading;
    const choice = this.choices.shift();
    const select = choice && this.keyOf(choice);
    if (select !== undefined) this.buttons.slacken();
    const command = { buttons: this.buttons.nextMask(), look: quantiseLook(this.look.yaw, this.look.pitch) };
    const choose = this.answering.take();
    return { ...command, ...(select !== undefined && { select }), ...(choose !== undefined && { choose }) };
  }

  /** Call it after each tick: the game has the last word on where he looks. */
  followHead(): void {
    const { world, player } = this.game;
    if (world.has(player, Head)) this.look = world.read(player, Head);
  }

  /** After a rewind or a load, he looks, crouches and holds his bow as he did then. */
  followJump(): void {
    const { world, player } = this.game;
    const wound = world.has(player, Grip) && world.get(player, Grip.windUp) > 0;
    const down = world.exists(player) ? BUTTONS.filter((button) => isDown(world, player, button)) : [];
    this.buttons.takeUp(down.filter((button) => button !== 'attack' || wound));
    this.choices = [];
    this.answering.forget();
    this.followHead();
  }

  private get isReading(): boolean {
    return this.game.world.links(Reads).target(this.game.player) !== NOBODY;
  }

  private answerWith(code: string, repeat: boolean): void {
    this.spent.add(code);
    if (repeat) return;
    this.answering.press(code);
    // As after a pause: a bow that was drawn stays so, though he needed that hand to answer.
    if (!this.isAwaited) this.buttons.releaseAll();
  }

  private keyOf(choice: Choice): string | undefined {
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
