// The geometry of resting: which entity is under a thing.
import { NOBODY, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { hullsOfBody, rayOnBody, type Body } from '../../space/collision/body.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { EPSILON, boxAround, containsPoint, expandBox } from '../../space/math/box.ts';
import { atHeight, dot, flatten, length, mix, raise, vec, type Vec } from '../../space/math/vector.ts';
import { Physics, velocityOf } from '../../space/physics/properties.ts';
import { Offset, positionOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { isCarried } from '../core/possession.ts';
import { Loose } from '../core/support.ts';

/** A thing rests on a surface that is up to this many metres above or below its base. Authors place things by eye. */
export const SEAT_TOLERANCE = 0.1;
/** The smallest y component of the normal of a surface on which a loose thing stays. It allows slopes up to 35°. */
export const MIN_SEAT_NORMAL_Y = 0.82;
/** A thing this many metres inside a body lies on a shelf of it. What hangs on the wall behind the body does not. */
const SHELF_DEPTH = 0.02;
/** The speed over the ground, in m/s, above which a prop throws off what lies on it. */
const MAX_BEARER_SPEED = 2;
/** How far a piece of furniture's feet are from its middle, as a share of the way to its corners. */
const FOOT_SPREAD = 0.8;

/** The points on which a thing stands. The first is the middle of its base, and solid furniture has more. */
export function feetOf(world: ReadonlyWorld, { entity, hull, middle, bounds, solid }: Body): Vec[] {
  // The body of a door or a lift leaves the place where it is installed.
  if (world.has(entity, Offset)) return [positionOf(world, entity)];
  const base = atHeight(middle, bounds.min.y);
  if (!solid || !hull || !world.has(entity, Loose)) return [base];
  const corners = hull.vertices.filter(({ y }) => y < base.y + EPSILON);
  return [base, ...corners.map((corner) => mix(base, corner, FOOT_SPREAD))];
}

/** Whether things can rest on a body now. */
export function canBear(stage: Stage, { entity, solid }: Body): boolean {
  const { world } = stage;
  if (!solid || world.has(entity, Walker) || isCarried(stage, entity)) return false;
  return length(flatten(velocityOf(world, entity))) <= MAX_BEARER_SPEED;
}

/** How far down the probe under a foot meets the top of a body, from 0 to 1. It is infinite if it does not. */
function depthOfTop(body: Body, foot: Vec): number {
  const hit = rayOnBody(body, raise(foot, SEAT_TOLERANCE), raise(foot, -SEAT_TOLERANCE));
  return hit && hit.fraction > 0 && hit.normal.y >= MIN_SEAT_NORMAL_Y ? hit.fraction : Infinity;
}

/** Whether a foot is inside a level body. A bookcase is one box, so that is where its shelves are. */
function isShelvedIn(body: Body, foot: Vec): boolean {
  const point = raise(foot, SEAT_TOLERANCE / 2);
  return hullsOfBody(body).some(
    ({ planes }) =>
      planes.some(({ normal }) => normal.y >= MIN_SEAT_NORMAL_Y) &&
      planes.every(({ normal, offset }) => dot(normal, point) <= offset - SHELF_DEPTH),
  );
}

/** Whether a thing is still on or in the solid body that has borne it. */
export function isSeatedOn(stage: Stage, thing: Body, bearer: Body): boolean {
  if (!canBear(stage, bearer)) return false;
  return feetOf(stage.world, thing).some((foot) => depthOfTop(bearer, foot) < Infinity || isShelvedIn(bearer, foot));
}

/** The entity that holds a thing up: `NOBODY` for the terrain, and `undefined` if it is in the air. */
export function findBearer(stage: Stage, thing: Body): Entity | undefined {
  const { world, space } = stage;
  const isLoose = world.has(thing.entity, Loose);
  const feet = feetOf(world, thing);
  // A fixture, such as a torch, is not held up by a crate that happens to stand under it.
  const mayBear = (body: Body): boolean =>
    body.entity !== thing.entity && canBear(stage, body) && (isLoose || !world.has(body.entity, Physics));
  const near = (foot: Vec): Body[] => space.bodies.within(boxAround(foot, vec(0, SEAT_TOLERANCE, 0))).filter(mayBear);
  for (const foot of feet) {
    const ground = space.ray(raise(foot, SEAT_TOLERANCE), raise(foot, -SEAT_TOLERANCE));
    // A corner that is inside a wall stands on nothing.
    if (ground?.fraction === 0 && foot !== feet[0]) continue;
    if (ground && !isLoose) return NOBODY;
    // In a tie a body wins, so that a cup on a lift that is flush with the floor rides the lift.
    let [bearer, least] = ground ? [NOBODY, ground.fraction + EPSILON] : [undefined, Infinity];
    for (const body of near(foot)) {
      const depth = depthOfTop(body, foot);
      if (depth < least) [bearer, least] = [body.entity, depth];
    }
    if (bearer !== undefined) return bearer;
  }
  if (!isLoose) return undefined;
  const holder = near(feet[0]).find((body) => isShelvedIn(body, feet[0]));
  return (holder ?? waterUnder(stage, thing))?.entity;
}

/** The water at whose surface a thing lies. */
function waterUnder({ space }: Stage, { middle, bounds }: Body): Body | undefined {
  const reach = expandBox(bounds, SEAT_TOLERANCE);
  return space.bodies
    .having(Liquid)
    .within({ min: atHeight(middle, reach.min.y), max: atHeight(middle, reach.max.y) })
    .find((pool) => containsPoint(reach, atHeight(middle, pool.bounds.max.y)));
}
