import type { Vec } from '../math/vector.ts';
import { BOTTOM, BOUNDS_STRIDE, EAST, NORTH, SOUTH, TOP, WEST, type GridCell } from './grid-cell.ts';

/**
 * The margin in metres by which a ray may miss an item's bounds and still visit it. It far exceeds any rounding error.
 */
export const RAY_MARGIN = 0.001;

/** Receives each item whose bounds a segment passes through, roughly in order from its start. */
export interface RayVisitor<T> {
  /** The fraction of the segment that still matters. It may shrink as hits are found. */
  readonly maxFraction: number;
  visit(item: T): void;
}

/** The reciprocal of a component of a direction. It stays finite, so that it never causes 0 × ∞. */
export const safeInverse = (metres: number): number => 1 / (Math.abs(metres) < 1e-12 ? 1e-12 : metres);

/**
 * Visits the entries of a cell whose bounds the segment crosses (slab test), unless this search has already done so.
 */
export function visitCell<T>(
  { flatBounds, entries }: GridCell<T>,
  { x, y, z }: Vec,
  to: Vec,
  search: number,
  visitor: RayVisitor<T>,
): void {
  const perX = safeInverse(to.x - x);
  const perY = safeInverse(to.y - y);
  const perZ = safeInverse(to.z - z);
  for (let index = 0, at = 0; at < flatBounds.length; index++, at += BOUNDS_STRIDE) {
    let enter = 0;
    let leave = visitor.maxFraction;
    let low = (flatBounds[at + BOTTOM] - RAY_MARGIN - y) * perY;
    let high = (flatBounds[at + TOP] + RAY_MARGIN - y) * perY;
    if ((enter = clipEnter(enter, low, high)) > (leave = clipLeave(leave, low, high))) continue;
    low = (flatBounds[at + WEST] - RAY_MARGIN - x) * perX;
    high = (flatBounds[at + EAST] + RAY_MARGIN - x) * perX;
    if ((enter = clipEnter(enter, low, high)) > (leave = clipLeave(leave, low, high))) continue;
    low = (flatBounds[at + NORTH] - RAY_MARGIN - z) * perZ;
    high = (flatBounds[at + SOUTH] + RAY_MARGIN - z) * perZ;
    if (clipEnter(enter, low, high) > clipLeave(leave, low, high)) continue;
    const entry = entries[index];
    if (entry.lastSearch === search) continue;
    entry.lastSearch = search;
    visitor.visit(entry.item);
  }
}

/** `clipEnter` and `clipLeave` narrow the segment's interval to one slab, given its two crossings in either order. */
function clipEnter(enter: number, one: number, other: number): number {
  const first = one < other ? one : other;
  return first > enter ? first : enter;
}

function clipLeave(leave: number, one: number, other: number): number {
  const last = one < other ? other : one;
  return last < leave ? last : leave;
}
