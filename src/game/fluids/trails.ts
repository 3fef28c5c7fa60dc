import type { Entity } from '../../ecs/index.ts';
import { firstCause } from '../../rules/cause.ts';
import { spawn } from '../../rules/objects.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { add, vec, type Vec } from '../../space/math/vector.ts';
import { rotationOf } from '../../space/placement.ts';
import { Trail } from './properties.ts';

/** Distance in metres from a walker's centre line to each foot. */
const FOOT_OFFSET = 0.09;

export function leaveTrail(stage: Stage, walker: Entity, at: Vec): void {
  const { world } = stage;
  const { type, left } = world.read(walker, Trail);
  if (left < 1 || type === '') return;
  const turn = rotationOf(world, walker);
  const foot = add(at, rotate(turn, vec(left % 2 === 0 ? FOOT_OFFSET : -FOOT_OFFSET, 0, 0)));
  spawn(contextOf(stage, walker, firstCause(walker)), world.type(type), foot, turn);
  world.set(walker, Trail.left, left - 1);
}
