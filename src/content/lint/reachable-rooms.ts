import { NOBODY } from '../../ecs/index.ts';
import { positionOf } from '../../space/placement.ts';
import { JOIN_GAP } from '../../space/terrain/contact.ts';
import { portalSize } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { LevelAnalysis } from './level-analysis.ts';

/**
 * Flood-fills from the start through openings of at least `gap` metres each way. It ignores height, since the player
 * can climb, swim, stack crates and shoot ropes. Undefined if the level has no start, or an effect may move the player.
 */
export function reachableRooms(analysis: LevelAnalysis, gap: number): ReadonlySet<Room> | undefined {
  const { world, space, start } = analysis;
  const { rooms } = space.terrain;
  const first = start && rooms.at(positionOf(world, start));
  if (!first || analysis.effects('move').some((move) => analysis.entityAt(move, 'target') === NOBODY)) return undefined;
  const open = new Set([first]);
  for (const room of open) {
    for (const portal of rooms.portalsOf(room)) {
      if (Object.values(portalSize(portal)).filter((metres) => metres >= gap - JOIN_GAP).length >= 2)
        for (const side of portal.rooms) open.add(side);
    }
  }
  return open;
}
