import { NOBODY, type Entity } from '../../ecs/index.ts';
import { nearestOn, type Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import { EPSILON, boxAround, grow, holds } from '../../space/math/box.ts';
import { distance, mix, raise, scale, vec, type Vec } from '../../space/math/vector.ts';
import { Barrier } from '../../space/placement.ts';
import * as arg from '../language/args.ts';
import { definePropagator, type Propagator } from '../language/vocabulary.ts';
import { nameOf } from '../names.ts';
import type { Stage } from '../stage.ts';
import type { Reached } from './rule.ts';

/** Metres. A line is tried this far above and below, so that one along a floor or a ceiling does not graze it. */
const LIFT = 0.001;

/** What parts two points: a wall, a solid or a shut door that is neither of the two ends (S6). */
export function findOccluder({ space, world }: Stage, from: Vec, to: Vec, ends: readonly Entity[]): Reached['blocked'] {
  const stops = ({ barrier, entity }: Body): boolean => barrier && !ends.includes(entity);
  const first = space.ray(raise(from, LIFT), raise(to, LIFT), stops);
  if (!first || space.isClear(raise(from, -LIFT), raise(to, -LIFT), stops)) return undefined;
  const what =
    first.entity !== NOBODY ? `${nameOf(world, first.entity)} is shut` : `${first.solid?.id ?? 'a wall'} is in the way`;
  return { reason: what, at: first.point };
}

/** A quick way to know that nothing parts a point from a body's middle: one room holds both, and no solid or door is near. */
function isInTheClear({ space: { terrain, bodies } }: Stage, from: Vec, { middle }: Body): boolean {
  const [start, end] = [raise(from, LIFT), raise(middle, LIFT)];
  const room = terrain.rooms.at(start);
  return (
    room !== undefined &&
    holds(room.box, end) &&
    terrain.solidPieces.along(start, end).length === 0 &&
    bodies.having(Barrier).along(start, end).length === 0
  );
}

/** A body counts as reached if its nearest point or its middle is in the open; the nearest may lie in a wall. */
export function findOccluderToBody(
  stage: Stage,
  from: Vec,
  bearer: Entity,
  body: Body,
  nearest: Vec,
): Reached['blocked'] {
  if (isInTheClear(stage, from, body)) return undefined;
  const ends = [bearer, body.entity];
  const skin = mix(nearest, body.middle, 0.01);
  if (!body.hull) return findOccluder(stage, from, skin, ends);
  if (!findOccluder(stage, from, body.middle, ends)) return undefined;
  // A puddle's rim may poke through a thin wall, and is no way round it.
  const inTheOpen = stage.space.terrain.rooms.at(body.middle) !== undefined;
  return (
    findOccluder(stage, from, skin, ends) ?? (inTheOpen ? findOccluder(stage, skin, body.middle, ends) : undefined)
  );
}

const FALLOFFS = {
  none: (): number => 1,
  linear: (left: number): number => left,
  square: (left: number): number => left * left,
};

export function overlapsBox(body: Body, zone: Hull): boolean {
  return body.hull ? zone.isWithin(EPSILON, body.hull) : holds(zone.bounds, body.middle);
}

export const PROPAGATORS: readonly Propagator[] = [
  definePropagator({
    name: 'radius',
    help: "All within `radius` of the bearer's middle, measured to the nearest point of their bodies.",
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
          const to = nearestOn(body, from);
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
    help: "All in the bearer's room.",
    args: {},
    build: () => ({
      extent: { kind: 'room' },
      reach({ space }, bearer) {
        const room = space.roomOf(bearer);
        return (room ? space.bodies.within(grow(room.box, 0.1)) : [])
          .filter(({ entity }) => entity !== bearer && space.roomOf(entity) === room)
          .map(({ entity }) => ({ entity, share: 1 }));
      },
    }),
  }),
  definePropagator({
    name: 'volume',
    help: "All that reach into a box of `size`, along the world's axes, centred on the bearer's middle.",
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
    help: "The destinations of the bearer's links of `flavor`.",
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
    help: 'The bearer.',
    args: {},
    build: () => ({ extent: { kind: 'none' }, reach: (_stage, bearer) => [{ entity: bearer, share: 1 }] }),
  }),
];
