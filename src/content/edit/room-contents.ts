import { centreOf, containsPoint, expandBox, intersects, type Box } from '../../space/math/box.ts';
import { closestInPolygon } from '../../space/math/polygon.ts';
import { atHeight, flatDistance, raise, type Vec } from '../../space/math/vector.ts';
import { MAX_WALL_THICKNESS, envelopeOf, isBuilding } from '../../space/terrain/buildings.ts';
import type { Extrusion, Room } from '../../space/terrain/room.ts';
import { isSameItem, type EditorModel, type LevelItem } from './editor-model.ts';

/** An item counts as inside a room if it is within this many metres of it, as one that hangs on a wall is. */
const MARGIN = 0.05;

/** It tests the outline, because the parts of a sky room leave out the buildings that stand in it. */
function liesIn({ outline, bounds }: Extrusion, point: Vec): boolean {
  const isLevel = point.y >= bounds.min.y - MARGIN && point.y <= bounds.max.y + MARGIN;
  return isLevel && flatDistance(closestInPolygon(outline, point), point) <= MARGIN;
}

/** Whether a box is no wider than a room. The land or the sea that a room stands in is not part of its contents. */
function fitsIn({ bounds }: Room, { min, max }: Box): boolean {
  const around = expandBox(bounds, MAX_WALL_THICKNESS);
  return [min, max].every((corner) => containsPoint(around, atHeight(corner, bounds.min.y)));
}

/** A building also encloses the doorways and windows in its outer wall. */
function encloses(around: Room, room: Room): boolean {
  const middle = centreOf(room.bounds);
  if (room.volume >= around.volume || !intersects(expandBox(around.bounds, MAX_WALL_THICKNESS), room.bounds))
    return false;
  if (isBuilding(around) && !room.exterior && liesIn(envelopeOf(around), middle)) return true;
  return room.outline.every((corner) => liesIn(around, atHeight(corner, middle.y)));
}

/**
 * The level's own items that lie in the rooms of a selection: smaller rooms, solids, entities and placements. A doorway
 * that leads out of a room is not in it, unless the room is a building.
 */
export function itemsInRooms(model: EditorModel, selection: readonly LevelItem[]): LevelItem[] {
  const { rooms } = model.mission.terrain;
  const outer = selection.flatMap((item) => model.contentsOf(item)).flatMap((item) => model.roomOf(item) ?? []);
  if (outer.length === 0) return [];
  const carried = new Set([...outer, ...rooms.all.filter((room) => outer.some((around) => encloses(around, room)))]);
  const holds = (point: Vec): boolean => {
    const room = rooms.at(point);
    return room ? carried.has(room) : outer.some((around) => liesIn(around, point));
  };
  const isInside = (item: LevelItem): boolean => {
    const own = model.contentsOf(item).flatMap((part) => model.roomOf(part) ?? []);
    if (own.length > 0) return own.every((room) => carried.has(room));
    const bounds = model.boundsOf(item);
    if (!bounds || !outer.some((around) => fitsIn(around, bounds))) return false;
    // A solid may be sunk into the floor, with only its top in the room.
    const middle = centreOf(bounds);
    return holds(rooms.at(middle) ? middle : raise(middle, bounds.max.y - middle.y)) || holds(middle);
  };
  return ['rooms', 'solids', 'entities', 'places']
    .flatMap((set) => model.all(set))
    .filter((item) => model.owns(item) && !selection.some((each) => isSameItem(each, item)) && isInside(item));
}
