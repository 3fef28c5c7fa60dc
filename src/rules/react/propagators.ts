import { NOBODY, type Entity } from '../../ecs/index.ts';
import { closestPointOnBody, hullsOfBody, type Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import { EPSILON, boxAround, containsPoint, expandBox } from '../../space/math/box.ts';
import { prismContains } from '../../space/math/prism.ts';
import { distance, mix, raise, scale, vec, type Vec } from '../../space/math/vector.ts';
import { Barrier } from '../../space/placement.ts';
import * as arg from '../language/args.ts';
import { definePropagator, type Propagator } from '../language/vocabulary.ts';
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
  // A puddle's rim may poke through a thin wall, and must not carry the stimulus to the other side.
  const inTheOpen = stage.space.terrain.rooms.at(body.middle) !== undefined;
  return (
    findOccluder(stage, from, surfacePoint, ends) ??
    (inTheOpen ? findOccluder(stage, surfacePoint, body.middle, ends) : undefined)
  );
}

const FALLOFFS = {
  none: (): number => 1,
  linear: (left: number): number => left,
  square: (left: number): number => left * left,
};

export function overlapsBox(body: Body, zone: Hull): boolean {
  return body.hull
    ? hullsOfBody(body).some((hull) => zone.isWithin(EPSILON, hull))
    : containsPoint(zone.bounds, body.middle);
}

export const PROPAGATORS: readonly Propagator[] = [
  definePropagator({
    name: 'radius',
    help: "Reaches everything within `radius` of the bearer's middle, measured to the nearest point of each body.",
    args: {
      radius: arg.constant(0, 20_000),
      falloff: arg.withDefault(arg.choice('none', 'linear', 'square'), 'none'),
      throughWalls: arg.withDefault(arg.flag, false),
    },
    build: ({ radius, falloff, throughWalls }) => ({
      extent: { kind: 'sphere', radius },
      reach(stage, bearer) {
        const from = stage.space.bodies.of(bearer)?.middle;
        if (!from) return [];
        const reached: Reached[] = [];
        for (const body of stage.space.bodies.within(boxAround(from, vec(radius, radius, radius)))) {
          if (body.entity === bearer) continue;
          const to = closestPointOnBody(body, from);
          const metres = distance(from, to);
          if (metres > radius + EPSILON) continue;
          const share = FALLOFFS[falloff](radius > 0 ? Math.max(0, 1 - metres / radius) : 1);
          const blocked = throughWalls ? undefined : findOccluderToBody(stage, from, bearer, body, to);
          reached.push({ entity: body.entity, share, to, blocked });
        }
        return reached;
      },
    }),
  }),
  definePropagator({
    name: 'room',
    help: "Reaches everything in the bearer's room.",
    args: {},
    build: () => ({
      extent: { kind: 'room' },
      reach({ space }, bearer) {
        const room = space.roomOf(bearer);
        return (room ? space.bodies.within(expandBox(room.bounds, 0.1)) : [])
          .filter(({ entity }) => entity !== bearer && space.roomOf(entity) === room)
          .map(({ entity }) => ({ entity, share: 1 }));
      },
    }),
  }),
  definePropagator({
    name: 'volume',
    help: "Reaches everything that overlaps an axis-aligned box of `size`, centred on the bearer's middle.",
    args: { size: arg.triple },
    build({ size }, site) {
      if (Math.min(size.x, size.y, size.z) <= 0) site.at('size').fail('Each side of a volume must be longer than 0.');
      return {
        extent: { kind: 'box', size },
        reach({ space }, bearer) {
          const middle = space.bodies.of(bearer)?.middle;
          if (!middle) return [];
          const zone = Hull.ofBox(boxAround(middle, scale(size, 0.5)));
          return space.bodies
            .within(zone.bounds)
            .filter((body) => body.entity !== bearer && overlapsBox(body, zone))
            .map(({ entity }) => ({ entity, share: 1 }));
        },
      };
    },
  }),
  definePropagator({
    name: 'link',
    help: "Reaches the destinations of the bearer's links of `flavor`.",
    args: { flavor: arg.flavor },
    build: ({ flavor }) => ({
      extent: { kind: 'none' },
      reach: ({ world }, bearer) =>
        world
          .links(flavor)
          .targets(bearer)
          .filter((entity) => entity !== bearer && entity > NOBODY)
          .map((entity) => ({ entity, share: 1 })),
    }),
  }),
  definePropagator({
    name: 'self',
    help: 'Reaches only the bearer.',
    args: {},
    build: () => ({ extent: { kind: 'none' }, reach: (_stage, bearer) => [{ entity: bearer, share: 1 }] }),
  }),
];
