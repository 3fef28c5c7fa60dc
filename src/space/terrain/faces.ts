// The visible surfaces of a room: its walls, floor and ceiling, less the openings.
import { boundsOf, expandBox, intersects, type Box } from '../math/box.ts';
import { carveAll, largestBoxFirst } from '../math/carve-boxes.ts';
import { cornerAfter, polygonArea } from '../math/polygon.ts';
import { boundsOver, sideAlong, withHeights, type Prism } from '../math/prism.ts';
import { UP, addScaled, atHeight, flatDistance, raise, vec, type Vec } from '../math/vector.ts';
import { JOIN_GAP, spansOn, type EdgeSpan } from './contact.ts';
import type { Room } from './room.ts';
import type { Rooms } from './rooms.ts';

/** A convex piece of floor, wall or ceiling. A piece of wall is a rectangle. */
export interface Face {
  readonly room: Room;
  /** They run anticlockwise, seen from the room. */
  readonly corners: readonly Vec[];
  /** Points into the room. */
  readonly normal: Vec;
  readonly bounds: Box;
  readonly area: number;
}

/**
 * One edge of a room's outline, from floor to ceiling. Its rectangles are boxes whose x runs along `right` and whose y
 * runs up, both from `origin`.
 */
export interface Wall {
  /** Its lower left corner, seen from the room. */
  readonly origin: Vec;
  readonly right: Vec;
  /** Points into the room. */
  readonly normal: Vec;
  readonly width: number;
  readonly height: number;
  /** The rectangles that lead to another room. A concave room gives one for each of its parts. */
  readonly openings: readonly Box[];
  /** The rectangles where the surface belongs to a smaller room. */
  readonly ceded: readonly Box[];
}

/** A rectangle on a wall. It has depth, so that the functions for boxes can carve it. */
export const wallRect = (left: number, bottom: number, right: number, top: number): Box => ({
  min: vec(left, bottom, -1),
  max: vec(right, top, 1),
});

export type WallFrame = Omit<Wall, 'openings' | 'ceded'>;

/** The wall between two corners, as seen with the first on the left. */
export function wallAlong(left: Vec, right: Vec, bottom: number, top: number): WallFrame {
  const { x, z } = sideAlong(right, left);
  return {
    origin: atHeight(left, bottom),
    right: vec(0 - z, 0, x),
    normal: vec(0 - x, 0, 0 - z),
    width: flatDistance(left, right),
    height: top - bottom,
  };
}

/** The rectangles of a wall that a prism meets. */
export function rectsOnWall(wall: WallFrame, prism: Prism): { rect: Box; kind: EdgeSpan['kind'] }[] {
  const { origin, right, width, height } = wall;
  const [bottom, top] = [Math.max(0, prism.bounds.min.y - origin.y), Math.min(height, prism.bounds.max.y - origin.y)];
  if (top - bottom <= JOIN_GAP) return [];
  // An anticlockwise edge runs from right to left.
  return spansOn(addScaled(origin, right, width), origin, prism).map(({ from, to, kind }) => ({
    rect: wallRect(Math.max(0, width - to), bottom, Math.min(width, width - from), top),
    kind,
  }));
}

/** The room's walls, in the order of its outline. Where two rooms share a surface, it belongs to the smaller. */
export function wallsOf(rooms: Rooms, room: Room): Wall[] {
  const { outline, bounds } = room;
  const others = rooms.cellsNear(expandBox(bounds, JOIN_GAP)).filter((cell) => cell.room !== room);
  return outline.map((start, index) => {
    const end = cornerAfter(outline, index);
    const frame = wallAlong(end, start, bounds.min.y, bounds.max.y);
    const near = expandBox(boundsOver([start, end], bounds.min.y, bounds.max.y), JOIN_GAP);
    const [openings, ceded]: Box[][] = [[], []];
    for (const cell of others) {
      for (const { rect, kind } of intersects(near, cell.bounds) ? rectsOnWall(frame, cell) : []) {
        if (kind !== 'flush') openings.push(rect);
        else if (rooms.isSmaller(cell.room, room)) ceded.push(rect);
      }
    }
    return { ...frame, openings, ceded };
  });
}

/** The convex pieces of a room's floor or ceiling, as prisms with no height. */
export function levelPiecesOf(rooms: Rooms, room: Room, end: 'floor' | 'ceiling'): Prism[] {
  const [side, inward] = end === 'floor' ? (['min', 1] as const) : (['max', -1] as const);
  const level = room.bounds[side].y;
  return room.parts.flatMap((part) => {
    // A sky room also has parts above and below the buildings in it.
    if (part.bounds[side].y !== level) return [];
    const plane = withHeights(part, level, level);
    const holes = rooms
      .cellsNear(expandBox(plane.bounds, JOIN_GAP))
      .filter((cell) => {
        const beyond = (level - cell.bounds[side].y) * inward;
        return cell.room !== room && (beyond > JOIN_GAP || rooms.isSmaller(cell.room, room));
      })
      .map((cell) => withHeights(cell, level - 1, level + 1));
    return rooms.carve(room, plane, holes);
  });
}

export function facesOf(rooms: Rooms, room: Room): Face[] {
  const face = (corners: readonly Vec[], normal: Vec, area: number): Face => ({
    room,
    corners,
    normal,
    bounds: boundsOf(corners),
    area,
  });
  const level = (end: 'floor' | 'ceiling'): Face[] =>
    levelPiecesOf(rooms, room, end).map(({ corners, bounds }) => {
      const lifted = corners.map((corner) => atHeight(corner, bounds.min.y));
      const area = polygonArea(corners);
      return end === 'floor' ? face(lifted, UP, area) : face(lifted.toReversed(), vec(0, -1, 0), area);
    });
  const upright = wallsOf(rooms, room).flatMap(({ origin, right, normal, width, height, openings, ceded }) => {
    const order = rooms.isCrowded(room) ? largestBoxFirst : undefined;
    return carveAll(wallRect(0, 0, width, height), [...openings, ...ceded], order)
      .filter(({ min, max }) => Math.min(max.x - min.x, max.y - min.y) > JOIN_GAP / 10)
      .map(({ min, max }) => {
        const at = (x: number, y: number): Vec => raise(addScaled(origin, right, x), y);
        const corners = [at(min.x, min.y), at(max.x, min.y), at(max.x, max.y), at(min.x, max.y)];
        return face(corners, normal, (max.x - min.x) * (max.y - min.y));
      });
  });
  return [...level('floor'), ...level('ceiling'), ...upright];
}
