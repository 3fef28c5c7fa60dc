// Subtracts convex prisms from a convex prism.
import { EPSILON, intersectionOf, sizeOf } from '../math/box.ts';
import { clipPrism, oppositeSide, plansOverlap, withHeights, type Prism } from '../math/prism.ts';

/** Whether a hole removes anything from a prism. A flat prism is cut too, if the hole passes through it. */
export function cutsPrism(hole: Prism, prism: Prism): boolean {
  const { min, max } = prism.bounds;
  return hole.bounds.min.y < max.y - EPSILON && hole.bounds.max.y > min.y + EPSILON && plansOverlap(hole, prism);
}

/** What is left of a prism outside a hole that cuts it. */
function carve(prism: Prism, hole: Prism): Prism[] {
  const pieces: Prism[] = [];
  let [bottom, top] = [prism.bounds.min.y, prism.bounds.max.y];
  const { min, max } = hole.bounds;
  // Height comes first, so that floors and ceilings stay in one piece.
  if (min.y > bottom + EPSILON) pieces.push(withHeights(prism, bottom, (bottom = min.y)));
  if (max.y < top - EPSILON) {
    pieces.push(withHeights(prism, max.y, top));
    top = max.y;
  }
  let rest: Prism | undefined = withHeights(prism, bottom, top);
  // Sides that face along x come first, so that a box leaves two long pieces and two short ones.
  for (const side of hole.sides.toSorted((a, b) => Math.abs(b.x) - Math.abs(a.x) || a.x - b.x || a.z - b.z)) {
    if (!rest) break;
    const outside = clipPrism(rest, oppositeSide(side));
    if (outside) pieces.push(outside);
    rest = clipPrism(rest, side);
  }
  return pieces;
}

/** Chooses which of the holes that cut a prism is carved next. */
type HoleOrder = (prism: Prism, holes: readonly Prism[]) => Prism;

const asListed: HoleOrder = (_prism, holes) => holes[0];

/** Carves the largest hole first. Overlapping holes then leave far fewer pieces, as most fall inside earlier ones. */
export const largestFirst: HoleOrder = (prism, holes) => {
  const taken = holes.map((hole) => {
    const { x, y, z } = sizeOf(intersectionOf(prism.bounds, hole.bounds));
    return (x || 1) * (y || 1) * (z || 1);
  });
  return holes[taken.indexOf(Math.max(...taken))];
};

/** What is left of a prism outside all the holes, as prisms that do not overlap. */
export function carvePrism(prism: Prism, holes: readonly Prism[], order = asListed): Prism[] {
  const left: Prism[] = [];
  const pending = [{ piece: prism, holes }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { piece } = next;
    const cutting = next.holes.filter((hole) => cutsPrism(hole, piece));
    if (cutting.length === 0) {
      left.push(piece);
      continue;
    }
    const hole = order(piece, cutting);
    const others = cutting.filter((each) => each !== hole);
    for (const each of carve(piece, hole).toReversed()) pending.push({ piece: each, holes: others });
  }
  return left;
}
