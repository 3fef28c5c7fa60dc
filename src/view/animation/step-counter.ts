import { MathUtils } from 'three';
import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { Gait, Walker } from '../../game/core/character.ts';

/** Counts a walker's steps, interpolated between the last two ticks. */
export class StepCounter {
  private before = 0;
  private latest = 0;

  readTick(world: ReadonlyWorld, walker: Entity, snap: boolean): void {
    const steps = world.get(walker, Gait.travelled) / world.get(walker, Walker.stride);
    this.before = snap ? steps : this.latest;
    this.latest = steps;
  }

  at(blend: number): number {
    return MathUtils.lerp(this.before, this.latest, blend);
  }
}
