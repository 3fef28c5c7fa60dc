import { Door } from '../../game/movers/properties.ts';
import { centreOf } from '../../space/math/box.ts';
import { cornerAfter } from '../../space/math/polygon.ts';
import { sideAlong } from '../../space/math/prism.ts';
import { addScaled, atHeight, mix, vec } from '../../space/math/vector.ts';
import { MAX_WALL_THICKNESS, isBuilding } from '../../space/terrain/buildings.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';
import { definitionOfDoorway, missedJoins } from './missed-joins.ts';

/** The step in metres by which the rest of a wall is measured. */
const STEP = 0.02;
/** An opening that is this many metres high is meant to be walked through. */
const DOOR_HEIGHT = 1.8;

/** The first room straight out from the middle of one side of an opening, and the metres of wall before it. */
function roomBeyond(rooms: Rooms, opening: Room, edge: number): { room: Room; gap: number } | undefined {
  const [from, to] = [opening.outline[edge], cornerAfter(opening.outline, edge)];
  const { x, z } = sideAlong(from, to);
  const middle = atHeight(mix(from, to, 0.5), centreOf(opening.bounds).y);
  for (let gap = 0; gap <= MAX_WALL_THICKNESS; gap += STEP) {
    const room = rooms.at(addScaled(middle, vec(x, 0, z), gap + STEP / 2));
    if (room) return { room, gap };
  }
  return undefined;
}

/** Warns of a doorway or a window that ends inside a building's outer wall. */
export function blindOpenings(analysis: LevelAnalysis): LintWarning[] {
  const { mission, space, world } = analysis;
  const { rooms } = space.terrain;
  if (!rooms.all.some(isBuilding)) return [];
  const withDoors = new Set(world.all(Door).map((door) => space.roomOf(door)));
  const reported = new Set(missedJoins(analysis).map(({ at }) => at));
  return rooms.all.flatMap((opening) => {
    if (opening.name || opening.sky || opening.exterior || opening.outline.length !== 4) return [];
    const [joined, other] = new Set(
      rooms.portalsOf(opening).flatMap((portal) => portal.rooms.filter((room) => room !== opening)),
    );
    if (!joined || other || !(joined.exterior || joined.sky)) return [];
    const sides = opening.outline.map((_, edge) => roomBeyond(rooms, opening, edge));
    const blind = sides.find((side, edge) => {
      const opposite = sides[(edge + 2) % 4];
      if (!side || side.room === joined || opposite?.room !== joined || opposite.gap > 0) return false;
      const [inside, outside] = joined.sky ? [side.room, joined] : [joined, side.room];
      if (!inside.exterior || !outside.sky || side.gap > inside.exterior.thickness) return false;
      const isWalkedThrough = withDoors.has(opening) || opening.bounds.max.y - opening.bounds.min.y >= DOOR_HEIGHT;
      // A low recess that leaves half of the wall is a niche.
      return isWalkedThrough || side.gap < inside.exterior.thickness / 2;
    });
    const at = blind && definitionOfDoorway(mission, opening);
    if (!blind || !at || reported.has(at)) return [];
    const [own, building, missed] = [opening, joined.sky ? blind.room : joined, blind.room].map(({ id }) =>
      JSON.stringify(id),
    );
    const metres = Math.ceil((blind.gap + STEP) * 20) / 20;
    const message = `The room ${own} ends inside the outer wall of ${building}, so it leads nowhere. Make it reach ${metres} m further towards ${missed}, or make the wall's "thickness" less.`;
    return { at, message };
  });
}
