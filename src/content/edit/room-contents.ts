import { centreOf } from '../../space/math/box.ts';
import { atHeight, raise, type Vec } from '../../space/math/vector.ts';
import { extrusionContains, type Room } from '../../space/terrain/room.ts';
import { isSameItem, type EditorModel, type LevelItem } from './editor-model.ts';

/** An item counts as inside a room if it is within this many metres of it, as one that hangs on a wall is. */
const MARGIN = 0.05;

/**
 * The level's own items that lie in the rooms of a selection: smaller rooms, solids, entities and placements. A doorway
 * that leads out of a room is not in it.
 */
export function itemsInRooms(model: EditorModel, selection: readonly LevelItem[]): LevelItem[] {
  const { rooms } = model.mission.terrain;
  const outer = selection.flatMap((item) => model.contentsOf(item)).flatMap((item) => model.roomOf(item) ?? []);
  if (outer.length === 0) return [];
  const encloses = (around: Room, room: Room): boolean =>
    room.volume < around.volume &&
    room.outline.every((corner) => extrusionContains(around, atHeight(corner, centreOf(room.bounds).y), MARGIN));
  const carried = new Set([...outer, ...rooms.all.filter((room) => outer.some((around) => encloses(around, room)))]);
  const holds = (point: Vec): boolean => {
    const room = rooms.at(point);
    return room ? carried.has(room) : outer.some((around) => extrusionContains(around, point, MARGIN));
  };
  const isInside = (item: LevelItem): boolean => {
    const own = model.contentsOf(item).flatMap((part) => model.roomOf(part) ?? []);
    if (own.length > 0) return own.every((room) => carried.has(room));
    const bounds = model.boundsOf(item);
    if (!bounds) return false;
    // A solid may be sunk into the floor, with only its top in the room.
    const middle = centreOf(bounds);
    return holds(rooms.at(middle) ? middle : raise(middle, bounds.max.y - middle.y)) || holds(middle);
  };
  return ['rooms', 'solids', 'entities', 'places']
    .flatMap((set) => model.all(set))
    .filter((item) => model.owns(item) && !selection.some((each) => isSameItem(each, item)) && isInside(item));
}
