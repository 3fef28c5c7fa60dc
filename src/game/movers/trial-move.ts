import type { Entity, World } from '../../ecs/index.ts';
import { isSameRotation } from '../../space/math/quaternion.ts';
import type { Placement } from '../../space/math/rigid-motion.ts';
import { place, positionOf, rotationOf } from '../../space/placement.ts';

/** Remembers where entities were before a move that may have to be taken back. */
export class TrialMove {
  private readonly originals = new Map<Entity, Placement>();

  constructor(private readonly world: World) {}

  /** Call this before moving the entity. */
  keep(entity: Entity): void {
    const { world, originals } = this;
    if (!originals.has(entity))
      originals.set(entity, { origin: positionOf(world, entity), rotation: rotationOf(world, entity) });
  }

  putBack(entity: Entity): void {
    const original = this.originals.get(entity);
    if (!original) return;
    const { origin, rotation } = original;
    place(this.world, entity, origin, isSameRotation(rotation, rotationOf(this.world, entity)) ? undefined : rotation);
  }

  putAllBack(): void {
    for (const entity of this.originals.keys()) this.putBack(entity);
  }
}
