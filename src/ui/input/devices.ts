import { settings } from '../settings/store.ts';
import { PAD, PAUSE_KEY } from './actions.ts';
import { lastUsed } from './bindings.ts';
import type { Controls } from './controls.ts';
import { SpikeFilter, WheelNotches } from './mouse-filters.ts';
import { PadDriver } from './pad-driver.ts';
import { PointerLock } from './pointer-lock.ts';

interface DeviceHandlers {
  /** The player pressed Escape, left the window or the tab, or lost his pad. */
  onPause(): void;
  /** The pad asks to leave a pause. True if there was one. */
  onResume(): boolean;
  /** A key that the game has no use for, in play or in a menu. True if it was taken. */
  onKey(code: string, repeat: boolean): boolean;
  /** He has gone from the keyboard to the pad, or back. */
  onChangeOfHands(): void;
  /** The browser will not lock the pointer, so he must drag to look. */
  onRefused(): void;
}

const DRAG_BUTTON = 2;
/** Counts. With no lock, a right click that moves less than this is a click, and not a drag. */
const SLIP = 6;

/** What a menu or a field of text does with a key itself, whatever it is bound to. */
function isMenuKey({ code, key, target }: KeyboardEvent): boolean {
  return /^(Arrow|Enter|Tab|Space)/.test(code) || (target instanceof HTMLInputElement && key.length === 1);
}

/** The keyboard, the mouse and the pad. While they are not captured, the menus and the browser have them. */
export class Devices {
  private controls: Controls | undefined;
  private readonly lock = new PointerLock(document.body, {
    onLost: () => this.interrupt(),
    onRefused: () => this.handlers.onRefused(),
  });
  private readonly spikes = new SpikeFilter();
  private readonly notches = new WheelNotches();
  /** Counts since the right button went down with no lock. */
  private dragged: number | undefined;

  constructor(private readonly handlers: DeviceHandlers) {
    addEventListener('keydown', (event) => this.keyDown(event));
    addEventListener('keyup', ({ code }) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (code.startsWith('Meta')) this.controls?.releaseAll();
      this.controls?.release(code);
    });
    addEventListener('mousedown', ({ button }) => this.mouseDown(button));
    addEventListener('mouseup', (event) => this.mouseUp(event));
    addEventListener('mousemove', (event) => this.mouseMove(event));
    addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    addEventListener('contextmenu', (event) => this.controls && event.preventDefault());
    addEventListener('blur', () => this.interrupt());
    document.addEventListener('visibilitychange', () => document.hidden && this.interrupt());
    const pad = new PadDriver({
      controls: () => this.controls,
      press: (code) => this.press(code, false),
      onTaken: () => this.takeUp(true),
      onLost: () => this.interrupt(),
    });
    requestAnimationFrame(pad.poll);
  }

  get captured(): boolean {
    return this.controls !== undefined;
  }

  capture(controls: Controls): void {
    this.controls = controls;
    // A browser locks only after a click or a key. The next click asks.
    if (!lastUsed.pad) this.lock.request();
  }

  release(): void {
    this.controls?.releaseAll();
    this.controls = this.dragged = undefined;
    this.lock.release();
  }

  private interrupt(): void {
    if (this.controls) this.handlers.onPause();
  }

  private takeUp(pad: boolean): void {
    if (lastUsed.pad === pad) return;
    lastUsed.pad = pad;
    this.handlers.onChangeOfHands();
  }

  /** True if it was taken. */
  private press(code: string, repeat?: boolean): boolean {
    const { controls, handlers } = this;
    if (!controls) return code === PAD.pause ? handlers.onResume() : handlers.onKey(code, repeat ?? false);
    if (code === PAUSE_KEY || code === PAD.pause) handlers.onPause();
    else if (controls.takes(code)) controls.press(code, repeat);
    else return handlers.onKey(code, repeat ?? false);
    return true;
  }

  private keyDown(event: KeyboardEvent): void {
    if (event.isTrusted) this.takeUp(false);
    if (event.ctrlKey || event.altKey || event.metaKey || (!this.controls && isMenuKey(event))) return;
    // In Firefox a stray character may open the search bar, which takes the focus.
    const isStray = this.captured && event.key.length === 1;
    if (this.press(event.code, event.repeat) || isStray) event.preventDefault();
  }

  private mouseDown(button: number): void {
    this.takeUp(false);
    if (!this.controls) return;
    if (!this.lock.held) this.lock.request();
    if (this.lock.refused && button === DRAG_BUTTON) this.dragged = 0;
    else this.press(`Mouse${button}`);
  }

  private mouseUp(event: MouseEvent): void {
    const code = `Mouse${event.button}`;
    // The side buttons would leave the page.
    if (this.controls) event.preventDefault();
    if (event.button === DRAG_BUTTON) {
      if ((this.dragged ?? SLIP) < SLIP) this.press(code);
      this.dragged = undefined;
    }
    this.controls?.release(code);
  }

  private mouseMove({ movementX, movementY, buttons }: MouseEvent): void {
    if (!this.spikes.accepts(movementX, movementY) || (this.lock.refused && buttons === 0)) return;
    if (this.dragged !== undefined) this.dragged += Math.hypot(movementX, movementY);
    const { mouseSpeed, invertMouse } = settings.now;
    this.controls?.turn((movementX * mouseSpeed) / 100, ((invertMouse ? -movementY : movementY) * mouseSpeed) / 100);
  }

  private wheel(event: WheelEvent): void {
    if (!this.controls) return;
    event.preventDefault();
    const step = this.notches.add(event);
    if (step) this.controls.cycleTool(step);
  }
}
