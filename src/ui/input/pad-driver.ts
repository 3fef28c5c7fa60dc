import { scrollScreen } from '../scrolling.ts';
import { settings } from '../settings/store.ts';
import { PAD, PAUSE_KEY } from './actions.ts';
import { actionOf, isToggled, lastUsed } from './bindings.ts';
import { heldKeys } from './held-keys.ts';
import { typeForMenu } from './menu-keys.ts';
import { readPads, standardPads } from './pad.ts';
import { offerKeyToPanels } from './panel-input.ts';
import { DEGREES_PER_COUNT, type PlayerInput } from './player-input.ts';

/**
 * The window event that is sent for each gamepad press outside play, with the code as its `detail`. A screen handles it
 * by preventing its default.
 */
export const PAD_PRESS = 'padpress';

/** The turn rate at full deflection of the stick, in degrees a second. */
const TURN = { right: 200, down: 130 };
/** The scroll rate at full deflection of the stick, in heights of the scrolled region a second. */
const SCROLL = 2;
/** Milliseconds before a held direction repeats in a menu, and between repeats. */
const REPEAT = { first: 400, later: 110 };
const MAX_FRAME_MS = 250;

/** The keyboard key that each gamepad input stands for in a menu. */
const MENU_KEYS: Readonly<Record<string, string | undefined>> = {
  [PAD.up]: 'ArrowUp',
  [PAD.down]: 'ArrowDown',
  [PAD.left]: 'ArrowLeft',
  [PAD.right]: 'ArrowRight',
  StickUp: 'ArrowUp',
  StickDown: 'ArrowDown',
  StickLeft: 'ArrowLeft',
  StickRight: 'ArrowRight',
  [PAD.back]: PAUSE_KEY,
  [PAD.choose]: 'Enter',
};

interface PadHost {
  /** Undefined while a menu is open. */
  controls(): PlayerInput | undefined;
  /** Routes a press. Returns true if it was handled. */
  press(code: string): boolean;
  /** Called when the player starts to use the gamepad. `onLost` is called when it disconnects. */
  onUsed(): void;
  onLost(): void;
}

/**
 * Polls the gamepads every frame, for the life of the page, and turns their state into key presses and view movement.
 */
export class PadDriver {
  private state = readPads([]);
  /** The inputs that have been reported as pressed and not yet as released. */
  private readonly held = new Set<string>();
  private repeating: { code: string; key: string; due: number; inPlay: boolean } | undefined;
  private last = 0;
  private count = 0;

  constructor(private readonly host: PadHost) {}

  /** Call it once. It requests each later frame itself. */
  readonly poll = (now: number): void => {
    requestAnimationFrame(this.poll);
    const seconds = Math.min(MAX_FRAME_MS, now - this.last) / 1000;
    const [before, pads] = [this.state, standardPads()];
    this.last = now;
    this.state = readPads(pads, before);
    if (pads.length < this.count && lastUsed.pad) this.host.onLost();
    this.count = pads.length;

    const { down, look } = this.state;
    const fresh = [...down].filter((code) => !before.down.has(code));
    if (!lastUsed.pad && (fresh.length > 0 || (look.push > 0 && before.look.push === 0))) this.host.onUsed();
    for (const code of this.held) if (!down.has(code) && !this.keepsRunning(code)) this.release(code);
    for (const code of fresh) this.press(code, now);
    // The stick auto-repeats like a held key, so that the player keeps walking after a pause.
    for (const code of down) if (code.startsWith('Stick')) this.host.controls()?.press(code, true);
    this.repeat(now);
    if (look.push > 0) this.look(seconds);
  };

  /**
   * Whether `run` stays held. A stick is hard to hold in while it is pushed, so one click runs until the player stops
   * moving.
   */
  private keepsRunning(code: string): boolean {
    return actionOf(code) === 'run' && !isToggled('run') && this.state.walk.push > 0;
  }

  private press(code: string, now: number): void {
    this.held.add(code);
    heldKeys.add(code);
    const inPlay = this.host.controls() !== undefined;
    const key = MENU_KEYS[code];
    const action = actionOf(code);
    const repeating = key?.startsWith('Arrow') ? { code, key, due: now + REPEAT.first, inPlay } : undefined;
    if (inPlay) {
      // An open panel gets the D-pad, except for a button that would close the panel.
      const isForPanel = repeating && code.startsWith('Pad') && action !== 'map' && action !== 'use';
      if (isForPanel && offerKeyToPanels(repeating.key)) this.repeating = repeating;
      else this.host.press(code);
      return;
    }
    if (!dispatchEvent(new CustomEvent(PAD_PRESS, { detail: code, cancelable: true }))) return;
    if (!key) return void this.host.press(code);
    // Rewind may take a D-pad direction from a menu, because the stick also navigates. It may not take A.
    if (action === 'rewind' && code !== PAD.choose && this.host.press(code)) return;
    if (key === PAUSE_KEY && this.host.press(PAD.pause)) return;
    this.repeating = repeating;
    typeForMenu(key);
  }

  private release(code: string): void {
    this.held.delete(code);
    heldKeys.delete(code);
    if (this.repeating?.code === code) this.repeating = undefined;
    this.host.controls()?.release(code);
  }

  private repeat(now: number): void {
    const { repeating } = this;
    if (!repeating || now < repeating.due || repeating.inPlay !== (this.host.controls() !== undefined)) return;
    repeating.due = now + REPEAT.later;
    if (repeating.inPlay) offerKeyToPanels(repeating.key);
    else typeForMenu(repeating.key);
  }

  private look(seconds: number): void {
    const { right, down, push } = this.state.look;
    const { stickSpeed, invertStick } = settings.current;
    // The deflection is squared, for fine aim near the centre.
    const counts = (push * push * seconds * stickSpeed) / 100 / DEGREES_PER_COUNT;
    const controls = this.host.controls();
    if (controls) return controls.turn(right * TURN.right * counts, (invertStick ? -down : down) * TURN.down * counts);
    scrollScreen(down * push * seconds * SCROLL);
  }
}
