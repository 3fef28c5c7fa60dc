import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Body } from '../../space/collision/body.ts';
import { addScaled, distance, dot, mix, normalise, subtract, type Vec } from '../../space/math/vector.ts';
import { needsMarker } from '../drawing/needs-marker.ts';
import { MAX_DRAW_DISTANCE } from '../drawing/projector.ts';

/**
 * Cosines of angles from the crosshair. Inside the narrow cone a marker wins over a body; outside the wide one nothing
 * is picked.
 */
const NARROW_CONE = Math.cos((1.6 * Math.PI) / 180);
const WIDE_CONE = Math.cos((4 * Math.PI) / 180);
/** Depth in metres behind a surface at which a marker can still be picked. Markers are often inside walls. */
const BEHIND_SURFACE = 1;

/** Picks the entity along a ray: a marker, else the body that the ray hits, else an unoccluded body near the ray. */
export function pickEntity(
  game: Pick<ReadonlyGame, 'world' | 'space' | 'player'>,
  nearby: readonly Body[],
  eye: Vec,
  forward: Vec,
): Entity {
  const { world, space, player } = game;
  const isPickable = (body: Body): boolean =>
    body.entity !== player && !needsMarker(world, body) && !body.hull?.contains(eye);
  const hit = space.ray(eye, addScaled(eye, forward, MAX_DRAW_DISTANCE), isPickable);
  const depth = (hit?.fraction ?? 1) * MAX_DRAW_DISTANCE;
  const close = nearby
    .map((body) => ({ body, alignment: dot(normalise(subtract(body.middle, eye)), forward) }))
    .filter(({ body, alignment }) => alignment > WIDE_CONE && body.entity !== player)
    .toSorted((a, b) => b.alignment - a.alignment);
  const markers = close.filter(({ body, alignment }) => alignment > NARROW_CONE && needsMarker(world, body));
  const marker = markers.find(({ body }) => distance(eye, body.middle) < depth + BEHIND_SURFACE);
  if (marker) return marker.body.entity;
  if (hit && hit.entity !== NOBODY) return hit.entity;
  const inTheOpen = close.find(({ body }) => space.isClear(eye, mix(body.middle, eye, 0.02)));
  // Only markers are drawn through walls, so only they can be picked there.
  return (inTheOpen ?? markers.at(0))?.body.entity ?? NOBODY;
}
