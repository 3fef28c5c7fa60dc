import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { boxAround } from '../../space/math/box.ts';
import { forwardOf } from '../../space/math/quaternion.ts';
import { addScaled, distance, dot, raise, subtract, vec, type Vec } from '../../space/math/vector.ts';
import { positionOf, rotationOf } from '../../space/placement.ts';
import { Intent, Walker } from '../core/character.ts';
import { playAction } from '../core/cues.ts';
import { canOpen } from '../movers/doors.ts';
import { Door } from '../movers/properties.ts';
import { WillShut } from './properties.ts';

/**
 * Distances in metres: how far ahead a walker opens a door, how far past it the walker shuts it, and how far from it
 * everyone else must be then.
 */
const OPEN_DISTANCE = 1.1;
const SHUT_DISTANCE = 1.5;
const CLEAR_DISTANCE = 2.5;

function useDoor(stage: Stage, walker: Entity, door: Entity): void {
  stage.stimulate({ stimulus: stage.rules.types.Use, receiver: door, source: walker, intensity: 1, via: 'hand' });
}

function sideOf({ world }: Stage, door: Entity, point: Vec): number {
  return Math.sign(dot(subtract(point, positionOf(world, door)), forwardOf(rotationOf(world, door))));
}

/** Opens a door that is in the walker's way. Returns whether the walker must wait for it. */
export function openDoorAhead(stage: Stage, walker: Entity, feet: Vec, direction: Vec): boolean {
  const { world, space } = stage;
  const waist = raise(feet, 1);
  const isShutDoor = ({ entity }: Body): boolean => canOpen(world, walker, entity) && world.get(entity, Door.open) < 1;
  const ahead = addScaled(waist, direction, OPEN_DISTANCE);
  if (!space.bodies.having(Door).along(waist, ahead).some(isShutDoor)) return false;
  const door = space.ray(waist, ahead, isShutDoor)?.entity ?? NOBODY;
  if (door === NOBODY) return false;
  if (world.get(door, Door.moving) <= 0) {
    playAction(stage, walker, 'use');
    useDoor(stage, walker, door);
    world.links(WillShut).add(walker, door, { side: sideOf(stage, door, feet) });
  }
  return true;
}

/**
 * Shuts the doors that the walker has opened and passed, unless the walker is running. If another person is near the
 * door, the job passes to that person.
 */
export function shutDoorsBehind(stage: Stage, walker: Entity): void {
  const { world, space } = stage;
  const willShut = world.links(WillShut);
  const feet = positionOf(world, walker);
  for (const link of willShut.from(walker)) {
    const door = willShut.destination(link);
    const at = positionOf(world, door);
    const metres = distance(feet, at);
    const through = sideOf(stage, door, feet) !== willShut.get(link, WillShut.side);
    if (metres < (through ? SHUT_DISTANCE : CLEAR_DISTANCE)) continue;
    willShut.remove(link);
    if (metres >= CLEAR_DISTANCE || world.get(door, Door.open) < 1 || world.get(walker, Intent.pace) === 'run')
      continue;
    const other = space.bodies
      .within(boxAround(raise(at, 1), vec(CLEAR_DISTANCE, 0.5, CLEAR_DISTANCE)))
      .find(({ entity, solid }) => solid && entity !== walker && entity !== stage.player && world.has(entity, Walker));
    if (other) willShut.add(other.entity, door, { side: sideOf(stage, door, other.origin) });
    else useDoor(stage, walker, door);
  }
}
