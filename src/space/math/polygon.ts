// Polygons on the horizontal plane. Only the x and z of their corners are read.
import earcut from 'earcut';
import type { Box } from './box.ts';
import { clamp, cos, sin } from './scalar.ts';
import { add, addScaled, dot, flatDistance, mix, normalise, scale, vec, type Vec } from './vector.ts';

/** The corners of a simple polygon, at y = 0. They run anticlockwise, seen from above. */
export type Polygon = readonly Vec[];

/** A corner within this many metres of the line between its neighbours is no corner. */
const STRAIGHT = 1e-5;

export const cornerAfter = (corners: Polygon, index: number): Vec => corners[(index + 1) % corners.length];

/** Twice the area of a triangle. It is positive if the corners run anticlockwise, seen from above. */
export const turnOf = (a: Vec, b: Vec, c: Vec): number => (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);

/** The area in m². It is negative if the corners run clockwise. */
export function polygonArea(corners: Polygon): number {
  let twice = 0;
  for (let index = 2; index < corners.length; index++) twice += turnOf(corners[0], corners[index - 1], corners[index]);
  return twice / 2;
}

export const perimeterOf = (corners: Polygon): number =>
  corners.reduce((sum, corner, index) => sum + flatDistance(corner, cornerAfter(corners, index)), 0);

/** The footprint of a box. */
export function rectangleOf({ min, max }: Box): Polygon {
  return [vec(min.x, 0, max.z), vec(max.x, 0, max.z), vec(max.x, 0, min.z), vec(min.x, 0, min.z)];
}

/** A regular polygon with its corners on a circle. The first lies to -z of the centre. */
export function regularPolygon({ x, z }: Vec, radius: number, sides: number): Polygon {
  return Array.from({ length: sides }, (_, side) => {
    const angle = (360 * side) / sides;
    return vec(x - radius * sin(angle), 0, z - radius * cos(angle));
  });
}

/** Moves every edge outwards, and keeps one corner for each. The mitre of a very sharp corner is cut short. */
export function offsetPolygon(corners: Polygon, by: number): Polygon {
  const normals = corners.map((from, index) => {
    const to = cornerAfter(corners, index);
    return normalise(vec(from.z - to.z, 0, to.x - from.x));
  });
  return corners.map((corner, index) =>
    addScaled(corner, mitreOf(normals[(index || corners.length) - 1], normals[index]), by),
  );
}

/** The way that a corner moves when the edges on both sides of it move a metre along their normals. */
export const mitreOf = (a: Vec, b: Vec): Vec => scale(add(a, b), 1 / Math.max(0.05, 1 + dot(a, b)));

/** The point of a segment that is nearest to a given point, seen from above. */
export function closestOnSegment(from: Vec, to: Vec, { x, z }: Vec): Vec {
  const [acrossX, acrossZ] = [to.x - from.x, to.z - from.z];
  const fraction = ((x - from.x) * acrossX + (z - from.z) * acrossZ) / (acrossX * acrossX + acrossZ * acrossZ);
  return mix(from, to, clamp(fraction || 0, 0, 1));
}

/** Whether a point lies in a polygon, convex or not, by the even-odd rule. */
export function polygonContains(corners: Polygon, { x, z }: Vec): boolean {
  let inside = false;
  for (let index = 0; index < corners.length; index++) {
    const [a, b] = [corners[index], cornerAfter(corners, index)];
    if (a.z > z !== b.z > z && x < a.x + ((z - a.z) * (b.x - a.x)) / (b.z - a.z)) inside = !inside;
  }
  return inside;
}

/** The point of a polygon, or of a segment given as two corners, that is nearest to a given point. */
export function closestInPolygon(corners: Polygon, point: Vec): Vec {
  if (polygonContains(corners, point)) return vec(point.x, 0, point.z);
  let nearest = corners[0];
  for (let index = 0; index < corners.length; index++) {
    const candidate = closestOnSegment(corners[index], cornerAfter(corners, index), point);
    if (flatDistance(candidate, point) < flatDistance(nearest, point)) nearest = candidate;
  }
  return nearest;
}

function segmentsMeet(a: Vec, b: Vec, c: Vec, d: Vec, gap: number): boolean {
  if (turnOf(a, b, c) * turnOf(a, b, d) < 0 && turnOf(c, d, a) * turnOf(c, d, b) < 0) return true;
  const touches = (from: Vec, to: Vec, point: Vec): boolean =>
    flatDistance(closestOnSegment(from, to, point), point) < gap;
  return touches(a, b, c) || touches(a, b, d) || touches(c, d, a) || touches(c, d, b);
}

/**
 * Finds two edges that cross, or come within `gap` metres of each other away from a corner that they share. An edge has
 * the index of its first corner.
 */
export function findCrossingEdges(corners: Polygon, gap: number): readonly [number, number] | undefined {
  const count = corners.length;
  const foldsBack = (a: Vec, b: Vec, c: Vec): boolean =>
    flatDistance(closestOnSegment(a, b, c), c) < gap || flatDistance(closestOnSegment(b, c, a), a) < gap;
  for (let first = 0; first < count; first++) {
    const [a, b] = [corners[first], cornerAfter(corners, first)];
    for (let second = first + 1; second < count; second++) {
      const [c, d] = [corners[second], cornerAfter(corners, second)];
      const meet =
        second === first + 1
          ? foldsBack(a, b, d)
          : first === 0 && second === count - 1
            ? foldsBack(c, a, b)
            : segmentsMeet(a, b, c, d, gap);
      if (meet) return [first, second];
    }
  }
  return undefined;
}

/** How far a corner stands out from the line between its neighbours. It is negative at a reflex corner. */
const bulgeOf = (before: Vec, corner: Vec, after: Vec): number =>
  turnOf(before, corner, after) / flatDistance(before, after);

/** Drops the corners that lie on a straight edge, and reverses a clockwise polygon. */
export function normalisePolygon(corners: Polygon): Polygon {
  const kept = [...corners];
  for (let index = kept.length - 1; index >= 0 && kept.length > 3; index--) {
    const before = kept[(index + kept.length - 1) % kept.length];
    if (Math.abs(bulgeOf(before, kept[index], cornerAfter(kept, index))) < STRAIGHT) kept.splice(index, 1);
  }
  return polygonArea(kept) < 0 ? kept.toReversed() : kept;
}

export const isConvex = (corners: Polygon): boolean =>
  corners.every(
    (corner, index) => bulgeOf(corner, cornerAfter(corners, index), cornerAfter(corners, index + 1)) > -STRAIGHT,
  );

/**
 * Splits a polygon into convex parts (Hertel-Mehlhorn): it is triangulated, and then each diagonal that is not needed
 * is removed, longest first.
 */
export function convexPartsOf(corners: Polygon): Polygon[] {
  if (isConvex(corners)) return [corners];
  const cornersOf = (part: readonly number[]): Polygon => part.map((index) => corners[index]);
  const triangles = earcut(corners.flatMap(({ x, z }) => [x, z]));
  const parts = new Set<number[]>();
  const partByEdge = new Map<number, number[]>();
  const edgeKey = (from: number, to: number): number => from * corners.length + to;
  const register = (part: number[]): void => {
    parts.add(part);
    part.forEach((from, index) => partByEdge.set(edgeKey(from, part[(index + 1) % part.length]), part));
  };
  for (let at = 0; at < triangles.length; at += 3) {
    const triangle = triangles.slice(at, at + 3);
    register(polygonArea(cornersOf(triangle)) < 0 ? triangle.toReversed() : triangle);
  }

  // Lengths are compared in whole millimetres, so that rounding does not change the parts of a turned polygon.
  const lengthOf = ([from, to]: readonly number[]): number =>
    Math.round(1000 * flatDistance(corners[from], corners[to]));
  const diagonals = [...partByEdge.keys()]
    .map((key) => [Math.floor(key / corners.length), key % corners.length])
    .filter(([from, to]) => from < to && partByEdge.has(edgeKey(to, from)))
    .toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const startingAt = (part: number[], first: number): number[] => [
    ...part.slice(part.indexOf(first)),
    ...part.slice(0, part.indexOf(first)),
  ];
  for (const [from, to] of diagonals) {
    const [left, right] = [partByEdge.get(edgeKey(from, to)), partByEdge.get(edgeKey(to, from))];
    if (!left || !right) continue;
    const merged = [...startingAt(left, to), ...startingAt(right, from).slice(1, -1)];
    if (!isConvex(cornersOf(merged))) continue;
    parts.delete(left);
    parts.delete(right);
    register(merged);
  }
  return [...parts].map((part) => normalisePolygon(cornersOf(part))).filter((part) => polygonArea(part) > 0);
}
