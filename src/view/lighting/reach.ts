import { closestPointInBox, type Box } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';

export const distanceTo = (box: Box, point: Vec): number => distance(point, closestPointInBox(box, point));

/** Returns the rooms that a lamp's light may reach through portals within its radius. Doors count as open. */
export function roomsInReach(rooms: Rooms, at: Vec, radius: number): Set<Room> {
  const reached = new Set(rooms.intersecting({ min: at, max: at }));
  for (const room of reached) {
    for (const portal of rooms.portalsOf(room)) {
      if (distanceTo(portal.bounds, at) < radius) for (const side of portal.rooms) reached.add(side);
    }
  }
  return reached;
}
