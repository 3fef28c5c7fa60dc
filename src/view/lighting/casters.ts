import type { Object3D } from 'three';
import type { Entity } from '../../ecs/index.ts';
import type { Box } from '../../space/math/box.ts';

/** An entity's mesh that casts a shadow. */
export interface ShadowCaster {
  readonly entity: Entity;
  readonly object: Object3D;
  readonly bounds: Box;
  /** Changes whenever the entity's pose or position does. No value is used twice. */
  readonly version: number;
}

/** Compares the shadow casters of one frame with the last, to tell where shadows are out of date. */
export class CasterTracker {
  all: readonly ShadowCaster[] = [];
  /** The casters that appeared, disappeared or moved in this frame, with both their old and their new bounds. */
  changed: readonly ShadowCaster[] = [];
  private known = new Map<Object3D, ShadowCaster>();

  update(current: Iterable<ShadowCaster>): void {
    const changed: ShadowCaster[] = [];
    const known = new Map<Object3D, ShadowCaster>();
    for (const { entity, object, bounds, version } of current) {
      const before = this.known.get(object);
      if (before?.version === version) {
        this.known.delete(object);
        known.set(object, before);
        continue;
      }
      // The caller goes on mutating its object, so take a copy.
      const caster = { entity, object, bounds, version };
      known.set(object, caster);
      changed.push(caster);
    }
    this.changed = [...changed, ...this.known.values()];
    this.known = known;
    this.all = [...known.values()];
  }
}
