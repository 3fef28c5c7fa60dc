import type { Vec } from '../math/vector.ts';
import { BOTTOM, EAST, LIMITS, NORTH, SOUTH, TOP, WEST, type Cell } from './cell.ts';

/**
 * The margin in metres by which a ray may miss an item's bounds and still visit it. It far exceeds any rounding error.
 */
export const SLACK = 0.001;

/** Receives each item whose bounds a segment passes through, roughly in order from its start. */
export interface Follower<T> {
  /** The fraction of the segment that still matters. It may shrink as hits are found. */
  readonly reach: number;
  meet(item: T): void;
}

/** The reciprocal of a component of a direction. It stays finite, so that it never causes 0 × ∞. */
export const inverse = (metres: number): number => 1 / (Math.abs(metres) < 1e-12 ? 1e-12 : metres);

/**
 * Visits the entries of a cell whose bounds the segment crosses (slab test), unless this search has already done so.
 */
export function followThrough<T>(
  { limits, entries }: Cell<T>,
  { x, y, z }: Vec,
  to: Vec,
  search: number,
  visitor: Follower<T>,
): void {
  const perX = inverse(to.x - x);
  const perY = inverse(to.y - y);
  const perZ = inverse(to.z - z);
  for (let index = 0, at = 0; at < limits.length; index++, at += LIMITS) {
    let enter = 0;
    let leave = visitor.reach;
    let low = (limits[at + BOTTOM] - SLACK - y) * perY;
    let high = (limits[at + TOP] + SLACK - y) * perY;
    if ((enter = clipEnter(enter, low, high)) > (leave = clipLeave(leave, low, high))) continue;
    low = (limits[at + WEST] - SLACK - x) * perX;
    high = (limits[at + EAST] + SLACK - x) * perX;
    if ((enter = clipEnter(enter, low, high)) > (leave = clipLeave(leave, low, high))) continue;
    low = (limits[at + NORTH] - SLACK - z) * perZ;
    high = (limits[at + SOUTH] + SLACK - z) * perZ;
    if (clipEnter(enter, low, high) > clipLeave(leave, low, high)) continue;
    const entry = entries[index];
    if (entry.seenBy === search) continue;
    entry.seenBy = search;
    visitor.meet(entry.item);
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
