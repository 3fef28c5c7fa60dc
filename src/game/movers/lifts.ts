import type { Entity, World } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { advanceMover, type Stroke } from './advance-mover.ts';
import { Lift } from './properties.ts';

export function strokeOfLift(world: World, lift: Entity): Stroke {
  const { rise, speed } = world.read(lift, Lift);
  return {
    progress: Lift.at,
    moving: Lift.moving,
    seconds: Math.abs(rise) / speed,
    offsetAt: (progress) => ({ x: 0, y: progress * rise, z: 0, yaw: 0, pitch: 0, roll: 0 }),
  };
}

export function moveLifts(stage: Stage): void {
  const { world } = stage;
  for (const lift of world.all(Lift)) if (mayUpdate(stage, lift)) advanceMover(stage, lift, strokeOfLift(world, lift));
}
