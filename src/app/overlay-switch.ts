import type { Vec } from '../space/vector.ts';
import type { ToolHost } from '../tools/host.ts';
import type { Overlay } from '../tools/overlay/overlay.tsx';
import { OVERLAY_KEY } from '../ui/input/bindings.ts';
import type { Beat } from './clock.ts';

/** Fetches the overlay when it is first asked for. While that is off, all that is kept for it is two numbers. */
export class OverlaySwitch {
  pace = 1;
  viewpoint: { readonly eye: Vec; readonly yaw: number; readonly pitch: number } | undefined;
  private overlay: Overlay | undefined;
  private on = false;
  private firstDelivery = 1;
  private lastDelivery = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: ToolHost,
  ) {}

  /** True if the key was taken. */
  onKey(code: string, repeat: boolean): boolean {
    if (code !== OVERLAY_KEY) return this.shown?.onKey(code) ?? false;
    // A failure to fetch it reaches the page's handler, like any other.
    if (!repeat) void this.toggle();
    return true;
  }

  afterTick(): void {
    this.lastDelivery = this.host.timeline.game.record.deliveries.at(-1)?.id ?? this.lastDelivery;
    this.shown?.afterTick();
  }

  afterJump(): void {}

  turn(_right: number, _down: number): void {}

  draw({ blend }: Beat): void {
    this.shown?.draw(blend);
  }

  /** For a new game. */
  forget(): void {
    this.on = false;
    this.firstDelivery = this.lastDelivery + 1;
    this.overlay?.close();
  }

  private get shown(): Overlay | undefined {
    return this.on ? this.overlay : undefined;
  }

  async toggle(): Promise<void> {
    this.on = !this.on;
    if (!this.overlay) {
      const { Overlay } = await import('../tools/overlay/overlay.tsx');
      this.overlay ??= new Overlay(this.root, this.host.timeline.game, this.host.camera);
    }
    if (this.on) this.overlay.open({ first: this.firstDelivery, last: this.lastDelivery });
    else this.overlay.close();
  }
}
