import { MathUtils } from 'three';
import type { DriveSpec } from '../../content/art/models.ts';
import type { Entity, Field, ReadonlyWorld } from '../../ecs/index.ts';
import type { AnimationClip } from './animation-clip.ts';
import type { Posture } from './rig.ts';

/** A change of more than this fraction of the range in one tick snaps, and is not interpolated. */
const SNAP_THRESHOLD = 0.3;

/** An animation whose progress, from 0 to 1, follows one field of an entity. */
export class Drive {
  private readonly field: Field | undefined;
  private before = 0;
  private latest = 0;
  private shown = 0;

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly spec: DriveSpec,
    private readonly clip: AnimationClip,
  ) {
    const [property, field] = spec.field.split('.');
    this.field = world.properties
      .find(({ name }) => name === property)
      ?.fields.find(({ name, initial }) => name === field && typeof initial !== 'string');
  }

  /** @returns Whether the animation snapped to a new pose. */
  readTick(entity: Entity, snap: boolean): boolean {
    if (!this.field) return false;
    const progress = MathUtils.inverseLerp(...this.spec.range, Number(this.world.get(entity, this.field)));
    this.before = this.latest;
    this.latest = MathUtils.clamp(progress, 0, 1);
    if (snap || Math.abs(this.latest - this.before) > SNAP_THRESHOLD) this.before = this.latest;
    const snapped = snap && this.shown !== this.latest;
    if (snapped) this.shown = this.latest;
    return snapped;
  }

  /** @returns Whether the progress changed. */
  advance(blend: number, seconds: number): boolean {
    const gap = MathUtils.lerp(this.before, this.latest, blend) - this.shown;
    const maxStep = this.spec.ease > 0 ? seconds / this.spec.ease : 1;
    const step = MathUtils.clamp(gap, -maxStep, maxStep);
    this.shown += step;
    return Math.abs(step) > 1e-9;
  }

  apply(posture: Posture): void {
    this.clip.add(posture, this.shown * this.clip.spec.seconds);
  }
}
