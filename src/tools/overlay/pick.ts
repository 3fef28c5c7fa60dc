import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { isMadeOfCells } from '../../game/fluids/matter.ts';
import type { Body } from '../../space/collision/body.ts';
import { boundsOf } from '../../space/math/box.ts';
import { addScaled, distance, dot, mix, normalise, subtract, type Vec } from '../../space/math/vector.ts';
import { needsMarker } from '../drawing/needs-marker.ts';
import { MAX_DRAW_DISTANCE } from '../drawing/projector.ts';
import { metresToRegion } from './region-shapes.ts';

/**
 * Cosines of angles from the crosshair. Inside the narrow cone a marker wins over a body; outside the wide one nothing
 * is picked.
 */
const NARROW_CONE = Math.cos((1.6 * Math.PI) / 180);
const WIDE_CONE = Math.cos((4 * Math.PI) / 180);
/** Depth in metres behind a surface at which a marker can still be picked. Markers are often inside walls. */
const BEHIND_SURFACE = 1;

/** A cell counts if it starts within this many metres behind the surface that the ray hits. */
const ON_SURFACE = 0.05;

/**
 * Picks the entity along a ray. In order: a marker, the body that it hits, a pool or a fire that it meets, an unoccluded
 * body near it, and a cloud that it passes through.
 */
export function pickEntity(
  game: Pick<ReadonlyGame, 'world' | 'space' | 'player'>,
  nearby: readonly Body[],
  eye: Vec,
  forward: Vec,
): Entity {
  const { world, space, player } = game;
  const isBody = ({ entity }: Body): boolean => entity !== player && !isMadeOfCells(world, entity);
  const isPickable = (body: Body): boolean => isBody(body) && !needsMarker(world, body) && !body.hull?.contains(eye);
  const hit = space.ray(eye, addScaled(eye, forward, MAX_DRAW_DISTANCE), isPickable);
  const depth = (hit?.fraction ?? 1) * MAX_DRAW_DISTANCE;
  const close = nearby
    .map((body) => ({ body, alignment: dot(normalise(subtract(body.middle, eye)), forward) }))
    .filter(({ body, alignment }) => alignment > WIDE_CONE && isBody(body))
    .toSorted((a, b) => b.alignment - a.alignment);
  const markers = close.filter(({ body, alignment }) => alignment > NARROW_CONE && needsMarker(world, body));
  const marker = markers.find(({ body }) => distance(eye, body.middle) < depth + BEHIND_SURFACE);
  if (marker) return marker.body.entity;
  if (hit && hit.entity !== NOBODY) return hit.entity;
  const regions = space.fields
    .regionsWithin(boundsOf([eye, addScaled(eye, forward, depth + ON_SURFACE)]))
    .map((region) => ({ region, metres: metresToRegion(region, eye, forward) }))
    .filter(({ metres }) => metres <= depth + ON_SURFACE)
    .toSorted((a, b) => a.metres - b.metres)
    .map(({ region }) => region);
  const pool = regions.find(({ field }) => field !== space.fields.gases);
  if (pool) return pool.group.owner;
  const inTheOpen = close.find(({ body }) => space.isClear(eye, mix(body.middle, eye, 0.02)));
  // Only markers are drawn through walls, so only they can be picked there.
  return inTheOpen?.body.entity ?? regions.at(0)?.group.owner ?? markers.at(0)?.body.entity ?? NOBODY;
}
