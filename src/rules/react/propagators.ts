import { NOBODY, type Entity } from '../../ecs/index.ts';
import { closestPointOnBody, hullsOfBody, type Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { EPSILON, boxAround, containsPoint, expandBox } from '../../space/math/box.ts';
import { distance, scale, vec } from '../../space/math/vector.ts';
import * as arg from '../language/args.ts';
import { definePropagator, type Propagator } from '../language/vocabulary.ts';
import type { Stage } from '../stage.ts';
import { takesStimulus } from './held-rules.ts';
import { findOccluderToBody } from './occlusion.ts';
import { inRadiusOfRegion, regionInRadius, type InRadius } from './regions.ts';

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

function inRadius(stage: Stage, bearer: Entity, stimulus: Entity, radius: number, throughWalls: boolean): InRadius[] {
  const { world, space } = stage;
  const counts = (entity: Entity): boolean => takesStimulus(stage, entity, stimulus);
  if (world.has(bearer, Pooled)) {
    const region = space.fields.regionOf(bearer);
    return region ? inRadiusOfRegion(stage, region, radius, throughWalls, counts) : [];
  }
  const from = space.bodies.of(bearer)?.middle;
  if (!from) return [];
  const zone = boxAround(from, vec(radius, radius, radius));
  const found: InRadius[] = [];
  for (const body of space.bodies.within(zone)) {
    if (body.entity === bearer || world.has(body.entity, Pooled)) continue;
    const to = closestPointOnBody(body, from);
    const metres = distance(from, to);
    if (metres > radius + EPSILON) continue;
    const blocked = throughWalls ? undefined : findOccluderToBody(stage, from, bearer, body, to);
    found.push({ entity: body.entity, metres, to, blocked });
  }
  for (const region of space.fields.regionsWithin(zone, counts)) {
    const reached = regionInRadius(stage, bearer, from, region, radius, throughWalls);
    if (reached) found.push(reached);
  }
  return found;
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
      reach: (stage, bearer, _intensity, stimulus) =>
        inRadius(stage, bearer, stimulus, radius, throughWalls).map(({ entity, metres, to, blocked }) => {
          const share = FALLOFFS[falloff](radius > 0 ? Math.max(0, 1 - metres / radius) : 1);
          return { entity, share, to, blocked };
        }),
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
        reach({ space, world }, bearer) {
          const middle = space.bodies.of(bearer)?.middle;
          if (!middle) return [];
          const zone = Hull.ofBox(boxAround(middle, scale(size, 0.5)));
          const { bodies, fields } = space;
          const inside = [
            ...bodies
              .within(zone.bounds)
              .flatMap((body) => (!world.has(body.entity, Pooled) && overlapsBox(body, zone) ? body.entity : [])),
            ...fields
              .regionsWithin(zone.bounds)
              .flatMap((region) => (fields.shapesWithin(region, zone.bounds).length > 0 ? region.group.owner : [])),
          ];
          return inside.filter((entity) => entity !== bearer).map((entity) => ({ entity, share: 1 }));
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
