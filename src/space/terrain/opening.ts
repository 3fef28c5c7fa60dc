import { sizeOf } from '../math/box.ts';
import type { Room, Rooms } from './rooms.ts';

/** A room with less wall area than this, in m², is only the thickness of a doorway or a window. */
const MIN_WALL = 7;
/** A room narrower than this, in metres, is also an opening. */
const MIN_SPAN = 0.9;

/** Whether a room is only a doorway or a window, and so gets no trim. */
export function isOpening(rooms: Rooms, room: Room): boolean {
  const walls = rooms
    .facesOf(room)
    .filter(({ axis }) => axis !== 'y')
    .map(({ box }) => sizeOf(box));
  const { x, z } = sizeOf(room.box);
  return Math.min(x, z) < MIN_SPAN || walls.reduce((sum, wall) => sum + (wall.x + wall.z) * wall.y, 0) < MIN_WALL;
}
