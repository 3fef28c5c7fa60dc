import { EPSILON, boundsOf, expandBox, intersects, type Box } from './box.ts';
import { cornerAfter, rectangleOf, type Polygon } from './polygon.ts';
import { add, atHeight, flatDistance, mix, scale, vec, type Vec } from './vector.ts';

/** An upright half-space: the points with `x * point.x + z * point.z <= offset`. (x, z) is its outward unit normal. */
export interface Side {
  readonly x: number;
  readonly z: number;
  readonly offset: number;
}

/** An upright convex prism. Rooms, and the rock round them, are made of these. */
export interface Prism {
  readonly corners: Polygon;
  /** Side i runs from corner i to the next. Clipping keeps each plane as it is, so errors do not accumulate. */
  readonly sides: readonly Side[];
  /** Its `min.y` and `max.y` are the prism's bottom and top. */
  readonly bounds: Box;
}

/** How far a point lies outside a side, in metres. It is negative inside. */
export const distanceBeyond = ({ x, z, offset }: Side, point: Vec): number => x * point.x + z * point.z - offset;

export const oppositeSide = ({ x, z, offset }: Side): Side => ({ x: 0 - x, z: 0 - z, offset: -offset });

/** The side along an edge of an anticlockwise polygon. */
export function sideAlong(from: Vec, to: Vec): Side {
  const length = flatDistance(from, to);
  const [x, z] = [(from.z - to.z) / length, (to.x - from.x) / length];
  return { x, z, offset: x * from.x + z * from.z };
}

export function boundsOver(corners: Polygon, bottom: number, top: number): Box {
  const { min, max } = boundsOf(corners);
  return { min: atHeight(min, bottom), max: atHeight(max, top) };
}

/** @param corners A convex polygon. */
export function prismOver(corners: Polygon, bottom: number, top: number): Prism {
  const sides = corners.map((corner, index) => sideAlong(corner, cornerAfter(corners, index)));
  return { corners, sides, bounds: boundsOver(corners, bottom, top) };
}

export const prismOfBox = (box: Box): Prism => prismOver(rectangleOf(box), box.min.y, box.max.y);

export function withHeights({ corners, sides, bounds: { min, max } }: Prism, bottom: number, top: number): Prism {
  return { corners, sides, bounds: { min: atHeight(min, bottom), max: atHeight(max, top) } };
}

/** The mean of a prism's corners, which always lies inside it. */
export function middleOfPrism({ corners, bounds }: Pick<Prism, 'corners' | 'bounds'>): Vec {
  return atHeight(scale(corners.reduce(add), 1 / corners.length), (bounds.min.y + bounds.max.y) / 2);
}

export function prismContains({ sides, bounds }: Prism, { x, y, z }: Vec, margin = EPSILON): boolean {
  if (y < bounds.min.y - margin || y > bounds.max.y + margin) return false;
  for (let index = 0; index < sides.length; index++) {
    const side = sides[index];
    if (side.x * x + side.z * z - side.offset > margin) return false;
  }
  return true;
}

/** Where a line enters and leaves a prism's plan, in multiples of `direction` from `through`. */
export function intervalInPlan({ sides }: Prism, through: Vec, direction: Vec): [number, number] | undefined {
  let [from, to] = [-Infinity, Infinity];
  for (const side of sides) {
    const [speed, beyond] = [side.x * direction.x + side.z * direction.z, distanceBeyond(side, through)];
    if (speed > 1e-9) to = Math.min(to, -beyond / speed);
    else if (speed < -1e-9) from = Math.max(from, -beyond / speed);
    else if (beyond > EPSILON) return undefined;
  }
  return to > from ? [from, to] : undefined;
}

/** The smallest horizontal distance across a prism. */
export function prismWidth({ corners, sides }: Prism): number {
  let narrowest = Infinity;
  for (const side of sides) {
    let deepest = 0;
    for (const corner of corners) deepest = Math.max(deepest, -distanceBeyond(side, corner));
    narrowest = Math.min(narrowest, deepest);
  }
  return narrowest;
}

/** Whether some side has all the corners more than `gap` metres outside it. */
function isSeparating(sides: readonly Side[], corners: Polygon, gap: number): boolean {
  return sides.some((side) => corners.every((corner) => distanceBeyond(side, corner) > gap));
}

/** Whether two prisms overlap by more than `depth` metres, seen from above (a separating-axis test). */
export function plansOverlap(a: Prism, b: Prism, depth = EPSILON): boolean {
  const [{ min, max }, other] = [a.bounds, b.bounds];
  if (min.x > other.max.x - depth || max.x < other.min.x + depth) return false;
  if (min.z > other.max.z - depth || max.z < other.min.z + depth) return false;
  return !isSeparating(a.sides, b.corners, -depth) && !isSeparating(b.sides, a.corners, -depth);
}

/** Whether a prism touches or overlaps a box. */
export function prismMeetsBox({ sides, bounds }: Prism, box: Box): boolean {
  if (!intersects(bounds, box)) return false;
  const { min, max } = box;
  for (const { x, z, offset } of sides) {
    // A zero component is skipped, because the box may be infinite.
    const nearest = (x === 0 ? 0 : x * (x > 0 ? min.x : max.x)) + (z === 0 ? 0 : z * (z > 0 ? min.z : max.z));
    if (nearest - offset > EPSILON) return false;
  }
  return true;
}

/** The part of a prism inside a side (Sutherland-Hodgman), or undefined if none is. */
export function clipPrism(prism: Prism, side: Side): Prism | undefined {
  const distances = prism.corners.map((corner) => distanceBeyond(side, corner));
  if (distances.every((each) => each > -EPSILON)) return undefined;
  if (distances.every((each) => each < EPSILON)) return prism;
  const corners: Vec[] = [];
  const sides: Side[] = [];
  prism.corners.forEach((corner, index) => {
    const [here, next] = [distances[index], distances[(index + 1) % distances.length]];
    if (here <= -EPSILON || (here < EPSILON && next <= -EPSILON)) {
      corners.push(corner);
      sides.push(prism.sides[index]);
    } else if (here < EPSILON && distances[(index || distances.length) - 1] <= -EPSILON) {
      corners.push(corner);
      sides.push(side);
    }
    if ((here <= -EPSILON && next >= EPSILON) || (here >= EPSILON && next <= -EPSILON)) {
      const cut = mix(corner, cornerAfter(prism.corners, index), here / (here - next));
      // Projecting onto the side makes an axis-aligned cut exact.
      const error = distanceBeyond(side, cut);
      corners.push(vec(cut.x - side.x * error, 0, cut.z - side.z * error));
      sides.push(here < 0 ? side : prism.sides[index]);
    }
  });
  if (corners.length < 3) return undefined;
  return { corners, sides, bounds: boundsOver(corners, prism.bounds.min.y, prism.bounds.max.y) };
}

/** The part of a prism inside all the sides, or undefined if none is. */
export function clipPrismByAll(prism: Prism, sides: readonly Side[]): Prism | undefined {
  let inside: Prism | undefined = prism;
  for (const side of sides) inside &&= clipPrism(inside, side);
  return inside;
}

/**
 * Moves every face of a prism outwards. A sharp corner is cut off at twice that distance. A negative distance shrinks
 * the prism, and may leave nothing.
 */
export function offsetPrism({ sides, bounds }: Prism, by: number): Prism | undefined {
  if (bounds.max.y - bounds.min.y <= -2 * by) return undefined;
  const around = prismOver(rectangleOf(expandBox(bounds, 2 * Math.abs(by))), bounds.min.y - by, bounds.max.y + by);
  return clipPrismByAll(
    around,
    sides.map(({ x, z, offset }) => ({ x, z, offset: offset + by })),
  );
}

export const expandPrism = (prism: Prism, by: number): Prism => offsetPrism(prism, by) ?? prism;
