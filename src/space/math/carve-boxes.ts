// Subtracts boxes from a box.
import { EPSILON, intersectionOf, sizeOf, type Box } from './box.ts';
import { AXES, withAxis } from './vector.ts';

/** Whether a hole removes anything from a box. A flat box is cut too, if the hole passes through it. */
function cutsBox(hole: Box, box: Box): boolean {
  return AXES.every((axis) => hole.min[axis] < box.max[axis] - EPSILON && hole.max[axis] > box.min[axis] + EPSILON);
}

/** What is left of a box outside a hole that cuts it. */
function carve(box: Box, hole: Box): Box[] {
  const pieces: Box[] = [];
  let { min, max } = box;
  // Height comes first, so that floors and ceilings stay in one piece.
  for (const axis of ['y', 'x', 'z'] as const) {
    if (hole.min[axis] > min[axis] + EPSILON) {
      pieces.push({ min, max: withAxis(max, axis, hole.min[axis]) });
      min = withAxis(min, axis, hole.min[axis]);
    }
    if (hole.max[axis] < max[axis] - EPSILON) {
      pieces.push({ min: withAxis(min, axis, hole.max[axis]), max });
      max = withAxis(max, axis, hole.max[axis]);
    }
  }
  return pieces;
}

/** Chooses which of the holes that cut a box is carved next. */
type HoleOrder = (box: Box, holes: readonly Box[]) => Box;

const asListed: HoleOrder = (_box, holes) => holes[0];

/** Carves the largest hole first. Overlapping holes then leave far fewer pieces, as most fall inside earlier ones. */
export const largestBoxFirst: HoleOrder = (box, holes) => {
  const taken = holes.map((hole) => {
    const { x, y, z } = sizeOf(intersectionOf(box, hole));
    return (x || 1) * (y || 1) * (z || 1);
  });
  return holes[taken.indexOf(Math.max(...taken))];
};

/** What is left of a box outside all the holes, as boxes that do not overlap. */
export function carveAll(box: Box, holes: readonly Box[], order = asListed): Box[] {
  const left: Box[] = [];
  const pending = [{ box, holes }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const piece = next.box;
    const cutting = next.holes.filter((hole) => cutsBox(hole, piece));
    if (cutting.length === 0) left.push(piece);
    else
      for (const each of carve(piece, order(piece, cutting)).toReversed()) pending.push({ box: each, holes: cutting });
  }
  return left;
}
