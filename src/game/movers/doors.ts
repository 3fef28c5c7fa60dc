import type { Entity, World } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { boxAround } from '../../space/math/box.ts';
import { forwardOf, fromAngles, rotate } from '../../space/math/quaternion.ts';
import { ZERO, distance, dot, multiply, raise, subtract, vec, withAxis } from '../../space/math/vector.ts';
import { Barrier, Offset, Scale, Shape, positionOf, rotationOf, vectorOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { Wears } from '../core/possession.ts';
import { inventoryOf } from '../inventory/inventory.ts';
import { advanceMover, type Stroke } from './advance-mover.ts';
import { Door, Hinge, Lock, Unlocks } from './properties.ts';

/** A door that is less open than this fraction still blocks stimuli. */
const AJAR = 0.25;
const POSE_FIELDS = [Offset.y, Offset.yaw, Offset.pitch, Offset.roll];

export function strokeOfDoor(world: World, door: Entity): Stroke {
  const { seconds, swing, side, rise } = world.read(door, Door);
  const { width, height, depth } = world.read(door, Shape);
  const size = multiply(vec(width, height, depth), vectorOf(world, door, Scale));
  const hinge = multiply(size, vectorOf(world, door, Hinge));
  const axis = world.get(door, Hinge.axis);
  return {
    progress: Door.open,
    moving: Door.moving,
    seconds,
    offsetAt(progress) {
      const angle = progress * progress * (3 - 2 * progress) * swing * side;
      const { x: pitch, y: yaw, z: roll } = withAxis(ZERO, axis, angle);
      const { x, y, z } = subtract(hinge, rotate(fromAngles(yaw, pitch, roll), hinge));
      return { x, y: y + progress * rise * size.y, z, yaw, pitch, roll };
    },
  };
}

export function moveDoors(stage: Stage): void {
  const { world } = stage;
  for (const door of world.all(Door)) {
    if (isAtRest(world, door) || !mayUpdate(stage, door)) continue;
    const { open, moving, swing, yields } = world.read(door, Door);
    if (open === 0 && moving > 0 && yields && swing > 0 && world.get(door, Hinge.axis) === 'y') swingAway(stage, door);
    advanceMover(stage, door, strokeOfDoor(world, door));
    if (world.has(door, Barrier)) world.set(door, Barrier.shut, world.get(door, Door.open) < AJAR);
  }
}

/**
 * Whether the door is shut and still, as most are. Any other is posed at each tick, in case a level has set
 * `Door.open`.
 */
function isAtRest(world: World, door: Entity): boolean {
  if (world.get(door, Door.moving) !== 0 || world.get(door, Door.open) !== 0) return false;
  return !world.has(door, Offset) || POSE_FIELDS.every((field) => world.get(door, field) === 0);
}

function swingAway({ world, space }: Stage, door: Entity): void {
  const at = positionOf(world, door);
  const nearest = space.bodies
    .within(boxAround(raise(at, 1), vec(2.5, 0.9, 2.5)))
    .filter(({ entity, solid }) => solid && world.has(entity, Walker))
    .toSorted((a, b) => distance(a.origin, at) - distance(b.origin, at))
    .at(0);
  if (!nearest) return;
  const isInFront = dot(subtract(nearest.origin, at), forwardOf(rotationOf(world, door))) > 0;
  const isHingedLeft = world.get(door, Hinge.x) <= 0;
  world.set(door, Door.side, isInFront === isHingedLeft ? -1 : 1);
}

/** Whether the holder is a key to the lock, or has one in its inventory or on its belt. */
export function holdsKeyTo(world: World, holder: Entity, lock: Entity): boolean {
  return [holder, ...inventoryOf(world, holder), ...world.links(Wears).targets(holder)].some((key) =>
    world.links(Unlocks).find(key, lock),
  );
}

/** Whether the walker could open this door by using it. */
export function canOpen(world: World, walker: Entity, door: Entity): boolean {
  if (!world.has(door, Door) || !world.get(door, Door.byHand)) return false;
  return !world.get(door, Lock.locked) || holdsKeyTo(world, walker, door);
}
