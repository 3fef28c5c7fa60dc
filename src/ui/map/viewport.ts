import { centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { ElementSize } from './element-size.ts';

/** The area of the level that a page of the map covers, in metres. */
interface Viewport {
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly depth: number;
  /** The font size of room names, in metres. */
  readonly em: number;
}

/** The limits on the north-south extent of a page, in metres. */
const SPAN = { min: 24, maxInPlay: 56 };
const ASPECT = 1.1;
/** The height of a page during play, in lines of room names. */
const LINES = 28;

/** Returns the viewport for play. A level that does not fit scrolls to follow the player. */
export function viewportAround(known: Box, player: Vec): Viewport {
  const [size, centre] = [sizeOf(known), centreOf(known)];
  const depth = clamp(Math.max(size.z, size.x / ASPECT), SPAN.min, SPAN.maxInPlay);
  const width = depth * ASPECT;
  const follow = (axis: 'x' | 'z', seen: number): number => {
    const slack = Math.max(0, size[axis] - seen) / 2;
    return clamp(player[axis], centre[axis] - slack, centre[axis] + slack) - seen / 2;
  };
  return { x: follow('x', width), z: follow('z', depth), width, depth, em: depth / LINES };
}

/**
 * Returns the viewport for the debrief. It fits all explored rooms, and room names match the size of the surrounding
 * text.
 */
export function viewportToFit(known: Box, element: ElementSize): Viewport {
  const [size, centre] = [sizeOf(known), centreOf(known)];
  const metresPerPixel = Math.max(size.x / element.width, Math.max(size.z, SPAN.min) / element.height);
  const [width, depth] = [element.width * metresPerPixel, element.height * metresPerPixel];
  return { x: centre.x - width / 2, z: centre.z - depth / 2, width, depth, em: element.text * metresPerPixel };
}
