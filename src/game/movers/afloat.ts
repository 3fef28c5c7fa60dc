import type { Entity } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { EPSILON } from '../../space/math/box.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { atHeight, raise } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { positionOf, rotationOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { displaceMover } from './displace-mover.ts';
import { Afloat } from './properties.ts';

/** The fastest that a floating mover follows the water, in m/s. */
const FOLLOWING_SPEED = 3;
/** Water this many metres below a mover still takes it, so that an author need not find the exact waterline. */
const LAUNCH_HEIGHT = 0.5;

/** Keeps boats and floes at the level of their water, until they run aground. */
export function floatMovers(stage: Stage): void {
  const { world, space } = stage;
  for (const mover of world.all(Afloat)) {
    const body = mayUpdate(stage, mover) ? space.bodies.of(mover) : undefined;
    if (!body) continue;
    const { draught, launched } = world.read(mover, Afloat);
    const at = positionOf(world, mover);
    const pools = space.bodies.having(Liquid).within({ min: raise(at, -LAUNCH_HEIGHT), max: raise(at, draught) });
    if (pools.length === 0 && !launched) continue;
    if (!launched) world.set(mover, Afloat.launched, true);
    const level = Math.max(...pools.map(({ bounds }) => bounds.max.y)) - draught;
    const wanted = approach(at.y, level, FOLLOWING_SPEED * TICK) - at.y;
    const rise = Math.abs(wanted) > EPSILON ? freeRise(stage, body, wanted) : 0;
    if (Math.abs(rise) > EPSILON)
      displaceMover(stage, mover, { origin: raise(at, rise), rotation: rotationOf(world, mover) });
  }
}

/** How much of a vertical move the ground or the ceiling allows. */
function freeRise({ world, space }: Stage, { entity, middle, bounds }: Body, wanted: number): number {
  const face = wanted > 0 ? bounds.max.y : bounds.min.y;
  const isFixed = (other: Entity): boolean =>
    other !== entity && !world.has(other, Physics) && !world.has(other, Walker);
  // On the way up, a solid body is more likely to be cargo than a roof.
  const hit = space.ray(
    middle,
    atHeight(middle, face + wanted),
    (other) => wanted < 0 && other.solid && isFixed(other.entity),
  );
  if (!hit) return wanted;
  return wanted > 0 ? Math.max(0, hit.point.y - face) : Math.min(0, hit.point.y - face);
}
