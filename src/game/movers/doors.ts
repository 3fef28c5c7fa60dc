import type { Entity, World } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { boxAround } from '../../space/math/box.ts';
import { forwardOf } from '../../space/math/quaternion.ts';
import { cos, sin } from '../../space/math/scalar.ts';
import { distance, dot, raise, subtract, vec } from '../../space/math/vector.ts';
import { Barrier, Offset, Scale, Shape, positionOf, rotationOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { Wears } from '../core/possession.ts';
import { inventoryOf } from '../inventory/inventory.ts';
import { advanceMover } from './advance-mover.ts';
import { Door, Lock, Unlocks } from './properties.ts';

/** A door that is less open than this fraction still blocks stimuli. */
const AJAR = 0.25;

export function moveDoors(stage: Stage): void {
  const { world } = stage;
  for (const door of world.all(Door)) {
    if (isAtRest(world, door) || !mayUpdate(stage, door)) continue;
    const { open, moving, seconds, swing, rise, yields } = world.read(door, Door);
    if (open === 0 && moving > 0 && yields && swing > 0) swingAway(stage, door);
    const half = (world.get(door, Shape.width) * world.get(door, Scale.x)) / 2;
    const height = world.get(door, Shape.height) * world.get(door, Scale.y);
    advanceMover(stage, door, {
      progress: Door.open,
      moving: Door.moving,
      seconds,
      offsetAt(progress) {
        const yaw = progress * progress * (3 - 2 * progress) * swing * world.get(door, Door.side);
        return { x: half * (cos(yaw) - 1), y: progress * rise * height, z: -half * sin(yaw), yaw };
      },
    });
    if (world.has(door, Barrier)) world.set(door, Barrier.shut, world.get(door, Door.open) < AJAR);
  }
}

/**
 * Whether the door is shut and still, as most are. Any other is posed at each tick, in case a level has set
 * `Door.open`.
 */
function isAtRest(world: World, door: Entity): boolean {
  const posedShut = world.get(door, Offset.yaw) === 0 && world.get(door, Offset.y) === 0;
  return posedShut && world.get(door, Door.moving) === 0 && world.get(door, Door.open) === 0;
}

function swingAway({ world, space }: Stage, door: Entity): void {
  const at = positionOf(world, door);
  const nearest = space.bodies
    .within(boxAround(raise(at, 1), vec(2.5, 0.9, 2.5)))
    .filter(({ entity, solid }) => solid && world.has(entity, Walker))
    .toSorted((a, b) => distance(a.origin, at) - distance(b.origin, at))
    .at(0);
  if (nearest)
    world.set(door, Door.side, dot(subtract(nearest.origin, at), forwardOf(rotationOf(world, door))) > 0 ? -1 : 1);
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
