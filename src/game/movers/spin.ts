import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { compose, fromAngles, normaliseRotation } from '../../space/math/quaternion.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { Position, positionOf, rotationOf } from '../../space/placement.ts';
import { Head } from '../core/character.ts';
import { displaceMover } from './displace-mover.ts';
import { Spin } from './properties.ts';

export function moveSpinners(stage: Stage): void {
  const { world } = stage;
  for (const spinner of world.all(Spin)) {
    const { yaw, pitch, roll, on } = world.read(spinner, Spin);
    const turns = on && (yaw !== 0 || pitch !== 0 || roll !== 0);
    if (!turns || !world.has(spinner, Position) || !mayUpdate(stage, spinner)) continue;
    const tumbled = compose(rotationOf(world, spinner), fromAngles(0, pitch * TICK, roll * TICK));
    const rotation = normaliseRotation(compose(fromAngles(yaw * TICK), tumbled));
    const turned = displaceMover(stage, spinner, { origin: positionOf(world, spinner), rotation });
    if (turned && world.has(spinner, Head))
      world.set(spinner, Head.yaw, wrapAngle(world.get(spinner, Head.yaw) + yaw * TICK));
  }
}
