import type { FreeCamera } from '../../tools/debugger/free-camera.ts';
import type { ToolHost } from '../../tools/host.ts';
import type { DebugOverlay } from '../../tools/overlay/overlay.tsx';
import { actionOf } from '../../ui/input/bindings.ts';
import type { FrameTime } from '../loop/clock.ts';
import type { Presenter } from './presenter.ts';

/** Lazily loads the debug overlay, and forwards calls to it while it is on. While off, it costs nothing. */
export class OverlaySwitch implements Presenter {
  private overlay: DebugOverlay | undefined;
  private on = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: ToolHost,
  ) {}

  get isOn(): boolean {
    return this.on;
  }

  /** 0 in a pause, 1 at full speed, and between them in slow motion. */
  get timeScale(): number {
    return this.shown?.tool.transport.timeScale ?? 1;
  }

  /** The free camera, while it is in use. */
  get freeCamera(): Readonly<Pick<FreeCamera, 'eye' | 'yaw' | 'pitch'>> | undefined {
    return this.shown?.tool.camera;
  }

  /** Whether the debugger's drawer is open, and has the mouse and the keys. */
  get hasPointer(): boolean {
    return this.shown?.tool.isMouseFree ?? false;
  }

  /** Returns whether the drawer was open. */
  closeDrawer(): boolean {
    const { hasPointer } = this;
    this.shown?.tool.setMouseFree(false);
    return hasPointer;
  }

  setPaused(paused: boolean): void {
    if (this.shown) this.shown.tool.transport.paused = paused;
  }

  /** Returns whether the key was handled. */
  onKey(code: string, repeat: boolean): boolean {
    if (actionOf(code) !== 'overlay') return this.shown?.onKey(code, repeat) ?? false;
    // If the overlay cannot be fetched, the rejection reaches the page's handler of uncaught errors.
    if (!repeat) void this.toggle();
    return true;
  }

  onTick(): void {
    this.shown?.afterTick();
  }

  onJump(): void {
    this.shown?.afterJump();
  }

  turnCamera(right: number, down: number): void {
    this.shown?.tool.camera?.turn(right, down);
  }

  draw({ blend }: FrameTime): void {
    this.shown?.draw(blend);
  }

  /** Turns the overlay off, for a new game. */
  reset(): void {
    this.on = false;
    this.overlay?.close();
  }

  dispose(): void {
    this.on = false;
    this.overlay?.dispose();
  }

  private get shown(): DebugOverlay | undefined {
    return this.on ? this.overlay : undefined;
  }

  async toggle(): Promise<void> {
    this.on = !this.on;
    if (!this.overlay) {
      const { DebugOverlay } = await import('../../tools/overlay/overlay.tsx');
      this.overlay ??= new DebugOverlay(this.root, this.host);
    }
    if (this.on) this.overlay.open();
    else this.overlay.close();
  }
}
