import { centreOf, containsPoint, type Box } from '../../space/math/box.ts';
import { ZERO, addScaled, atHeight, withAxis } from '../../space/math/vector.ts';
import type { BoxSolid } from '../../space/terrain/solids.ts';
import { MAX_PARTS, penStroke } from './pen.ts';

/** The distance in metres between the treads of stairs, and between the lines that run down a ramp. */
const SPACING = { stairs: 0.4, ramp: 0.8 };
const BARB = 0.45;

/**
 * Returns the SVG path of the part of a slope's shading that lies on one patch. Stairs also get an arrow that points up
 * them.
 */
export function slopeLines({ shape, rises, box }: BoxSolid, patch: Box): string {
  const [climb, across] = rises.endsWith('x') ? (['x', 'z'] as const) : (['z', 'x'] as const);
  const [axis, finest] = shape === 'stairs' ? [climb, SPACING.stairs] : [across, SPACING.ramp];
  const spacing = Math.max(finest, (box.max[axis] - box.min[axis]) / MAX_PARTS);
  const lines: string[] = [];
  for (let at = box.min[axis] + spacing / 2; at < patch.max[axis]; at += spacing) {
    if (at >= patch.min[axis]) lines.push(penStroke(withAxis(patch.min, axis, at), withAxis(patch.max, axis, at)));
  }
  const middle = atHeight(centreOf(box), 0);
  if (shape === 'stairs' && containsPoint(patch, middle)) {
    const up = { ...ZERO, [climb]: rises.startsWith('+') ? 1 : -1 };
    const tip = addScaled(middle, up, 2 * BARB);
    const barb = (side: number): typeof tip => ({ ...addScaled(tip, up, -1.5 * BARB), [across]: tip[across] + side });
    lines.push(penStroke(addScaled(middle, up, -2 * BARB), tip), penStroke(barb(-BARB), tip, barb(BARB)));
  }
  return lines.join('');
}
