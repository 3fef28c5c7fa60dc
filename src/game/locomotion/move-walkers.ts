import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Brain } from '../../rules/behaviour/run-behaviour.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { reportTouch } from '../../rules/react/contact.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { approach } from '../../space/math/scalar.ts';
import { GRAVITY, TICK } from '../../space/math/time.ts';
import {
  ZERO,
  add,
  addScaled,
  clampLength,
  flatDistance,
  flatten,
  isSameVec,
  length,
  raise,
  subtract,
  vec,
} from '../../space/math/vector.ts';
import { Position, Shape, place, positionOf } from '../../space/placement.ts';
import type { Hit } from '../../space/space.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Gait, Intent, StandsOn, Walker, velocityOfWalker } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { climb } from './climb.ts';
import { makeFootstep, tractionUnder } from './footsteps.ts';
import { lean } from './lean.ts';
import { mantle, mustDuck } from './mantle.ts';
import { Rides, rideVelocityOf } from './riding.ts';
import { swim } from './swim.ts';
import { wadingOf } from './wade.ts';
import { isCarryingBody, moverFor, prepareMove } from './walker-collision.ts';

/** Accelerations in m/s². */
const GROUND_ACCELERATION = 24;
const AIR_ACCELERATION = 7;
/** Speeds in m/s. */
const MAX_FALL_SPEED = 40;
const CROUCHING_SPEED = 5;
const MIN_LANDING_SPEED = 2;
/** A resting walker is still updated once in this many ticks, because a rule may have changed its position. */
const MAX_REST_TICKS = 15;

/** The character controller: moves the player and every other walker by its `Intent`. */
export function moveWalkers(game: Game): void {
  for (const walker of game.world.all(Walker)) {
    if (!game.world.has(walker, Position) || !game.space.roomOf(walker)) continue;
    if (!mayUpdate(game, walker) || isAtRest(game, walker)) continue;
    game.space.budget.charge(COST.stride);
    changeStance(game, walker);
    if (!(mantle(game, walker) || climb(game, walker) || swim(game, walker))) walk(game, walker);
    lean(game, walker);
  }
}

/** Whether the update can be skipped: an AI walker stands still on terrain and touches nothing, as most usually do. */
function isAtRest({ world, space, tick }: Game, walker: Entity): boolean {
  if ((tick + world.entities.serial(walker)) % MAX_REST_TICKS === 0) return false;
  const body = space.bodies.of(walker);
  if (!body || !world.has(walker, Brain) || world.links(StandsOn).firstFrom(walker)) return false;
  if (length(velocityOfWalker(world, walker)) > 0 || !world.get(walker, Gait.grounded)) return false;
  if (world.get(walker, Gait.crouched) || world.get(walker, Gait.swimming)) return false;
  if (world.get(walker, Intent.x) !== 0 || world.get(walker, Intent.z) !== 0) return false;
  if (world.get(walker, Intent.jump) || world.get(walker, Intent.crouch) || world.get(walker, Intent.lean) !== 0)
    return false;
  return space.bodies
    .within(body.bounds)
    .every((other) => other === body || !(other.solid || world.has(other.entity, Liquid)));
}

function changeStance({ world, space }: Game, walker: Entity): void {
  const wanted = world.get(walker, Intent.crouch) || mustDuck(space, walker);
  if (!wanted && !world.get(walker, Gait.crouched)) return;
  const { height: upright, crouchedHeight } = world.read(walker, Walker);
  const before = world.get(walker, Shape.height);
  const height = approach(before, wanted ? crouchedHeight : upright, CROUCHING_SPEED * TICK);
  if (height > before && !moverFor(space, walker, 0, height).fits(positionOf(world, walker))) return;
  world.set(walker, Shape.height, height);
  world.set(walker, Gait.crouched, height < upright);
}

function speedOf({ world }: Pick<Game, 'world'>, walker: Entity): number {
  const pace = world.get(walker, Intent.pace);
  const speed = Math.min(
    world.get(walker, Walker[pace]),
    isCarryingBody(world, walker) ? world.get(walker, Walker.burdened) : Infinity,
  );
  if (!world.get(walker, Gait.crouched)) return speed;
  return Math.min(1, speed / world.get(walker, Walker.walk) || 0) * world.get(walker, Walker.crouch);
}

function walk(game: Game, walker: Entity): void {
  const { world, space } = game;
  const before = velocityOfWalker(world, walker);
  const wasGrounded = world.get(walker, Gait.grounded);
  const wish = vec(world.get(walker, Intent.x), 0, world.get(walker, Intent.z));
  const wading = wadingOf(space, walker);
  const wanted = addScaled(wading.drift, clampLength(wish, 1), speedOf(game, walker) * wading.pace);
  const drift = flatten(before);
  const steering = wasGrounded || length(wanted) > 0 ? subtract(wanted, drift) : vec(0, 0, 0);
  const level = add(
    drift,
    clampLength(steering, (wasGrounded ? GROUND_ACCELERATION * tractionUnder(game, walker) : AIR_ACCELERATION) * TICK),
  );

  const jumps =
    wasGrounded &&
    world.get(walker, Intent.jump) &&
    !world.get(walker, Gait.crouched) &&
    !isCarryingBody(world, walker);
  const grounded = wasGrounded && !jumps;
  // Half a tick's gravity is added to a jump, so that it peaks at its stated height.
  const rising = jumps ? Math.sqrt(2 * GRAVITY * world.get(walker, Walker.jump)) + (GRAVITY * TICK) / 2 : before.y;
  const velocity = raise(level, grounded ? 0 : Math.max(-MAX_FALL_SPEED, rising - GRAVITY * TICK));

  const start = positionOf(world, walker);
  // In the air, a walker keeps the velocity of the ground that it left. On that ground, the mover has carried it.
  const carried = wasGrounded ? ZERO : rideVelocityOf(world, walker);
  const absolute = add(velocity, carried);
  const { mover, from } = prepareMove(space, walker, length(absolute) * TICK);
  const stride = mover.move(from, absolute, TICK, grounded);
  const { feet, ground } = stride;
  place(world, walker, feet);
  const hadTravelled = world.get(walker, Gait.travelled);
  const travelled = hadTravelled + (ground && length(level) > 0 ? flatDistance(start, feet) : 0);
  // The ride ends when the walker meets anything but the same ground.
  const rides = world.links(Rides);
  const keepsRide = ground ? ground.entity === rides.target(walker) : isSameVec(stride.velocity, absolute);
  if (!wasGrounded && !keepsRide) rides.removeFrom(walker);
  const { x, y, z } = keepsRide ? subtract(stride.velocity, ground ? flatten(carried) : carried) : stride.velocity;
  world.add(walker, Gait, { x, y, z, grounded: ground !== undefined, travelled });

  const standing = world.links(StandsOn);
  if (!ground || ground.entity === NOBODY) standing.removeFrom(walker);
  else if (standing.target(walker) !== ground.entity) standing.add(walker, ground.entity);
  if (!ground) return;

  const pace = world.get(walker, Walker.stride);
  const landingSpeed = -(keepsRide ? velocity : absolute).y;
  if (!wasGrounded && landingSpeed >= MIN_LANDING_SPEED) land(game, walker, ground, landingSpeed);
  else if (Math.floor(travelled / pace) > Math.floor(hadTravelled / pace)) makeFootstep(game, walker, ground);
}

function land(game: Game, walker: Entity, ground: Hit, speed: number): void {
  makeFootstep(game, walker, ground, speed);
  reportTouch(game, walker, ground.entity, speed);
  game.stimulate({
    stimulus: game.rules.types.Impact,
    receiver: walker,
    source: ground.entity,
    intensity: speed,
    via: 'landing',
  });
}
