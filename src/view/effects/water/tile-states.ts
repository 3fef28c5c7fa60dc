import { DataTexture, FloatType, RGBAFormat } from 'three';
import { LIQUID_TICKS } from '../../../space/fields/liquid-field.ts';

export const SLOTS_IN_ROW = 256;
/** A slot's texels: its state before the last change, its state now, and (when that was, both covers, whether it is full). */
export const SLOT_TEXELS = 3;
/** The ticks over which a change of state is eased in, and a change of cover, which moves the outline. */
export const EASING_TICKS = { state: LIQUID_TICKS, cover: 3 * LIQUID_TICKS };
const STRIDE = 4 * SLOT_TEXELS;
const [NOW, CHANGED_AT, COVER_BEFORE, COVER_NOW, FULL] = [4, 8, 9, 10, 11];

export interface TileState {
  /** The height of the surface, which is the floor where there is no liquid. */
  readonly surface: number;
  readonly depth: number;
  /** The current in m/s. */
  readonly x: number;
  readonly z: number;
  /** How fully the liquid covers the floor, from 0 to 1. */
  readonly cover: number;
  /** Whether the liquid reaches the ceiling, and so has no surface. */
  readonly isFull: boolean;
}

const textureOf = (values: Float32Array): DataTexture =>
  new DataTexture(values, SLOT_TEXELS * SLOTS_IN_ROW, values.length / STRIDE / SLOTS_IN_ROW, RGBAFormat, FloatType);

/** The changing part of every tile of liquid, in a texture. The vertex shader eases each from its last state to its new one. */
export class TileStates {
  private values = new Float32Array(4 * SLOTS_IN_ROW * STRIDE);
  readonly uniform = { value: textureOf(this.values) };
  private readonly free: number[] = [];
  private count = 0;
  private isChanged = true;

  allocate(): number {
    const slot = this.free.pop() ?? this.count++;
    if (this.count * STRIDE > this.values.length) {
      const larger = new Float32Array(2 * this.values.length);
      larger.set(this.values);
      this.uniform.value.dispose();
      this.uniform.value = textureOf((this.values = larger));
    }
    return slot;
  }

  release(slot: number): void {
    this.free.push(slot);
  }

  /** @param clock The time in ticks from which to ease the state in. Without one, it shows at once. */
  write(slot: number, { surface, depth, x, z, cover, isFull }: TileState, clock?: number): void {
    const { values } = this;
    const at = slot * STRIDE;
    const elapsed = (clock ?? 0) - values[at + CHANGED_AT];
    const ease = (before: number, now: number, value: number, ticks: number): void => {
      const shown = values[before] + (values[now] - values[before]) * Math.min(1, elapsed / ticks);
      values[before] = clock === undefined ? value : shown;
      values[now] = value;
    };
    ease(at, at + NOW, surface, EASING_TICKS.state);
    ease(at + 1, at + NOW + 1, depth, EASING_TICKS.state);
    ease(at + 2, at + NOW + 2, x, EASING_TICKS.cover);
    ease(at + 3, at + NOW + 3, z, EASING_TICKS.cover);
    ease(at + COVER_BEFORE, at + COVER_NOW, cover, EASING_TICKS.cover);
    values[at + CHANGED_AT] = clock ?? 0;
    values[at + FULL] = Number(isFull);
    this.isChanged = true;
  }

  upload(): void {
    if (this.isChanged) this.uniform.value.needsUpdate = true;
    this.isChanged = false;
  }

  dispose(): void {
    this.uniform.value.dispose();
  }
}
