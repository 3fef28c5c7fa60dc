import type { Object3D } from 'three';
import type { Entity } from '../../ecs/index.ts';
import type { Box } from '../../space/math/box.ts';

/** A thing that casts a shadow. */
export interface Caster {
  readonly entity: Entity;
  readonly object: Object3D;
  readonly bounds: Box;
  /** It changes when the thing's pose or place does, and is never used twice. */
  readonly version: number;
}

/** Remembers the casters from one frame to the next, to tell where shadows are out of date. */
export class Casters {
  all: readonly Caster[] = [];
  /** Those that came, went or moved in this frame, both as they were and as they are. */
  changed: readonly Caster[] = [];
  private known = new Map<Object3D, Caster>();

  update(current: Iterable<Caster>): void {
    const changed: Caster[] = [];
    const known = new Map<Object3D, Caster>();
    for (const { entity, object, bounds, version } of current) {
      const before = this.known.get(object);
      if (before?.version === version) {
        this.known.delete(object);
        known.set(object, before);
        continue;
      }
      // Its owner goes on changing it, so it is copied.
      const caster = { entity, object, bounds, version };
      known.set(object, caster);
      changed.push(caster);
    }
    this.changed = [...changed, ...this.known.values()];
    this.known = known;
    this.all = [...known.values()];
  }
}
