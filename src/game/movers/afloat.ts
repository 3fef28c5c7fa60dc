import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { EPSILON, expandBox } from '../../space/math/box.ts';
import { IDENTITY_ROTATION } from '../../space/math/quaternion.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { ZERO, add, atHeight, length, raise, scale, vec, type Vec } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { positionOf, rotationOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { thingsBorneBy } from '../core/support.ts';
import { poolUnder } from '../fluids/immersion.ts';
import { displaceMover } from './displace-mover.ts';
import { Afloat, Track } from './properties.ts';
import { GRAZE, pressesInto } from './sweep-props.ts';

/** The fastest that a floating mover follows the water, in m/s. */
const FOLLOWING_SPEED = 3;
/** Water this many metres below a mover still takes it, so that an author need not find the exact waterline. */
const LAUNCH_HEIGHT = 0.5;

/** Keeps boats and floes at the level of their water, until they run aground. One that has no track drifts. */
export function floatMovers(stage: Stage): void {
  const { world, space } = stage;
  for (const mover of world.all(Afloat)) {
    const body = mayUpdate(stage, mover) ? space.bodies.of(mover) : undefined;
    if (!body) continue;
    const { draught, launched } = world.read(mover, Afloat);
    const at = positionOf(world, mover);
    const pools = space.bodies.having(Liquid).within({ min: raise(at, -LAUNCH_HEIGHT), max: raise(at, draught) });
    const pool = poolUnder(space, raise(at, draught));
    const surfaces = pools.map(({ bounds }) => bounds.max.y);
    if (pool && (launched || pool.surface >= at.y - LAUNCH_HEIGHT)) surfaces.push(pool.surface);
    if (surfaces.length === 0 && !launched) continue;
    if (!launched) world.set(mover, Afloat.launched, true);
    const level = Math.max(...surfaces) - draught;
    const wanted = approach(at.y, level, FOLLOWING_SPEED * TICK) - at.y;
    const rise = Math.abs(wanted) > EPSILON ? freeRise(stage, body, wanted) : 0;
    const isAdrift = pool && pool.surface - draught > pool.bed && !world.links(Track).firstFrom(mover);
    const drift = isAdrift ? freeDrift(stage, body, scale(pool.current, TICK)) : ZERO;
    if (Math.abs(rise) > EPSILON || drift !== ZERO)
      displaceMover(stage, mover, { origin: add(raise(at, rise), drift), rotation: rotationOf(world, mover) });
  }
}

const isFixed = (world: ReadonlyWorld, entity: Entity): boolean =>
  !world.has(entity, Physics) && !world.has(entity, Walker);

/** As much of a level move as the walls allow. A boat that meets one slides along it. */
function freeDrift({ world, space }: Stage, { entity, hull }: Body, { x, z }: Vec): Vec {
  if (!hull || (x === 0 && z === 0)) return ZERO;
  const stops = (other: Body): boolean =>
    other.entity !== entity && isFixed(world, other.entity) && !thingsBorneBy(world, entity).includes(other.entity);
  const walls = space.obstacles(expandBox(hull.bounds, Math.abs(x) + Math.abs(z)), stops);
  const isFree = (step: Vec): boolean => {
    const moved = hull.placed(step, IDENTITY_ROTATION);
    return length(step) > 0 && !walls.some((wall) => pressesInto(wall.hull, hull, moved, GRAZE));
  };
  return [vec(x, 0, z), vec(x, 0, 0), vec(0, 0, z)].find(isFree) ?? ZERO;
}

/** How much of a vertical move the ground or the ceiling allows. */
function freeRise({ world, space }: Stage, { entity, middle, bounds }: Body, wanted: number): number {
  const face = wanted > 0 ? bounds.max.y : bounds.min.y;
  // On the way up, a solid body is more likely to be cargo than a roof.
  const hit = space.ray(
    middle,
    atHeight(middle, face + wanted),
    (other) => wanted < 0 && other.solid && other.entity !== entity && isFixed(world, other.entity),
  );
  if (!hit) return wanted;
  return wanted > 0 ? Math.max(0, hit.point.y - face) : Math.min(0, hit.point.y - face);
}
