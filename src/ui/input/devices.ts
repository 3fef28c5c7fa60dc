import { PAUSE_KEY } from './bindings.ts';
import type { Controls } from './controls.ts';
import { SpikeFilter, WheelNotches } from './mouse-filters.ts';
import { PointerLock } from './pointer-lock.ts';

export interface DeviceHandlers {
  /** The player pressed Escape, or left the window or the tab. */
  onPause(): void;
  /** A key that the game has no use for. True if it was taken. */
  onKey(code: string, repeat: boolean): boolean;
}

const PIXELS_PER_LINE = 48;

/** The keyboard and the mouse. While they are not captured, the menus and the browser have them. */
export class Devices {
  private controls: Controls | undefined;
  private readonly lock = new PointerLock(document.body, () => this.interrupt());
  private readonly spikes = new SpikeFilter();
  private readonly notches = new WheelNotches();

  constructor(private readonly handlers: DeviceHandlers) {
    addEventListener('keydown', (event) => this.keyDown(event));
    addEventListener('keyup', ({ code }) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (code.startsWith('Meta')) this.controls?.releaseAll();
      this.controls?.release(code);
    });
    addEventListener('mousedown', ({ button }) => {
      if (this.controls && !this.lock.held) this.lock.request();
      this.controls?.press(`Mouse${button}`);
    });
    addEventListener('mouseup', ({ button }) => this.controls?.release(`Mouse${button}`));
    addEventListener('mousemove', ({ movementX, movementY }) => {
      if (this.spikes.accepts(movementX, movementY)) this.controls?.turn(movementX, movementY);
    });
    addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    addEventListener('contextmenu', (event) => this.controls && event.preventDefault());
    addEventListener('blur', () => this.interrupt());
    document.addEventListener('visibilitychange', () => document.hidden && this.interrupt());
  }

  get captured(): boolean {
    return this.controls !== undefined;
  }

  capture(controls: Controls): void {
    this.controls = controls;
    this.lock.request();
  }

  release(): void {
    this.controls?.releaseAll();
    this.controls = undefined;
    this.lock.release();
  }

  private interrupt(): void {
    if (this.controls) this.handlers.onPause();
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (!this.controls || event.ctrlKey || event.altKey || event.metaKey) return;
    if (code === PAUSE_KEY) return this.interrupt();
    const bound = this.controls.takes(code);
    if (bound) this.controls.press(code, repeat);
    if (bound || this.handlers.onKey(code, repeat)) event.preventDefault();
  }

  private wheel(event: WheelEvent): void {
    if (!this.controls) return;
    event.preventDefault();
    // With Shift down, for running, browsers turn the wheel sideways.
    const turned = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    const step = this.notches.add(event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? turned : turned * PIXELS_PER_LINE);
    if (step) this.controls.cycleTool(step);
  }
}
