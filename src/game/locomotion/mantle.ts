import { NOBODY, type Entity } from '../../ecs/index.ts';
import { EPSILON } from '../../space/math/box.ts';
import { TICK } from '../../space/math/time.ts';
import {
  ZERO,
  add,
  addScaled,
  atHeight,
  clampLength,
  distance,
  heading,
  raise,
  subtract,
} from '../../space/math/vector.ts';
import { Shape, place, positionOf, vectorOf } from '../../space/placement.ts';
import type { Hit, Space } from '../../space/space.ts';
import { Gait, Head, Intent, StandsOn, Walker } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { Carries } from '../core/possession.ts';
import { Clings, Mantle } from './properties.ts';
import { canCatchHold } from './riding.ts';
import { moverFor } from './walker-collision.ts';

/** The speed of a mantle in m/s. */
const MANTLING_SPEED = 2.4;
/** Distances in metres: how far ahead a ledge is looked for, and the step between the heights that are tested. */
const LEDGE_REACH = 0.55;
const HEIGHT_STEP = 0.1;

/**
 * Finds a ledge to mantle onto: a place to stand, which a crouched walker can reach by moving straight up and then
 * ahead.
 */
export function findLedge({ world, space }: Game, walker: Entity, highest: number): Hit | undefined {
  const feet = positionOf(world, walker);
  const ahead = heading(world.get(walker, Head.yaw));
  const mover = moverFor(space, walker, highest + LEDGE_REACH, world.get(walker, Walker.crouchedHeight));
  const top = mover.sweep(feet, raise(feet, highest + EPSILON))?.point.y ?? feet.y + highest + EPSILON;
  const lowest = world.get(walker, Gait.grounded) ? world.get(walker, Walker.step) : 0;
  for (let height = feet.y + lowest + HEIGHT_STEP; height < top + HEIGHT_STEP; height += HEIGHT_STEP) {
    const lifted = atHeight(feet, Math.min(height, top));
    const end = addScaled(lifted, ahead, LEDGE_REACH);
    const ledge = mover.groundBelow(mover.sweep(lifted, end)?.point ?? end, HEIGHT_STEP);
    if (ledge && ledge.point.y > feet.y + lowest + EPSILON && !world.has(ledge.entity, Walker)) return ledge;
  }
  return undefined;
}

export function beginMantle({ world }: Game, walker: Entity, ledge: Hit): void {
  world.add(walker, Mantle, ledge.point);
  // The link makes a moving ledge carry the walker, and the goal of the mantle, from the start.
  world.links(StandsOn).removeFrom(walker);
  world.links(StandsOn).add(walker, ledge.entity);
  world.links(Clings).removeFrom(walker);
}

/** Whether the ledge of the current mantle, or the way up to it, is too low for the walker to stay upright. */
export function mustDuck(space: Space, walker: Entity): boolean {
  const { world } = space;
  if (!world.has(walker, Mantle)) return false;
  const [feet, ledge] = [positionOf(world, walker), vectorOf(world, walker, Mantle)];
  const upright = moverFor(space, walker, distance(feet, ledge), world.get(walker, Walker.height));
  const corner = atHeight(feet, ledge.y);
  return !upright.fits(corner) || upright.sweep(corner, ledge) !== undefined;
}

/**
 * One tick of mantling. Returns false if the walker is not mantling. Each move is swept, so it never ends in a wall.
 */
export function mantle(game: Game, walker: Entity): boolean {
  const { world, space } = game;
  if (!world.has(walker, Mantle)) {
    if (!world.get(walker, Intent.rise) || !canCatchHold(world, walker)) return false;
    const { mantle: reach, jump } = world.read(walker, Walker);
    if (reach === 0 || world.links(Carries).target(walker) !== NOBODY) return false;
    // In the air, the walker has already gained the height of a jump.
    const ledge = findLedge(
      game,
      walker,
      world.get(walker, Gait.grounded) || world.get(walker, Gait.swimming) ? reach : reach - jump,
    );
    if (!ledge) return false;
    beginMantle(game, walker, ledge);
  }
  const [feet, ledge] = [positionOf(world, walker), vectorOf(world, walker, Mantle)];
  const goal = feet.y < ledge.y - EPSILON ? atHeight(feet, ledge.y) : ledge;
  const next = add(feet, clampLength(subtract(goal, feet), MANTLING_SPEED * TICK));
  const hit = moverFor(space, walker, MANTLING_SPEED * TICK).sweep(feet, next);
  place(world, walker, hit?.point ?? next);
  const arrived = !hit && distance(next, ledge) < EPSILON;
  world.add(walker, Gait, { ...ZERO, grounded: arrived, swimming: false });
  const ducking = mustDuck(space, walker) && world.get(walker, Shape.height) > world.get(walker, Walker.crouchedHeight);
  if (arrived || (hit && !ducking)) world.remove(walker, Mantle);
  if (hit && !ducking) world.links(StandsOn).removeFrom(walker);
  return true;
}
