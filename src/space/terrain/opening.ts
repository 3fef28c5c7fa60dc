import { prismWidth } from '../math/prism.ts';
import { facesOf } from './faces.ts';
import type { Room } from './room.ts';
import type { Rooms } from './rooms.ts';

/** A room with less wall area than this, in m², is only the thickness of a doorway or a window. */
const MIN_WALL = 7;
/** A room narrower than this, in metres, is also an opening. The figure allows for the rounding of a turned room. */
const MIN_SPAN = 0.8999;

/** Whether a room is only a doorway or a window, and so gets no trim. */
export function isOpening(rooms: Rooms, room: Room): boolean {
  if (room.parts.every((part) => prismWidth(part) < MIN_SPAN)) return true;
  return facesOf(rooms, room).reduce((sum, { normal, area }) => sum + (normal.y === 0 ? area : 0), 0) < MIN_WALL;
}
