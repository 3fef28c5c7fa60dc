import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { advanceMover } from './advance-mover.ts';
import { Lift } from './properties.ts';

export function moveLifts(stage: Stage): void {
  for (const lift of stage.world.all(Lift)) {
    if (!mayUpdate(stage, lift)) continue;
    const { rise, speed } = stage.world.read(lift, Lift);
    advanceMover(stage, lift, {
      progress: Lift.at,
      moving: Lift.moving,
      seconds: Math.abs(rise) / speed,
      offsetAt: (progress) => ({ x: 0, y: progress * rise, z: 0, yaw: 0 }),
    });
  }
}
