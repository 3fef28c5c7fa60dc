// Builds SVG paths with a hand-drawn look. Units are metres, with x to the right and z down the page.
import { clamp } from '../../space/math/scalar.ts';
import { flatDistance, mix, type Vec } from '../../space/math/vector.ts';

/** The amplitude of a line's wobble, and the length of its straight segments, in metres. */
const WOBBLE = 0.045;
const SEGMENT = 0.7;
/** The most segments in one line. A longer line is drawn at so small a scale that more would not show. */
export const MAX_PARTS = 200;

const point = (x: number, z: number): string => `${x.toFixed(2)} ${z.toFixed(2)}`;

/**
 * Formats a point with its wobble. The wobble depends only on position, so lines that meet in the level also meet on
 * the map.
 */
function wobbled({ x, z }: Vec): string {
  return point(
    x + WOBBLE * (Math.sin(z * 1.3 + x * 0.7) + Math.sin(z * 0.37 + x * 2.1) * 1.5),
    z + WOBBLE * (Math.sin(x * 1.1 + z * 0.9) + Math.sin(x * 0.41 + z * 1.9) * 1.5),
  );
}

/**
 * Returns the points, including both ends, that divide a line into parts no longer than `spacing`, or into `MAX_PARTS`.
 */
export function subdivideLine(from: Vec, to: Vec, spacing: number): Vec[] {
  const parts = clamp(Math.ceil(flatDistance(from, to) / spacing), 1, MAX_PARTS);
  return Array.from({ length: parts + 1 }, (_, index) => mix(from, to, index / parts));
}

export function penStroke(...points: readonly Vec[]): string {
  const steps = points.slice(1).flatMap((to, index) => subdivideLine(points[index], to, SEGMENT).slice(1));
  return `M${[points[0], ...steps].map(wobbled).join('L')}`;
}

export const penLoop = (...corners: readonly Vec[]): string => `${penStroke(...corners, corners[0])}Z`;

export const polygonPath = (corners: readonly Vec[]): string => `M${corners.map(({ x, z }) => point(x, z)).join('L')}Z`;
