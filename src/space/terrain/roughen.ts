// Turns a few coarse heights into natural ground. It is deterministic, since the result collides.
import { clamp } from '../math/scalar.ts';
import type { Vec } from '../math/vector.ts';

type Heights = readonly (readonly number[])[];

/** The spacing of the fine heights in metres, and the most that are made along a side. */
const SPACING = 1.25;
const MAX_SIDE = 192;
/** A slope starts to gather into a cliff at the first gradient, and is wholly a cliff at the second. */
const CLIFF = { from: 0.6, to: 1.1 };
/** The fraction of its span that a cliff takes up, where the ground is roughest. */
const CLIFF_SPAN = 0.45;

function hash(column: number, row: number, salt: number): number {
  const once = Math.imul(Math.imul(column, 7919) + Math.imul(row, 104_729) + Math.imul(salt, 1_299_709), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 15), 0xc2b2ae35);
  return (twice ^ (twice >>> 13)) / 0x80000000;
}

const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);
const lerp = (from: number, to: number, fraction: number): number => from + (to - from) * fraction;

/** Value noise from -1 to 1. */
function noise(x: number, z: number, salt: number): number {
  const [column, row] = [Math.floor(x), Math.floor(z)];
  const along = (line: number): number =>
    lerp(hash(column, line, salt), hash(column + 1, line, salt), ease(x - column));
  return lerp(along(row), along(row + 1), ease(z - row));
}

/**
 * Resamples heights finely. It moves the contours sideways by noise, and gathers steep slopes into cliffs. It adds no
 * height, so level ground stays level and nothing leaves the box. The edges depend only on the heights along them.
 * @param rough From 0 to 1.
 */
export function roughen(heights: Heights, size: Vec, rough: number): Heights {
  const [columns, rows] = [heights[0].length - 1, heights.length - 1];
  const [spanX, spanZ] = [size.x / columns, size.z / rows];
  const fineCount = (cells: number, span: number): number =>
    cells * Math.max(1, Math.min(Math.round(span / SPACING), Math.floor(MAX_SIDE / cells)));
  const between = (from: number, to: number, fraction: number, span: number): number => {
    const cliff = clamp((Math.abs(to - from) / span - CLIFF.from) / (CLIFF.to - CLIFF.from), 0, 1);
    const sheer = ease(clamp((fraction - 0.5) / lerp(1, CLIFF_SPAN, rough) + 0.5, 0, 1));
    return lerp(from, to, lerp(lerp(fraction, ease(fraction), 0.35), sheer, 0.9 * cliff));
  };
  const heightAt = (x: number, z: number): number => {
    const [column, row] = [Math.min(columns - 1, Math.floor(x)), Math.min(rows - 1, Math.floor(z))];
    const along = (line: readonly number[]): number => between(line[column], line[column + 1], x - column, spanX);
    return between(along(heights[row]), along(heights[row + 1]), z - row, spanZ);
  };
  const [fineColumns, fineRows] = [fineCount(columns, spanX), fineCount(rows, spanZ)];
  return Array.from({ length: fineRows + 1 }, (_, row) =>
    Array.from({ length: fineColumns + 1 }, (_unused, column) => {
      const [x, z] = [(column * columns) / fineColumns, (row * rows) / fineRows];
      const reach = rough * Math.min(1, x, z, columns - x, rows - z);
      const warp = (salt: number): number =>
        reach * (0.3 * noise(x * 0.9 + 0.4, z * 0.9 + 0.4, salt) + 0.2 * noise(x * 2.3, z * 2.3, salt + 1));
      return heightAt(x + warp(1), z + warp(3));
    }),
  );
}
