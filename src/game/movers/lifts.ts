import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { Lift } from './properties.ts';
import { travel } from './travel.ts';

export function moveLifts(stage: Stage): void {
  for (const lift of stage.world.all(Lift)) {
    if (!mayUpdate(stage, lift)) continue;
    const { rise, speed } = stage.world.read(lift, Lift);
    travel(stage, lift, {
      progress: Lift.at,
      moving: Lift.moving,
      seconds: Math.abs(rise) / speed,
      offsetAt: (progress) => ({ x: 0, y: progress * rise, z: 0, yaw: 0 }),
    });
  }
}
