import { Grid } from '../../space/collision/grid.ts';
import { expandBox, sizeOf } from '../../space/math/box.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import { MAX_RISER, type Solid } from '../../space/terrain/solids.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import type { Catalogue } from './catalogue.ts';

/** Returns the rooms. If they are too many or too crowded to build, reports an error and returns an empty list. */
export function checkRoomLimits(catalogue: Catalogue, rooms: readonly Room[]): readonly Room[] {
  const grid = new Grid<Room>();
  const neighbours = new Map<Room, number>();
  const fail = ({ id }: Room, message: string): Room[] => {
    catalogue.find('rooms', id)?.site.reportError(message, true);
    return [];
  };
  if (rooms.length > LEVEL_LIMITS.rooms)
    return fail(rooms[LEVEL_LIMITS.rooms], `A level may have ${LEVEL_LIMITS.rooms} rooms.`);
  let pairs = 0;
  for (const room of rooms) {
    for (const other of grid.within(expandBox(room.box, 1))) {
      if (++pairs > LEVEL_LIMITS.pairs)
        return fail(room, `A level may have ${LEVEL_LIMITS.pairs} pairs of rooms within a metre of each other.`);
      for (const each of [room, other]) {
        const count = (neighbours.get(each) ?? 0) + 1;
        if (count > LEVEL_LIMITS.neighbours)
          return fail(
            each,
            `A room may have ${LEVEL_LIMITS.neighbours} others within a metre of it. Split this one up.`,
          );
        neighbours.set(each, count);
      }
    }
    grid.insert(room, room.box);
  }
  return rooms;
}

/** Returns the solids. If they have too many pieces, reports an error and returns an empty list. */
export function checkSolidLimits(catalogue: Catalogue, solids: readonly Solid[]): readonly Solid[] {
  let pieces = 0;
  for (const { id, shape, steps, box } of solids) {
    const own = shape === 'stairs' ? (steps ?? Math.ceil(sizeOf(box).y / MAX_RISER)) : 1;
    pieces += own;
    if (own <= LEVEL_LIMITS.steps && pieces <= LEVEL_LIMITS.solids) continue;
    const message =
      own > LEVEL_LIMITS.steps
        ? `These stairs would need ${own} steps, and ${LEVEL_LIMITS.steps} is the most. Split them into flights.`
        : `A level may have ${LEVEL_LIMITS.solids} solids, where each step of a flight counts as one.`;
    catalogue.find('solids', id)?.site.reportError(message, true);
    return [];
  }
  return solids;
}
