import type { Entity } from '../../ecs/index.ts';
import { distance, mix, type Vec } from '../../space/math/vector.ts';

/** A move of this many metres or more in one tick is a teleport or a seek, and is not interpolated. */
const TELEPORT_DISTANCE = 1;

/** Remembers where some entities were a tick ago, to draw them between ticks. */
export class Interpolator {
  private before = new Map<Entity, Vec>();
  private after = new Map<Entity, Vec>();

  afterTick(places: readonly { readonly entity: Entity; readonly at: Vec }[]): void {
    this.before = this.after;
    this.after = new Map();
    for (const { entity, at } of places) this.after.set(entity, at);
  }

  /** Returns a copy of `item` at a position between the last two ticks. `fraction` runs from 0 to 1. */
  blend<T extends { readonly entity: Entity; readonly at: Vec }>(item: T, fraction: number): T {
    const before = this.before.get(item.entity);
    return before && distance(before, item.at) < TELEPORT_DISTANCE
      ? { ...item, at: mix(before, item.at, fraction) }
      : item;
  }
}
