import type { Entity } from '../../ecs/index.ts';
import { clamp } from '../../space/math/scalar.ts';
import { TICK, TICKS_PER_SECOND } from '../../space/math/time.ts';
import {
  add,
  atHeight,
  clampLength,
  dot,
  flatDistance,
  heading,
  length,
  raise,
  scale,
  subtract,
  vec,
} from '../../space/math/vector.ts';
import { place, positionOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';
import { Gait, Head, Helpless, Intent, StandsOn, Walker, velocityOfWalker } from '../core/character.ts';
import { eyesOf } from '../core/eyes.ts';
import type { Game } from '../core/game.ts';
import { immersionAt } from '../fluids/immersion.ts';
import { makeSwimStroke } from './footsteps.ts';
import { Breath } from './properties.ts';
import { prepareMove } from './walker-collision.ts';

/**
 * The fraction of a walker's height that is under water when it floats, and the fraction at which it starts to swim.
 */
const FLOATS_AT = 0.8;
const SWIMS_AT = 0.7;
/** The fraction of the difference from the wanted velocity that is made up in each tick. */
const DRAG = 0.09;
/** Vertical speeds in m/s: of an idle swimmer, and of a helpless one. */
const FLOAT_SPEED = 0.5;
const SINK_SPEED = -0.4;
/** Breath comes back this many times as fast as it goes. */
const RECOVERY = 4;
/** Below this pitch, in degrees, a swimmer at the surface dives. */
const DIVE_PITCH = -25;
/** The distance in metres between two swimming strokes. */
const STROKE_LENGTH = 1.6;

/** One tick of swimming. Returns false if the walker is not in deep enough water. */
export function swim(game: Game, walker: Entity): boolean {
  const { world, space } = game;
  const feet = positionOf(world, walker);
  const height = world.get(walker, Walker.height);
  const liquid = immersionAt(space, raise(feet, height * SWIMS_AT));
  const gait = liquid && world.read(walker, Gait);
  world.set(walker, Gait.swimming, liquid !== undefined);
  if (!liquid || !gait) return false;
  const { surface, current } = liquid;
  world.links(StandsOn).removeFrom(walker);

  const intent = world.read(walker, Intent);
  const { yaw, pitch } = world.read(walker, Head);
  const speed = world.get(walker, Walker.swim);
  const depth = surface - height * FLOATS_AT - feet.y;
  const level = vec(intent.x, 0, intent.z);
  const forward = dot(level, heading(yaw));
  const alongGaze =
    depth > 0.2 || pitch < DIVE_PITCH ? scale(subtract(heading(yaw, pitch), heading(yaw)), forward) : vec(0, 0, 0);
  const wish = scale(clampLength(raise(add(level, alongGaze), Number(intent.rise) - Number(intent.crouch)), 1), speed);
  // An idle swimmer floats up. No swimmer can rise above the floating depth.
  const drifting = length(wish) === 0 || (wish.y === 0 && depth <= 0.2);
  const rising = world.has(walker, Helpless)
    ? SINK_SPEED
    : Math.min(drifting ? FLOAT_SPEED : wish.y, clamp(depth * 4, -1, speed));
  const before = velocityOfWalker(world, walker);
  const velocity = add(before, scale(subtract(atHeight(add(wish, current), rising), before), DRAG));

  const { mover, from } = prepareMove(space, walker, length(velocity) * TICK);
  const moved = mover.move(from, velocity, TICK, false);
  place(world, walker, moved.feet);
  const travelled = gait.travelled + flatDistance(feet, moved.feet);
  world.add(walker, Gait, { ...moved.velocity, grounded: false, travelled });
  const atSurface = depth < 0.4;
  if (
    !gait.swimming ||
    (atSurface && Math.floor(travelled / STROKE_LENGTH) > Math.floor(gait.travelled / STROKE_LENGTH))
  ) {
    makeSwimStroke(game, walker, atHeight(feet, surface), gait.swimming ? 0 : -gait.y);
  }
  return true;
}

function isUnder(space: Space, swimmer: Entity): boolean {
  return space.bodies.of(swimmer) !== undefined && immersionAt(space, eyesOf(space.world, swimmer)) !== undefined;
}

export function updateBreath(game: Game): void {
  const { world, space, rules, tick } = game;
  for (const swimmer of world.all(Breath)) {
    const under = isUnder(space, swimmer);
    if (!under && world.get(swimmer, Breath.spent) === 0) continue;
    const { seconds, spent } = world.read(swimmer, Breath);
    world.add(swimmer, Breath, { under, spent: clamp(spent + (under ? TICK : -RECOVERY * TICK), 0, seconds) });
    if (under && spent === seconds && tick % TICKS_PER_SECOND === 0) {
      game.stimulate({
        stimulus: rules.types.Drowning,
        receiver: swimmer,
        source: swimmer,
        intensity: 1,
        via: 'breath',
      });
    }
  }
}
