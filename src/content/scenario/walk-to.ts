import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Gait, Head, Walker } from '../../game/core/character.ts';
import { maskOf, quantiseLook } from '../../game/core/command.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import { Hands } from '../../game/interaction/properties.ts';
import { buildOf, obstructs } from '../../game/locomotion/build.ts';
import type { Simulation } from '../../game/simulation.ts';
import { nearestOn } from '../../space/collision/body.ts';
import { toTicks } from '../../space/math/time.ts';
import {
  distance,
  flatDistance,
  flatten,
  length,
  mix,
  raise,
  subtract,
  yawOf,
  type Vec,
} from '../../space/math/vector.ts';
import { findPath } from '../../space/navigation/find-path.ts';
import { positionOf } from '../../space/placement.ts';
import { StepFailure, type Playing } from './playing.ts';

const PATIENCE = toTicks(60);
const TICKS_STUCK = toTicks(0.75);
/** Metres. */
const CLOSE_ENOUGH = 0.2;
const AT_CORNER = 0.15;
/** How much of his reach he walks up to, so that the thing is well within it. */
const REACH_USED = 0.75;
/** Seconds of travel in which he comes to a stop. */
const BRAKING = 0.06;

export type Destination = { readonly point: Vec } | { readonly entity: Entity };

function isThere(game: Simulation, destination: Destination, feet: Vec): boolean {
  const { world, space, player } = game;
  if ('point' in destination) {
    return flatDistance(feet, destination.point) <= CLOSE_ENOUGH && Math.abs(feet.y - destination.point.y + 0.6) <= 1.3;
  }
  const body = space.bodies.of(destination.entity);
  if (!body) throw new StepFailure('The thing to walk to has no place in the world.');
  const eyes = raise(feet, eyesOf(world, player).y - positionOf(world, player).y);
  const nearest = mix(nearestOn(body, eyes), body.middle, 0.02);
  const reach = world.get(player, Hands.reach);
  const near =
    distance(eyes, nearest) <= reach * REACH_USED ||
    (distance(eyes, body.middle) <= reach * 0.95 && flatDistance(eyes, nearest) < 0.9);
  return (
    near && space.isClear(eyes, nearest, ({ solid, entity }) => solid && entity !== player && entity !== body.entity)
  );
}

function plan(game: Simulation, destination: Destination, crouching: boolean): Vec[] {
  const { world, space, player } = game;
  const height = world.get(player, crouching ? Walker.crouchedHeight : Walker.height);
  const traveller = { ...buildOf(world, player, height), drop: 1.5, stops: obstructs(world, player) };
  const entity = 'entity' in destination ? destination.entity : NOBODY;
  const point = 'point' in destination ? destination.point : positionOf(world, entity);
  const reached = entity === NOBODY ? undefined : (feet: Vec): boolean => isThere(game, destination, feet);
  const path = findPath(space, traveller, positionOf(world, player), { point, reached, area: 10_000 });
  // A point against a wall is no place to stand, but he may get close enough to it.
  return path.complete && entity === NOBODY ? [...path.corners, point] : [...path.corners];
}

/** Gets there by looking and holding `forward`, as a player would. */
export function walkTo(playing: Playing, goal: () => Destination, held: number): void {
  let corners: Vec[] = [];
  let stuck = TICKS_STUCK;
  // A search that finds no way is dear, so one that got him nowhere is repeated ever more seldom.
  let wait = TICKS_STUCK;
  let plannedAt: Vec | undefined;
  for (let tick = 0; tick < PATIENCE; tick++) {
    playing.needPlayer();
    const { game } = playing;
    const { world } = game;
    const destination = goal();
    const feet = positionOf(world, game.player);
    const gait = world.read(game.player, Gait);
    const speed = length(flatten(gait));
    if (isThere(game, destination, feet) && speed === 0 && gait.grounded) return;
    if (stuck >= wait) {
      wait = plannedAt && flatDistance(feet, plannedAt) < CLOSE_ENOUGH ? 3 * wait : TICKS_STUCK;
      [corners, stuck, plannedAt] = [plan(game, destination, (held & maskOf(['crouch'])) !== 0), 0, feet];
    }
    while (corners.length > 1 && flatDistance(feet, corners[0]) < AT_CORNER) corners.shift();

    const next = corners.at(0) ?? feet;
    const left = flatDistance(feet, next);
    const arriving =
      'point' in destination
        ? corners.length <= 1 && left < speed * BRAKING + 0.04
        : isThere(game, destination, feet) || left < 0.04;
    const look = arriving ? undefined : quantiseLook(yawOf(subtract(next, feet)), world.get(game.player, Head.pitch));
    playing.play({ buttons: held | (arriving ? 0 : maskOf(['forward'])), look });
    stuck = flatDistance(feet, positionOf(playing.game.world, playing.game.player)) > 0.003 ? 0 : stuck + 1;
  }
  const { x, y, z } = positionOf(playing.game.world, playing.game.player);
  throw new StepFailure(
    `He did not get there in 60 s, and stands at [${[x, y, z].map((each) => each.toFixed(2)).join(', ')}].`,
  );
}
