import { closestPointInBox, type Box } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { closestInAperture } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { PortalVisibility } from '../culling/portal-visibility.ts';
import { CUBE_FACES, cubeCamera, isSpotlight } from './atlas-layout.ts';
import type { Lamp } from './lamps.ts';

export const distanceTo = (box: Box, point: Vec): number => distance(point, closestPointInBox(box, point));

/** Returns the rooms that a lamp's light may reach through portals within its radius. Doors count as open. */
export function roomsInReach(rooms: Rooms, at: Vec, radius: number): Set<Room> {
  const reached = new Set(rooms.intersecting({ min: at, max: at }));
  for (const room of reached) {
    for (const portal of rooms.portalsOf(room)) {
      if (distance(closestInAperture(portal, at), at) < radius) for (const side of portal.rooms) reached.add(side);
    }
  }
  return reached;
}

/** Returns the rooms that a lamp may light, whichever way it turns. */
export function roomsLitBy(rooms: Rooms, lamp: Lamp): Set<Room> {
  const reached = roomsInReach(rooms, lamp.at, lamp.radius);
  if (!isSpotlight(lamp)) return reached;
  // A spotlight's radius may take in a whole level, so its rooms are narrowed to those that it can see.
  const seen = [...CUBE_FACES.keys()].flatMap((face) => [...new PortalVisibility(rooms, cubeCamera(lamp, face)).rooms]);
  return new Set(seen.filter((room) => reached.has(room)));
}

const hasSky = (rooms: ReadonlySet<Room>): boolean => [...rooms].some(({ sky }) => sky);

/** Whether a lamp's light may be seen from some rooms. A shaft in the open air shows over the roofs. */
export function mayBeSeen(lamp: Lamp, lit: ReadonlySet<Room>, visible: ReadonlySet<Room>): boolean {
  return [...lit].some((room) => visible.has(room)) || (isSpotlight(lamp) && hasSky(lit) && hasSky(visible));
}
