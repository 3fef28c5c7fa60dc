import { carveAll, grow, type Box } from '../../space/box.ts';
import type { Room, Rooms } from '../../space/rooms.ts';
import { raise } from '../../space/vector.ts';

/** Metres. */
export const SHELL = 0.25;
/** Metres. It keeps the shell's inner faces behind the rooms' own. */
const GAP = 0.02;

/** The matter round an indoor room. Its faces have no thickness, and the moon would leak through their corners. */
export function shellOf(rooms: Rooms, room: Room): Box[] {
  const outer = grow(room.box, SHELL);
  const air = rooms.meeting(grow(outer, GAP)).map(({ box }) => grow(box, GAP));
  const skies = rooms.all
    .filter(({ sky }) => sky)
    .map(({ box }) => ({ min: raise(box.min, box.max.y - box.min.y), max: raise(box.max, 1000) }));
  // What is built wholly over a street, such as a bridge, keeps its shell.
  return carveAll(outer, [...air, ...skies.filter(({ min }) => min.y > room.box.min.y)]);
}
