import type { Entity } from '../../ecs/index.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import { expandBox } from '../../space/math/box.ts';
import { TICK } from '../../space/math/time.ts';
import {
  addScaled,
  atHeight,
  dot,
  flatDistance,
  flatten,
  heading,
  normalise,
  raise,
  scale,
  subtract,
  vec,
} from '../../space/math/vector.ts';
import { place, positionOf } from '../../space/placement.ts';
import { Gait, Head, Intent, StandsOn, Walker } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { Carries } from '../core/possession.ts';
import { beginMantle, findLedge } from './mantle.ts';
import { Climbable, Clings } from './properties.ts';
import { canCatchHold } from './riding.ts';
import { prepareMove, walkerSizeOf } from './walker-collision.ts';

/** Distance in metres from the walker's body within which it can grab a ladder or a rope. */
const GRAB_DISTANCE = 0.12;
/** Below this pitch, in degrees, `forward` climbs down. */
const DESCEND_PITCH = -35;
/** The speed in m/s of a jump off a ladder, both forwards and upwards. */
const JUMP_OFF_SPEED = 2.6;
/**
 * The feet stop this many metres below the top of a ladder. A ledge within this distance of the top is mantled onto.
 */
const TOP_MARGIN = 0.9;

function climbablesInReach({ world, space }: Game, walker: Entity): Body[] {
  const body = space.bodies.of(walker);
  if (!body) return [];
  const reach = walkerSizeOf(world, walker).radius + GRAB_DISTANCE;
  return space.bodies
    .having(Climbable)
    .within(expandBox(body.bounds, GRAB_DISTANCE))
    .filter((other) => flatDistance(closestPointOnBody(other, body.middle), body.middle) <= reach)
    .filter((other) => space.isClear(body.middle, atHeight(other.middle, body.middle.y)));
}

/**
 * Whether the walker faces away from a ladder with no ledge ahead, as after walking off its top. It is never so on a
 * rope.
 */
function facesAwayFromLadder(game: Game, walker: Entity, { hull, middle }: Body): boolean {
  const { world } = game;
  if (!hull || hull.half.x === hull.half.z) return false;
  const towards = normalise(flatten(subtract(middle, positionOf(world, walker))));
  return dot(heading(world.get(walker, Head.yaw)), towards) < -0.5 && !findLedge(game, walker, 2 * TOP_MARGIN);
}

/** One tick of climbing a ladder or a rope. Returns false if the walker is not on one and does not grab one now. */
export function climb(game: Game, walker: Entity): boolean {
  const { world, space } = game;
  const speed = world.get(walker, Walker.climb);
  if (speed === 0) return false;
  const clings = world.links(Clings);
  const near = world.links(Carries).firstFrom(walker) ? [] : climbablesInReach(game, walker);
  if (near.length === 0) {
    clings.removeFrom(walker);
    return false;
  }
  const grounded = world.get(walker, Gait.grounded);
  const touched = near.find(({ entity }) => entity === clings.target(walker));
  const holding = clings.get(clings.firstFrom(walker), Clings.holding);
  // After jumping off, the walker cannot grab it again before leaving its reach or landing.
  if (touched && !holding && !grounded) return false;
  const held = holding ? touched : undefined;
  if (!held) clings.removeFrom(walker);

  const feet = positionOf(world, walker);
  const intent = world.read(walker, Intent);
  const wish = vec(intent.x, 0, intent.z);
  const { yaw, pitch } = world.read(walker, Head);
  const upwards =
    dot(wish, heading(yaw)) * (pitch < DESCEND_PITCH || (held && facesAwayFromLadder(game, walker, held)) ? -1 : 1);
  const takesHold = ({ middle, bounds }: Body): boolean =>
    grounded
      ? feet.y < bounds.max.y - TOP_MARGIN && upwards > 0.3 && dot(wish, flatten(subtract(middle, feet))) > 0
      : feet.y <= bounds.max.y + GRAB_DISTANCE && canCatchHold(world, walker);
  const ladder = held ?? near.find(takesHold);
  if (!ladder) return false;
  world.links(StandsOn).removeFrom(walker);
  if (intent.jump && held) {
    clings.add(walker, ladder.entity, { holding: false });
    world.add(walker, Gait, { ...raise(scale(heading(yaw), JUMP_OFF_SPEED), JUMP_OFF_SPEED), grounded: false });
    return false;
  }
  clings.add(walker, ladder.entity, { holding: true });

  const topmost = ladder.bounds.max.y - TOP_MARGIN;
  const pace = speed * (intent.pace === 'creep' ? 0.5 : 1);
  const rate = upwards > 0 && feet.y >= topmost ? 0 : upwards * pace;
  const aside = heading(yaw + 90);
  const velocity = addScaled(vec(0, rate, 0), aside, dot(wish, aside) * pace * 0.5);
  const { mover, from } = prepareMove(space, walker, pace * TICK);
  const moved = mover.slide(from, velocity, TICK);
  place(world, walker, moved.feet);
  const landed = upwards <= 0 && mover.groundBelow(moved.feet, 0.01) !== undefined;
  world.add(walker, Gait, { ...moved.velocity, grounded: landed, swimming: false });
  if (landed) clings.removeFrom(walker);
  const stopped = upwards > 0 && moved.velocity.y <= 0;
  const ledge = stopped ? findLedge(game, walker, 2 * TOP_MARGIN) : undefined;
  if (ledge) beginMantle(game, walker, ledge);
  return true;
}
