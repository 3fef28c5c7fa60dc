import { Id, NOBODY, typeOf } from '../../ecs/index.ts';
import { BUTTONS, STEEPEST_PITCH, quantiseLook, type Command } from '../../game/command.ts';
import { Grip, Wields } from '../../game/hands/properties.ts';
import { toolsOf } from '../../game/hands/work-hands.ts';
import type { Observed } from '../../game/observed.ts';
import { Helpless, isDown } from '../../game/player/steer-player.ts';
import { Head } from '../../game/walkers/properties.ts';
import { clamp, wrapAngle } from '../../space/maths.ts';
import { POWER_KEYS, TOOL_KEYS, type Power } from './bindings.ts';
import { Buttons } from './buttons.ts';

/** Degrees. */
export interface Look {
  readonly yaw: number;
  readonly pitch: number;
}

type Choice = { readonly slot: number } | { readonly step: number };

export const DEGREES_PER_COUNT = 0.1;

/** Gathers what the player does between ticks into one `Command` a tick. It knows nothing of the DOM. */
export class Controls {
  /** Runs ahead of the player's head, so that the view turns at the display's rate. */
  look: Look = { yaw: 0, pitch: 0 };
  private buttons = new Buttons();
  private choices: Choice[] = [];
  private readonly down = new Set<string>();
  /** Takes the mouse instead, as a free camera does. */
  divert: ((right: number, down: number) => void) | undefined;

  constructor(private readonly game: Pick<Observed, 'world' | 'player'>) {
    this.followHead();
  }

  press(code: string): void {
    this.down.add(code);
    const slot = TOOL_KEYS.indexOf(code);
    if (slot >= 0) this.choices.push({ slot });
    else this.buttons.press(code);
  }

  release(code: string): void {
    this.down.delete(code);
    this.buttons.release(code);
  }

  releaseAll(): void {
    this.down.clear();
    this.buttons.releaseAll();
    this.choices = [];
  }

  /** Whether the game stands still until he has answered a question. */
  get isAwaited(): boolean {
    return false;
  }

  isDown(code: string): boolean {
    return this.down.has(code);
  }

  holds(power: Power): boolean {
    return this.down.has(POWER_KEYS[power]);
  }

  /** For a new game: toggles go too. */
  reset(): void {
    this.buttons = new Buttons();
    this.choices = [];
    this.followHead();
  }

  /** In the mouse's counts. */
  turn(right: number, down: number): void {
    if (this.divert) return this.divert(right, down);
    if (this.game.world.has(this.game.player, Helpless)) return;
    this.look = {
      yaw: wrapAngle(this.look.yaw - right * DEGREES_PER_COUNT),
      pitch: clamp(this.look.pitch - down * DEGREES_PER_COUNT, -STEEPEST_PITCH, STEEPEST_PITCH),
    };
  }

  /** Goes to the next tool, or the one before. Empty hands are one of the stops. */
  cycleTool(step: 1 | -1): void {
    this.choices.push({ step });
  }

  nextCommand(): Command {
    const choice = this.choices.shift();
    const select = choice && this.keyOf(choice);
    if (select !== undefined) this.buttons.slacken();
    const command = { buttons: this.buttons.nextMask(), look: quantiseLook(this.look.yaw, this.look.pitch) };
    return select === undefined ? command : { ...command, select };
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
    this.followHead();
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
