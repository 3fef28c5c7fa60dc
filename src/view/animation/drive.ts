import { MathUtils } from 'three';
import type { DriveSpec } from '../../content/art/models.ts';
import type { Entity, Field, ReadonlyWorld } from '../../ecs/index.ts';
import type { Clip } from './clip.ts';
import type { Posture } from './rig.ts';

/** A change in one tick by more than this share of the range is a cut, and is not interpolated. */
const CUT = 0.3;

/** An animation that one field of an entity winds through. Progress runs from 0 to 1. */
export class Drive {
  private readonly field: Field | undefined;
  private before = 0;
  private latest = 0;
  private shown = 0;

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly spec: DriveSpec,
    private readonly clip: Clip,
  ) {
    const [property, field] = spec.field.split('.');
    this.field = world.properties
      .find(({ name }) => name === property)
      ?.fields.find(({ name, initial }) => name === field && typeof initial !== 'string');
  }

  /** @returns Whether it was put straight in a new pose. */
  read(entity: Entity, afresh: boolean): boolean {
    if (!this.field) return false;
    const progress = MathUtils.inverseLerp(...this.spec.range, Number(this.world.get(entity, this.field)));
    this.before = this.latest;
    this.latest = MathUtils.clamp(progress, 0, 1);
    if (afresh || Math.abs(this.latest - this.before) > CUT) this.before = this.latest;
    const cut = afresh && this.shown !== this.latest;
    if (cut) this.shown = this.latest;
    return cut;
  }

  /** @returns Whether it moved. */
  advance(blend: number, seconds: number): boolean {
    const gap = MathUtils.lerp(this.before, this.latest, blend) - this.shown;
    const most = this.spec.ease > 0 ? seconds / this.spec.ease : 1;
    const step = MathUtils.clamp(gap, -most, most);
    this.shown += step;
    return Math.abs(step) > 1e-9;
  }

  apply(posture: Posture): void {
    this.clip.add(posture, this.shown * this.clip.spec.seconds);
  }
}
