// What stops a stimulus on its way: walls, solids and shut doors (S6).
import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Body } from '../../space/collision/body.ts';
import { prismContains } from '../../space/math/prism.ts';
import { mix, raise, type Vec } from '../../space/math/vector.ts';
import { Barrier } from '../../space/placement.ts';
import { nameOf } from '../names.ts';
import type { Stage } from '../stage.ts';
import type { Reached } from './rule.ts';

/** Metres above and below a line at which it is tested, so that a line along a floor or a ceiling does not graze it. */
const GRAZE_OFFSET = 0.001;

/** Finds what blocks the line between two points: a wall, a solid, or a shut door that is not in `ends` (S6). */
export function findOccluder({ space, world }: Stage, from: Vec, to: Vec, ends: readonly Entity[]): Reached['blocked'] {
  const stops = ({ barrier, entity }: Body): boolean => barrier && !ends.includes(entity);
  const first = space.ray(raise(from, GRAZE_OFFSET), raise(to, GRAZE_OFFSET), stops);
  if (!first || space.isClear(raise(from, -GRAZE_OFFSET), raise(to, -GRAZE_OFFSET), stops)) return undefined;
  const what =
    first.entity !== NOBODY ? `${nameOf(world, first.entity)} is shut` : `${first.solid?.id ?? 'a wall'} is in the way`;
  return { reason: what, at: first.point };
}

/** A fast path: nothing can block the line if one cell holds both of its ends and no solid or door is near it. */
function isTriviallyClear({ space: { terrain, bodies } }: Stage, from: Vec, { middle }: Body): boolean {
  const [start, end] = [raise(from, GRAZE_OFFSET), raise(middle, GRAZE_OFFSET)];
  const cell = terrain.rooms.cellAt(start);
  return (
    cell !== undefined &&
    prismContains(cell, end) &&
    terrain.solidPieces.along(start, end).length === 0 &&
    terrain.groundsAlong(start, end).length === 0 &&
    bodies.having(Barrier).along(start, end).length === 0
  );
}

/**
 * Finds what blocks a body from a point. The body is reached if either its nearest point or its middle is unblocked,
 * because the nearest point may lie in a wall.
 */
export function findOccluderToBody(
  stage: Stage,
  from: Vec,
  bearer: Entity,
  body: Body,
  nearest: Vec,
): Reached['blocked'] {
  if (isTriviallyClear(stage, from, body)) return undefined;
  const ends = [bearer, body.entity];
  const surfacePoint = mix(nearest, body.middle, 0.01);
  if (!body.hull) return findOccluder(stage, from, surfacePoint, ends);
  if (!findOccluder(stage, from, body.middle, ends)) return undefined;
  // A rug's edge may poke through a thin wall, and must not carry the stimulus to the other side.
  const inTheOpen = stage.space.terrain.rooms.at(body.middle) !== undefined;
  return (
    findOccluder(stage, from, surfacePoint, ends) ??
    (inTheOpen ? findOccluder(stage, surfacePoint, body.middle, ends) : undefined)
  );
}
