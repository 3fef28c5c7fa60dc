import { centreOf, sizeOf } from '../../space/math/box.ts';
import {
  UP,
  addScaled,
  atHeight,
  cross,
  dot,
  normalise,
  raise,
  scale,
  subtract,
  vec,
  type Vec,
} from '../../space/math/vector.ts';
import { JOIN_GAP } from '../../space/terrain/contact.ts';
import { wallsOf } from '../../space/terrain/faces.ts';
import { isOpening } from '../../space/terrain/opening.ts';
import type { Portal } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';

/** A rectangle in a room's wall or ceiling that leads out of doors. */
export interface SkyOpening {
  /** Its lower left corner, seen from the room, and its two edges from there. */
  readonly corner: Vec;
  readonly across: Vec;
  readonly up: Vec;
  readonly inward: Vec;
}

const DOWN = vec(0, -1, 0);

/** The smallest rectangle along a portal's first edge that holds it, at the height of a ceiling. */
function hatchOver({ corners }: Portal, height: number): SkyOpening {
  const right = normalise(subtract(corners[1], corners[0]));
  const ahead = cross(DOWN, right);
  const [[left, width], [near, depth]] = [right, ahead].map((axis) => {
    const offsets = corners.map((corner) => dot(corner, axis));
    return [Math.min(...offsets), Math.max(...offsets) - Math.min(...offsets)];
  });
  const corner = atHeight(addScaled(scale(right, left), ahead, near), height);
  return { corner, across: scale(right, width), up: scale(ahead, depth), inward: DOWN };
}

export function skyOpeningsOf(rooms: Rooms, room: Room): SkyOpening[] {
  const leadsOut = (point: Vec): boolean => {
    const beyond = rooms.at(point);
    if (!beyond || beyond.sky) return beyond !== undefined;
    const meetsSky = rooms.portalsOf(beyond).some((portal) => portal.rooms.some(({ sky }) => sky));
    return meetsSky && isOpening(rooms, beyond);
  };
  const windows = wallsOf(rooms, room).flatMap(({ origin, right, normal, openings }) => {
    const pointAt = ({ x, y }: Vec): Vec => raise(addScaled(origin, right, x), y);
    return openings
      .filter((rect) => leadsOut(addScaled(pointAt(centreOf(rect)), normal, -0.01)))
      .map((rect) => ({
        corner: pointAt(rect.min),
        across: scale(right, sizeOf(rect).x),
        up: scale(UP, sizeOf(rect).y),
        inward: normal,
      }));
  });
  const ceiling = room.bounds.max.y;
  const hatches = rooms
    .portalsOf(room)
    .filter(({ corners, bounds }) => corners.length > 2 && bounds.max.y > ceiling - JOIN_GAP)
    .filter(({ centre }) => leadsOut(atHeight(centre, ceiling + 0.01)))
    .map((portal) => hatchOver(portal, ceiling));
  return [...windows, ...hatches];
}
