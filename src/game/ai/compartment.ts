import type { Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { expandBox } from '../../space/math/box.ts';
import { distance, raise, type Vec } from '../../space/math/vector.ts';
import { Barrier, positionOf } from '../../space/placement.ts';
import { closestInAperture, type Portal } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import { COST } from '../../space/work/work-meter.ts';

/** Rooms that are joined by openings with no door in them, and the doors that lead out of them. */
export interface Compartment {
  readonly rooms: ReadonlySet<Room>;
  readonly doors: ReadonlySet<Entity>;
}

/** Anything larger than this many rooms counts as open. */
const MAX_ROOMS = 16;
/** A door within this many metres of a portal closes it. */
const DOOR_REACH = 0.45;
/** An upright opening that is lower than this many metres is a window. */
const DOORWAY_HEIGHT = 1.7;
/** Metres above a place at which its room is looked up, so that a place on a floor is in the room above. */
const LIFT = 0.1;

export const roomAt = ({ space }: Stage, place: Vec): Room | undefined =>
  space.terrain.rooms.at(raise(place, LIFT)) ?? space.terrain.rooms.at(place);

function doorsIn({ world, space }: Stage, portal: Portal): Entity[] {
  return space.bodies
    .having(Barrier)
    .within(expandBox(portal.bounds, 1 + DOOR_REACH))
    .map(({ entity }) => entity)
    .filter((door) => {
      const frame = raise(positionOf(world, door), 1);
      return distance(closestInAperture(portal, frame), frame) <= DOOR_REACH;
    });
}

/** The compartment round a place. Under the sky, or in too large a one, it is just the place's room, with no doors. */
export function compartmentAt(stage: Stage, place: Vec): Compartment {
  const first = roomAt(stage, place);
  const open: Compartment = { rooms: new Set(first ? [first] : []), doors: new Set() };
  if (!first || first.sky) return open;
  const rooms = new Set([first]);
  const doors = new Set<Entity>();
  for (const room of rooms) {
    for (const portal of stage.space.terrain.rooms.portalsOf(room)) {
      stage.space.budget.charge(COST.portal);
      if (portal.corners.length === 2 && portal.bounds.max.y - portal.bounds.min.y < DOORWAY_HEIGHT) continue;
      const closing = doorsIn(stage, portal);
      for (const door of closing) doors.add(door);
      if (closing.length === 0) for (const next of portal.rooms) if (!next.sky) rooms.add(next);
      if (rooms.size > MAX_ROOMS) return open;
    }
  }
  return { rooms, doors };
}

export function isInCompartment(stage: Stage, { rooms }: Compartment, place: Vec): boolean {
  const room = roomAt(stage, place);
  return room !== undefined && rooms.has(room);
}
