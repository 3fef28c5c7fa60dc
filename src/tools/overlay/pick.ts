import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Body } from '../../space/collision/body.ts';
import { holds } from '../../space/math/box.ts';
import { addScaled, distance, dot, mix, normalise, subtract, type Vec } from '../../space/math/vector.ts';
import { FURTHEST } from '../drawing/lens.ts';
import { isUnseen } from '../drawing/unseen.ts';

/** The cosines of how far from the crosshair a point may be: close enough to win over a body, and to count at all. */
const SQUARELY = Math.cos((1.6 * Math.PI) / 180);
const NEARLY = Math.cos((4 * Math.PI) / 180);
/** Metres. A marker is often set into a wall. */
const BEHIND_SURFACE = 1;

/** What the crosshair is on: a marker, else the body that a ray meets, else whatever is in the open close by it. */
export function pick(
  game: Pick<ReadonlyGame, 'world' | 'space' | 'player'>,
  nearby: readonly Body[],
  eye: Vec,
  forward: Vec,
): Entity {
  const { world, space, player } = game;
  const meets = (body: Body): boolean => body.entity !== player && !isUnseen(world, body) && !holds(body.bounds, eye);
  const hit = space.ray(eye, addScaled(eye, forward, FURTHEST), meets);
  const depth = (hit?.fraction ?? 1) * FURTHEST;
  const close = nearby
    .map((body) => ({ body, aim: dot(normalise(subtract(body.middle, eye)), forward) }))
    .filter(({ body, aim }) => aim > NEARLY && body.entity !== player)
    .toSorted((a, b) => b.aim - a.aim);
  const markers = close.filter(({ body, aim }) => aim > SQUARELY && isUnseen(world, body));
  const marker = markers.find(({ body }) => distance(eye, body.middle) < depth + BEHIND_SURFACE);
  if (marker) return marker.body.entity;
  if (hit && hit.entity !== NOBODY) return hit.entity;
  const inTheOpen = close.find(({ body }) => space.isClear(eye, mix(body.middle, eye, 0.02)));
  // Behind a wall, only a marker shows.
  return (inTheOpen ?? markers.at(0))?.body.entity ?? NOBODY;
}
