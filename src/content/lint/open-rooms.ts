import { NOBODY } from '../../ecs/index.ts';
import { sizeOf } from '../../space/math/box.ts';
import { AXES } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import type { Survey } from './survey.ts';

/**
 * The rooms that openings of at least `gap` metres each way join to the start. Height is no bar to someone who climbs,
 * swims, stacks crates and shoots ropes. None if there is no telling: there is no start, or an effect may move him.
 */
export function openRooms(survey: Survey, gap: number): ReadonlySet<Room> | undefined {
  const { world, space, start } = survey;
  const { rooms } = space.terrain;
  const first = start && rooms.at(positionOf(world, start));
  if (!first || survey.effects('move').some((move) => survey.entityAt(move, 'target') === NOBODY)) return undefined;
  const open = new Set([first]);
  for (const room of open) {
    for (const portal of rooms.portalsOf(room)) {
      const size = sizeOf(portal.box);
      if (AXES.filter((axis) => size[axis] >= gap).length >= 2) for (const side of portal.rooms) open.add(side);
    }
  }
  return open;
}
