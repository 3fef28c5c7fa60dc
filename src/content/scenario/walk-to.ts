import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Gait, Head, Walker } from '../../game/core/character.ts';
import { maskOf, quantiseLook } from '../../game/core/command.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import { Hands } from '../../game/interaction/properties.ts';
import { obstacleTestFor, walkerSizeOf } from '../../game/locomotion/walker-collision.ts';
import type { Simulation } from '../../game/simulation.ts';
import { closestPointOnBody } from '../../space/collision/body.ts';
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
import { StepFailure, type ScenarioRun } from './scenario-run.ts';

const TIMEOUT_TICKS = toTicks(60);
const TICKS_STUCK = toTicks(0.75);
/** Distance in metres within which the player has arrived at a point. */
const ARRIVAL_DISTANCE = 0.2;
/** Distance in metres within which the player has passed a corner of the path. */
const CORNER_DISTANCE = 0.15;
/** The player stops at this fraction of arm's reach from an entity, so that it is well within reach. */
const REACH_USED = 0.75;
/** The player's stopping distance, as seconds of travel at the current speed. */
const BRAKING_SECONDS = 0.06;

export type WalkTarget = { readonly point: Vec } | { readonly entity: Entity };

function hasArrived(game: Simulation, destination: WalkTarget, feet: Vec): boolean {
  const { world, space, player } = game;
  if ('point' in destination) {
    return (
      flatDistance(feet, destination.point) <= ARRIVAL_DISTANCE && Math.abs(feet.y - destination.point.y + 0.6) <= 1.3
    );
  }
  const body = space.bodies.of(destination.entity);
  if (!body) throw new StepFailure('The entity to walk to has no position in the world.');
  const eyes = raise(feet, eyesOf(world, player).y - positionOf(world, player).y);
  const nearest = mix(closestPointOnBody(body, eyes), body.middle, 0.02);
  const reach = world.get(player, Hands.reach);
  const near =
    distance(eyes, nearest) <= reach * REACH_USED ||
    (distance(eyes, body.middle) <= reach * 0.95 && flatDistance(eyes, nearest) < 0.9);
  return (
    near && space.isClear(eyes, nearest, ({ solid, entity }) => solid && entity !== player && entity !== body.entity)
  );
}

function planPath(game: Simulation, destination: WalkTarget, crouching: boolean): Vec[] {
  const { world, space, player } = game;
  const height = world.get(player, crouching ? Walker.crouchedHeight : Walker.height);
  const traveller = { ...walkerSizeOf(world, player, height), drop: 1.5, stops: obstacleTestFor(world, player) };
  const entity = 'entity' in destination ? destination.entity : NOBODY;
  const point = 'point' in destination ? destination.point : positionOf(world, entity);
  const body = space.bodies.of(entity);
  const zone = body && {
    radius:
      world.get(player, Hands.reach) +
      flatDistance(body.bounds.min, body.bounds.max) +
      flatDistance(point, body.middle),
    contains: (feet: Vec): boolean => hasArrived(game, destination, feet),
  };
  const path = findPath(space, traveller, positionOf(world, player), { point, zone });
  // The path cannot end against a wall, but the player may still get close enough to a point there.
  return path.outcome === 'complete' && entity === NOBODY ? [...path.corners, point] : [...path.corners];
}

/** Walks the player to a point or an entity by turning and holding `forward`, as a person would. */
export function walkTo(run: ScenarioRun, goal: () => WalkTarget, held: number): void {
  let corners: Vec[] = [];
  let stuck = TICKS_STUCK;
  // A failed search is expensive, so replanning backs off exponentially while the player makes no progress.
  let wait = TICKS_STUCK;
  let plannedAt: Vec | undefined;
  for (let tick = 0; tick < TIMEOUT_TICKS; tick++) {
    run.requirePlayer();
    const { game } = run;
    const { world } = game;
    const destination = goal();
    const feet = positionOf(world, game.player);
    const gait = world.read(game.player, Gait);
    const speed = length(flatten(gait));
    if (hasArrived(game, destination, feet) && speed === 0 && gait.grounded) return;
    if (stuck >= wait) {
      wait = plannedAt && flatDistance(feet, plannedAt) < ARRIVAL_DISTANCE ? 3 * wait : TICKS_STUCK;
      [corners, stuck, plannedAt] = [planPath(game, destination, (held & maskOf(['crouch'])) !== 0), 0, feet];
    }
    while (corners.length > 1 && flatDistance(feet, corners[0]) < CORNER_DISTANCE) corners.shift();

    const next = corners.at(0) ?? feet;
    const left = flatDistance(feet, next);
    const arriving =
      'point' in destination
        ? corners.length <= 1 && left < speed * BRAKING_SECONDS + 0.04
        : hasArrived(game, destination, feet) || left < 0.04;
    const look = arriving ? undefined : quantiseLook(yawOf(subtract(next, feet)), world.get(game.player, Head.pitch));
    run.play({ buttons: held | (arriving ? 0 : maskOf(['forward'])), look });
    stuck = flatDistance(feet, positionOf(run.game.world, run.game.player)) > 0.003 ? 0 : stuck + 1;
  }
  const { x, y, z } = positionOf(run.game.world, run.game.player);
  throw new StepFailure(
    `The player did not arrive within 60 s, and stands at [${[x, y, z].map((each) => each.toFixed(2)).join(', ')}].`,
  );
}
