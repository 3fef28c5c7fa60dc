import type { Entity } from '../../ecs/index.ts';
import { distance, mix, type Vec } from '../../space/math/vector.ts';

/** Metres in one tick. Anything further is a jump to another place or time. */
const LEAP = 1;

/** Remembers where some entities were a tick ago, to draw them between ticks. */
export class Interpolator {
  private before = new Map<Entity, Vec>();
  private after = new Map<Entity, Vec>();

  afterTick(places: readonly { readonly entity: Entity; readonly at: Vec }[]): void {
    this.before = this.after;
    this.after = new Map();
    for (const { entity, at } of places) this.after.set(entity, at);
  }

  /** The same thing, moved back to where it was at a share of the last tick. */
  blend<T extends { readonly entity: Entity; readonly at: Vec }>(thing: T, share: number): T {
    const before = this.before.get(thing.entity);
    return before && distance(before, thing.at) < LEAP ? { ...thing, at: mix(before, thing.at, share) } : thing;
  }
}
