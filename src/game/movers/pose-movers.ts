import type { Stage } from '../../rules/stage.ts';
import { poseMover } from './advance-mover.ts';
import { strokeOfDoor } from './doors.ts';
import { strokeOfLift } from './lifts.ts';
import { Door, Lift } from './properties.ts';

/** Poses the doors and lifts that a level starts part of the way along, so that their loads are found on them. */
export function poseMovers(stage: Stage): void {
  const { world } = stage;
  for (const door of world.all(Door))
    if (world.get(door, Door.open) > 0) poseMover(stage, door, strokeOfDoor(world, door));
  for (const lift of world.all(Lift))
    if (world.get(lift, Lift.at) > 0) poseMover(stage, lift, strokeOfLift(world, lift));
}
