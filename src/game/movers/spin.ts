import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { compose, fromAngles, normaliseRotation } from '../../space/math/quaternion.ts';
import { TICK } from '../../space/math/time.ts';
import { Position, place, positionOf, rotationOf } from '../../space/placement.ts';
import { Spin } from './properties.ts';

export function moveSpinners(stage: Stage): void {
  const { world } = stage;
  for (const spinner of world.all(Spin)) {
    const { yaw, pitch, roll } = world.read(spinner, Spin);
    if ((yaw === 0 && pitch === 0 && roll === 0) || !world.has(spinner, Position) || !mayUpdate(stage, spinner))
      continue;
    const turned = compose(
      fromAngles(yaw * TICK),
      compose(rotationOf(world, spinner), fromAngles(0, pitch * TICK, roll * TICK)),
    );
    place(world, spinner, positionOf(world, spinner), normaliseRotation(turned));
  }
}
