import type { Entity } from '../../ecs/index.ts';
import { nearestOn, type Body } from '../../space/collision/body.ts';
import { grow } from '../../space/math/box.ts';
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
import { Gait, Head, Intent, Walker } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { Carries } from '../core/possession.ts';
import { buildOf, setOut } from './build.ts';
import { beginMantle, findLedge } from './mantle.ts';
import { Climbable, Clings } from './properties.ts';

/** Metres from his body at which he can hold on. */
const HOLD = 0.12;
/** Looking further down than this, in degrees, `forward` climbs down. */
const LOOKING_DOWN = -35;
/** m/s. */
const LEAP = 2.6;
/** Metres. His feet stop this far under the top, and a ledge within this of the top is climbed onto. */
const LAST_RUNG = 0.9;

function withinHold({ world, space }: Game, walker: Entity): Body[] {
  const body = space.bodies.of(walker);
  if (!body) return [];
  const reach = buildOf(world, walker).radius + HOLD;
  return space.bodies
    .having(Climbable)
    .within(grow(body.bounds, HOLD))
    .filter((other) => flatDistance(nearestOn(other, body.middle), body.middle) <= reach)
    .filter((other) => space.isClear(body.middle, atHeight(other.middle, body.middle.y)));
}

/** Whether he has his back to a ladder and nothing before him, as when he has walked off its top. A rope has no back. */
function facesTheDrop(game: Game, walker: Entity, { hull, middle }: Body): boolean {
  const { world } = game;
  if (!hull || hull.half.x === hull.half.z) return false;
  const towards = normalise(flatten(subtract(middle, positionOf(world, walker))));
  return dot(heading(world.get(walker, Head.yaw)), towards) < -0.5 && !findLedge(game, walker, 2 * LAST_RUNG);
}

/** One tick on a ladder or a rope, if he is on one or takes hold now. */
export function climb(game: Game, walker: Entity): boolean {
  const { world, space } = game;
  const speed = world.get(walker, Walker.climb);
  if (speed === 0) return false;
  const clings = world.links(Clings);
  const near = world.links(Carries).firstFrom(walker) ? [] : withinHold(game, walker);
  if (near.length === 0) {
    clings.removeFrom(walker);
    return false;
  }
  const grounded = world.get(walker, Gait.grounded);
  const touched = near.find(({ entity }) => entity === clings.target(walker));
  const holding = clings.get(clings.firstFrom(walker), Clings.holding);
  // Having jumped off, he does not take hold again until he has left it or landed.
  if (touched && !holding && !grounded) return false;
  const held = holding ? touched : undefined;
  if (!held) clings.removeFrom(walker);

  const feet = positionOf(world, walker);
  const intent = world.read(walker, Intent);
  const wish = vec(intent.x, 0, intent.z);
  const { yaw, pitch } = world.read(walker, Head);
  const upwards =
    dot(wish, heading(yaw)) * (pitch < LOOKING_DOWN || (held && facesTheDrop(game, walker, held)) ? -1 : 1);
  const takesHold = ({ middle, bounds }: Body): boolean =>
    grounded
      ? feet.y < bounds.max.y - LAST_RUNG && upwards > 0.3 && dot(wish, flatten(subtract(middle, feet))) > 0
      : feet.y <= bounds.max.y + HOLD;
  const ladder = held ?? near.find(takesHold);
  if (!ladder) return false;
  if (intent.jump && held) {
    clings.add(walker, ladder.entity, { holding: false });
    world.add(walker, Gait, { ...raise(scale(heading(yaw), LEAP), LEAP), grounded: false });
    return false;
  }
  clings.add(walker, ladder.entity, { holding: true });

  const topmost = ladder.bounds.max.y - LAST_RUNG;
  const pace = speed * (intent.pace === 'creep' ? 0.5 : 1);
  const rate = upwards > 0 && feet.y >= topmost ? 0 : upwards * pace;
  const aside = heading(yaw + 90);
  const velocity = addScaled(vec(0, rate, 0), aside, dot(wish, aside) * pace * 0.5);
  const { mover, from } = setOut(space, walker, pace * TICK);
  const moved = mover.slide(from, velocity, TICK);
  place(world, walker, moved.feet);
  const landed = upwards <= 0 && mover.groundBelow(moved.feet, 0.01) !== undefined;
  world.add(walker, Gait, { ...moved.velocity, grounded: landed, swimming: false });
  if (landed) clings.removeFrom(walker);
  const stopped = upwards > 0 && moved.velocity.y <= 0;
  const ledge = stopped ? findLedge(game, walker, 2 * LAST_RUNG) : undefined;
  if (ledge) beginMantle(game, walker, ledge);
  return true;
}
