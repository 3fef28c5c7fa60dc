import { expandBox, intersects, type Box } from '../math/box.ts';
import { closestInPolygon, cornerAfter, type Polygon } from '../math/polygon.ts';
import { boundsOver, clipPrismByAll, middleOfPrism, prismWidth, type Prism } from '../math/prism.ts';
import { clamp } from '../math/scalar.ts';
import { UP, atHeight, flatDistance, mix, vec, type Vec } from '../math/vector.ts';
import { JOIN_GAP, spansOn } from './contact.ts';
import type { Room } from './room.ts';

/** One convex part of a room. A straight line between two points of a cell meets no wall. */
export interface Cell extends Prism {
  readonly room: Room;
  /** Its portals, also those to other cells of its own room. */
  readonly portals: readonly Portal[];
}

/** A convex polygon, or a segment, that is extruded upwards. It may have no height. */
export interface Aperture {
  readonly corners: Polygon;
  readonly bounds: Box;
}

/**
 * Where two cells are joined. If they touch, it is flat: an upright rectangle with two `corners`, or a level polygon.
 * Otherwise it is their overlap.
 */
export interface Portal extends Aperture {
  readonly cells: readonly [Cell, Cell];
  /** The rooms of the cells. They are the same for a portal inside a concave room. */
  readonly rooms: readonly [Room, Room];
  /** Points from the first cell into the second. Undefined if they overlap. */
  readonly normal: Vec | undefined;
  readonly centre: Vec;
}

export function closestInAperture({ corners, bounds }: Aperture, point: Vec): Vec {
  return atHeight(closestInPolygon(corners, point), clamp(point.y, bounds.min.y, bounds.max.y));
}

/** The portals that join two cells. There is rarely more than one. */
export function portalsBetween(first: Cell, second: Cell): Portal[] {
  const bottom = Math.max(first.bounds.min.y, second.bounds.min.y);
  const top = Math.min(first.bounds.max.y, second.bounds.max.y);
  if (top - bottom < -JOIN_GAP) return [];
  const portal = (corners: Polygon, normal: Vec | undefined, low = bottom, high = top): Portal => {
    const bounds = boundsOver(corners, low, high);
    const centre = middleOfPrism({ corners, bounds });
    return { cells: [first, second], rooms: [first.room, second.room], corners, bounds, normal, centre };
  };
  const isStacked = top - bottom <= JOIN_GAP;
  const near = expandBox(second.bounds, JOIN_GAP);
  const touching = (isStacked ? [] : first.sides).flatMap((side, index) => {
    const [start, end] = [first.corners[index], cornerAfter(first.corners, index)];
    if (!intersects(boundsOver([start, end], bottom, top), near)) return [];
    const pointAt = (metres: number): Vec => mix(start, end, metres / flatDistance(start, end));
    return spansOn(start, end, second)
      .filter(({ kind }) => kind === 'touches')
      .map(({ from, to }) => portal([pointAt(from), pointAt(to)], vec(side.x, 0, side.z)));
  });
  if (touching.length > 0) return touching;

  const overlap = clipPrismByAll(first, second.sides);
  if (!overlap || prismWidth(overlap) < JOIN_GAP / 2) return [];
  if (!isStacked) return [portal(overlap.corners, undefined)];
  const isBelow = first.bounds.min.y < second.bounds.min.y;
  return [portal(overlap.corners, isBelow ? UP : vec(0, -1, 0), bottom, bottom)];
}

/** The three dimensions of a portal: its longest and its shortest span seen from above, and its height. */
export function portalSize({ corners, bounds }: Portal): { length: number; width: number; height: number } {
  const height = bounds.max.y - bounds.min.y;
  if (corners.length === 2) return { length: flatDistance(corners[0], corners[1]), width: 0, height };
  const spans = corners.map((corner, index) => {
    const next = cornerAfter(corners, index);
    const across = ({ x, z }: Vec): number =>
      (next.z - corner.z) * (x - corner.x) - (next.x - corner.x) * (z - corner.z);
    return Math.max(...corners.map(across)) / flatDistance(corner, next);
  });
  return { length: Math.max(...spans), width: Math.min(...spans), height };
}
