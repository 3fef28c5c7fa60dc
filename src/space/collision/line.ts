import type { Vec } from '../math/vector.ts';
import { BOTTOM, EAST, LIMITS, NORTH, SOUTH, TOP, WEST, type Cell } from './cell.ts';

/** Metres by which a line may miss a thing's bounds, and still find it. It is far more than any rounding. */
export const SLACK = 0.001;

/** Told of each thing whose bounds a line passes through, roughly from its start onwards. */
export interface Follower<T> {
  /** The share of the line that still matters. It may shrink as things are met. */
  readonly reach: number;
  meet(item: T): void;
}

/** One over a way's part. It stays finite, so that it never makes 0 × ∞. */
export const inverse = (metres: number): number => 1 / (Math.abs(metres) < 1e-12 ? 1e-12 : metres);

/** Tells the follower of a cell's entries that lie on a line, unless this search has met them already. */
export function followThrough<T>(
  { limits, entries }: Cell<T>,
  { x, y, z }: Vec,
  to: Vec,
  search: number,
  follower: Follower<T>,
): void {
  const perX = inverse(to.x - x);
  const perY = inverse(to.y - y);
  const perZ = inverse(to.z - z);
  for (let place = 0, at = 0; at < limits.length; place++, at += LIMITS) {
    let enter = 0;
    let leave = follower.reach;
    let low = (limits[at + BOTTOM] - SLACK - y) * perY;
    let high = (limits[at + TOP] + SLACK - y) * perY;
    if ((enter = later(enter, low, high)) > (leave = sooner(leave, low, high))) continue;
    low = (limits[at + WEST] - SLACK - x) * perX;
    high = (limits[at + EAST] + SLACK - x) * perX;
    if ((enter = later(enter, low, high)) > (leave = sooner(leave, low, high))) continue;
    low = (limits[at + NORTH] - SLACK - z) * perZ;
    high = (limits[at + SOUTH] + SLACK - z) * perZ;
    if (later(enter, low, high) > sooner(leave, low, high)) continue;
    const entry = entries[place];
    if (entry.seenBy === search) continue;
    entry.seenBy = search;
    follower.meet(entry.item);
  }
}

/** Where a line enters, and where it leaves, once it must also lie between two crossings. */
function later(enter: number, one: number, other: number): number {
  const first = one < other ? one : other;
  return first > enter ? first : enter;
}

function sooner(leave: number, one: number, other: number): number {
  const last = one < other ? other : one;
  return last < leave ? last : leave;
}
