import { centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Sheet } from './sheet.ts';

/** The ground that a page covers, in metres. */
interface Frame {
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly depth: number;
  /** The height of a name. */
  readonly em: number;
}

/** Metres down the page. */
const SPAN = { least: 24, mostInPlay: 56 };
const ASPECT = 1.1;
/** How many names would fit one under another, in play. */
const LINES = 28;

/** For play: a large level slides under his mark. */
export function frameAbout(known: Box, thief: Vec): Frame {
  const [size, centre] = [sizeOf(known), centreOf(known)];
  const depth = clamp(Math.max(size.z, size.x / ASPECT), SPAN.least, SPAN.mostInPlay);
  const width = depth * ASPECT;
  const follow = (axis: 'x' | 'z', seen: number): number => {
    const slack = Math.max(0, size[axis] - seen) / 2;
    return clamp(thief[axis], centre[axis] - slack, centre[axis] + slack) - seen / 2;
  };
  return { x: follow('x', width), z: follow('z', depth), width, depth, em: depth / LINES };
}

/** For the debrief: all that is known fills the sheet, and names are as large as the text beside it. */
export function frameWhole(known: Box, sheet: Sheet): Frame {
  const [size, centre] = [sizeOf(known), centreOf(known)];
  const metresPerPixel = Math.max(size.x / sheet.width, Math.max(size.z, SPAN.least) / sheet.height);
  const [width, depth] = [sheet.width * metresPerPixel, sheet.height * metresPerPixel];
  return { x: centre.x - width / 2, z: centre.z - depth / 2, width, depth, em: sheet.text * metresPerPixel };
}
