import type { PerspectiveCamera } from 'three';
import type { Game } from '../game/game.ts';
import type { Overlay } from '../tools/overlay/overlay.tsx';
import { OVERLAY_KEY } from '../ui/input/bindings.ts';

/** Fetches the overlay when it is first asked for. While that is off, all that is kept for it is two numbers. */
export class OverlaySwitch {
  private overlay: Overlay | undefined;
  private on = false;
  private firstDelivery = 1;
  private lastDelivery = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly camera: PerspectiveCamera,
  ) {}

  /** True if the key was taken. */
  onKey(code: string, repeat: boolean): boolean {
    if (code !== OVERLAY_KEY) return this.shown?.onKey(code) ?? false;
    // A failure to fetch it reaches the page's handler, like any other.
    if (!repeat) void this.toggle();
    return true;
  }

  afterTick(): void {
    this.lastDelivery = this.game.record.deliveries.at(-1)?.id ?? this.lastDelivery;
    this.shown?.afterTick();
  }

  draw(blend: number): void {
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
      this.overlay ??= new Overlay(this.root, this.game, this.camera);
    }
    if (this.on) this.overlay.open({ first: this.firstDelivery, last: this.lastDelivery });
    else this.overlay.close();
  }
}
