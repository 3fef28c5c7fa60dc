import type { Stage } from '../../rules/stage.ts';
import { containsPoint } from '../../space/math/box.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { addScaled } from '../../space/math/vector.ts';
import { vectorOf } from '../../space/placement.ts';
import { Gait } from '../core/character.ts';
import { Rides, rideTurnOf, rideVelocityOf } from '../locomotion/riding.ts';
import { Post } from './properties.ts';

/** A post within this many metres of a mover is on it. */
const ABOARD = 0.3;

/** Moves the post of a guard who stands watch on a mover, who would otherwise walk off it to where the post was. */
export function carryPosts({ world, space }: Stage): void {
  const rides = world.links(Rides);
  for (const link of rides.all()) {
    const guard = rides.source(link);
    const ground = space.bodies.of(rides.destination(link));
    if (!ground || !world.has(guard, Post) || !world.get(guard, Gait.grounded)) continue;
    const post = vectorOf(world, guard, Post);
    if (!containsPoint(ground.bounds, post, ABOARD)) continue;
    const { x, y, z } = addScaled(post, rideVelocityOf(world, guard), TICK);
    world.add(guard, Post, { x, y, z, yaw: wrapAngle(world.get(guard, Post.yaw) + rideTurnOf(world, guard)) });
  }
}
