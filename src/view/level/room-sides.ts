import { EPSILON, expandBox, intersectionOf, intersects, sizeOf, type Box } from '../../space/math/box.ts';
import { UP, atHeight, dot, vec, type Vec } from '../../space/math/vector.ts';
import { carveAll } from '../../space/math/carve-boxes.ts';
import { facesOf, type Face } from '../../space/terrain/faces.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { boxToRect, rectToBox, surfaceFrame, type SurfaceFrame } from './surface-frame.ts';

/** One of a room's six sides, in a frame of its own. */
export interface RoomSide {
  readonly frame: SurfaceFrame;
  readonly width: number;
  readonly height: number;
  /** The rectangles where the side has no surface, or where the surface belongs to a smaller room. */
  readonly holes: readonly Box[];
  /** The holes that lead to another room, each as one rectangle. */
  readonly openings: readonly Box[];
}

interface Sides {
  readonly floor: RoomSide;
  /** The ceiling's x axis runs along the room's longer span. */
  readonly ceiling: RoomSide;
  readonly walls: readonly RoomSide[];
}

export function roomSidesOf(rooms: Rooms, room: Room): Sides {
  const { min, max } = room.bounds;
  const size = sizeOf(room.bounds);
  const faces = facesOf(rooms, room);
  const side = (origin: Vec, y: Vec, normal: Vec): RoomSide =>
    measureSide(rooms, room, faces, surfaceFrame(origin, y, normal));
  const down = vec(0, -1, 0);
  return {
    floor: side(vec(min.x, min.y, max.z), vec(0, 0, -1), UP),
    ceiling:
      size.x >= size.z
        ? side(vec(min.x, max.y, min.z), vec(0, 0, 1), down)
        : side(vec(max.x, max.y, min.z), vec(-1, 0, 0), down),
    walls: [
      side(min, UP, vec(0, 0, 1)),
      side(vec(max.x, min.y, min.z), UP, vec(-1, 0, 0)),
      side(vec(max.x, min.y, max.z), UP, vec(0, 0, -1)),
      side(vec(min.x, min.y, max.z), UP, vec(1, 0, 0)),
    ],
  };
}

function measureSide(rooms: Rooms, room: Room, faces: readonly Face[], frame: SurfaceFrame): RoomSide {
  const whole = boxToRect(frame, room.bounds);
  const own = faces.filter(({ normal }) => dot(normal, frame.z) > 0.5).map(({ bounds }) => boxToRect(frame, bounds));
  const behind = expandBox(rectToBox(frame, whole, -0.002, -0.004), -10 * EPSILON);
  const column = { min: atHeight(behind.min, -Infinity), max: behind.max };
  // No wall is built in the air above a neighbouring sky room that is lower.
  const skies = room.sky && frame.y.y > 0 ? rooms.intersecting(column).filter(({ sky }) => sky) : [];
  const beyond = [
    ...rooms
      .intersecting(behind)
      .filter((other) => !skies.includes(other))
      .map(({ bounds: box }) => box),
    ...skies
      .map(({ bounds }) => ({ min: bounds.min, max: atHeight(bounds.max, room.bounds.max.y) }))
      .filter((box) => box.min.y < box.max.y && intersects(box, behind)),
  ].map((box) => intersectionOf(whole, boxToRect(frame, box)));
  const holes = [...beyond, ...carveAll(whole, [...own, ...beyond])];
  return { frame, width: whole.max.x, height: whole.max.y, holes, openings: beyond };
}
