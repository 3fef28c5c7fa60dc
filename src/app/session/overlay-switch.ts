import type { FreeCamera } from '../../tools/debugger/free-camera.ts';
import type { ToolHost } from '../../tools/host.ts';
import type { Overlay } from '../../tools/overlay/overlay.tsx';
import { actionOf } from '../../ui/input/bindings.ts';
import type { FrameTime } from '../loop/clock.ts';

/** Fetches the overlay when it is first asked for. While that is off, it costs nothing. */
export class OverlaySwitch {
  private overlay: Overlay | undefined;
  private on = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: ToolHost,
  ) {}

  get isOn(): boolean {
    return this.on;
  }

  /** 0 in a pause, 1 at full speed, and between them in slow motion. */
  get pace(): number {
    return this.shown?.tool.transport.pace ?? 1;
  }

  /** The free camera, while it is in use. */
  get viewpoint(): Readonly<Pick<FreeCamera, 'eye' | 'yaw' | 'pitch'>> | undefined {
    return this.shown?.tool.camera;
  }

  /** Whether the debugger's drawer is open, and has the mouse and the keys. */
  get hasPointer(): boolean {
    return this.shown?.tool.free ?? false;
  }

  /** False if it was not open. */
  closeDrawer(): boolean {
    const { hasPointer } = this;
    this.shown?.tool.setFree(false);
    return hasPointer;
  }

  setPaused(paused: boolean): void {
    if (this.shown) this.shown.tool.transport.paused = paused;
  }

  /** True if the key was taken. */
  onKey(code: string, repeat: boolean): boolean {
    if (actionOf(code) !== 'overlay') return this.shown?.onKey(code, repeat) ?? false;
    // A failure to fetch it reaches the page's handler, like any other.
    if (!repeat) void this.toggle();
    return true;
  }

  afterTick(): void {
    this.shown?.afterTick();
  }

  afterJump(): void {
    this.shown?.afterJump();
  }

  turn(right: number, down: number): void {
    this.shown?.tool.camera?.turn(right, down);
  }

  draw({ blend }: FrameTime): void {
    this.shown?.draw(blend);
  }

  /** For a new game. */
  forget(): void {
    this.on = false;
    this.overlay?.close();
  }

  dispose(): void {
    this.on = false;
    this.overlay?.dispose();
  }

  private get shown(): Overlay | undefined {
    return this.on ? this.overlay : undefined;
  }

  async toggle(): Promise<void> {
    this.on = !this.on;
    if (!this.overlay) {
      const { Overlay } = await import('../../tools/overlay/overlay.tsx');
      this.overlay ??= new Overlay(this.root, this.host);
    }
    if (this.on) this.overlay.open();
    else this.overlay.close();
  }
}
