// Snaps corners and doorways to the walls of rooms, which need not lie on the grid.
import { Hull } from '../../space/collision/hull.ts';
import { EPSILON, centreOf, expandBox, sizeOf } from '../../space/math/box.ts';
import { closestOnSegment, cornerAfter } from '../../space/math/polygon.ts';
import { sideAlong } from '../../space/math/prism.ts';
import { clamp, wrapAngle } from '../../space/math/scalar.ts';
import {
  addScaled,
  atHeight,
  dot,
  flatDistance,
  normalise,
  raise,
  subtract,
  vec,
  yawOf,
  type Vec,
} from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { asRecord } from './edit.ts';
import type { EditorModel, LevelItem } from './editor-model.ts';
import { tidy, writtenShapeOf } from './written-shape.ts';

/** The distances in metres from a wall within which a corner and a doorway snap to it. */
const CORNER_REACH = 0.2;
const DOORWAY_REACH = 0.6;
/** A group's only room is an opening in a wall if it is no deeper than this many metres. */
const MAX_OPENING_DEPTH = 0.8;
/** Walls are sought this many metres above a point, so that those of the storey below are left out. */
const ABOVE_FLOOR = 0.7;

interface NearWall {
  readonly room: Room;
  readonly from: Vec;
  readonly to: Vec;
  readonly metres: number;
}

/** The walls within reach of a point, nearest first. */
function wallsNear({ mission }: EditorModel, point: Vec, reach: number): NearWall[] {
  const probe = raise(point, ABOVE_FLOOR);
  return mission.terrain.rooms
    .intersecting(expandBox({ min: probe, max: probe }, reach))
    .flatMap((room) =>
      room.outline.map((from, index) => {
        const to = cornerAfter(room.outline, index);
        return { room, from, to, metres: flatDistance(closestOnSegment(from, to, point), point) };
      }),
    )
    .filter(({ metres }) => metres <= reach)
    .toSorted((a, b) => a.metres - b.metres);
}

const isSlanted = ({ from, to }: NearWall): boolean =>
  Math.min(Math.abs(from.x - to.x), Math.abs(from.z - to.z)) > EPSILON;

export const snapToGrid = ({ x, y, z }: Vec, grid: number): Vec =>
  vec(Math.round(x / grid) * grid, y, Math.round(z / grid) * grid);

/**
 * Snaps a corner to a slanted wall that is near, or to either end of it, and otherwise to the grid.
 * @param except The room whose corner it is.
 */
export function snapCorner(model: EditorModel, point: Vec, grid: number, except?: LevelItem): Vec {
  const onGrid = snapToGrid(point, grid);
  const wall = wallsNear(model, point, CORNER_REACH).find((each) => isSlanted(each) && each.room.id !== except?.key);
  if (!wall) return onGrid;
  const end = [wall.from, wall.to].find((each) => flatDistance(each, point) <= CORNER_REACH);
  return atHeight(end ?? closestOnSegment(wall.from, wall.to, onGrid), point.y);
}

/** The size of a group's room, if the group is a doorway, a window or another opening in a wall. */
export function openingSizeOf(model: EditorModel, group: LevelItem): Vec | undefined {
  const rooms = group.set === 'groups' ? asRecord(asRecord(model.definitionOf(group)?.written).rooms) : {};
  const [shape, ...others] = Object.values(rooms).map(writtenShapeOf);
  if (shape?.form !== 'box' || shape.rotation || others.length > 0) return undefined;
  const size = sizeOf(shape.box);
  const isCentred = flatDistance(centreOf(shape.box), vec(0, 0, 0)) < EPSILON;
  return isCentred && size.z <= Math.min(MAX_OPENING_DEPTH, size.x, size.y) ? size : undefined;
}

export interface OpeningPose {
  readonly at: Vec;
  readonly yaw: number;
  /** The room whose wall it is in. */
  readonly room: Room;
}

/**
 * Sets an opening square into the nearest wall. In a curved wall it is sunk until both of its jambs reach the room.
 * @param yaw Of the two ways that it could face, it takes the nearer to this.
 */
export function snapOpening(
  model: EditorModel,
  size: Vec,
  point: Vec,
  grid: number,
  yaw: number,
): OpeningPose | undefined {
  const isOpening = ({ volume, bounds }: Room): boolean => volume / sizeOf(bounds).y <= 2 * size.x * MAX_OPENING_DEPTH;
  const wall = wallsNear(model, point, DOORWAY_REACH).find(({ room }) => !isOpening(room));
  if (!wall) return undefined;
  const { room, from, to } = wall;
  const [along, width, side] = [normalise(subtract(to, from)), flatDistance(from, to), sideAlong(from, to)];
  const outward = vec(side.x, 0, side.z);
  const wanted = dot(subtract(snapToGrid(point, grid), from), along);
  const middle = addScaled(from, along, width > size.x ? clamp(wanted, size.x / 2, width - size.x / 2) : width / 2);
  const depthAt = (across: number): number => {
    const jamb = atHeight(addScaled(middle, along, across), centreOf(room.bounds).y);
    const hits = room.parts.flatMap((part) => Hull.ofPrism(part).ray(jamb, addScaled(jamb, outward, -size.z)) ?? []);
    return hits.length > 0 ? size.z * Math.min(...hits.map(({ fraction }) => fraction)) : 0;
  };
  // An opening that was sunk into a building would stop short of the outside.
  const sunk = width > size.x || room.exterior ? 0 : Math.max(depthAt(-size.x / 2), depthAt(size.x / 2));
  const facing = yawOf(outward);
  return {
    at: atHeight(addScaled(middle, outward, size.z / 2 - sunk), Math.max(point.y, room.bounds.min.y)),
    yaw: tidy(wrapAngle(Math.abs(wrapAngle(facing - yaw)) <= 90 ? facing : facing + 180)),
    room,
  };
}
