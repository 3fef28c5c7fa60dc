import type { Vec } from '../math/vector.ts';
import { NO_NODE, type NavGrid, type NavNode } from './nav-grid.ts';

/** Places in one straight stretch, 60 m. Straightening takes time by the square of this. */
const LONGEST_CUT = 300;

/** Drops every corner that a straight walk can skip without passing closer to a wall than the trail did. */
export function straighten(lattice: NavGrid, trail: readonly NavNode[]): Vec[] {
  const onTrail = new Set(trail);
  const canCut = (from: NavNode, to: NavNode): boolean => {
    const columns = lattice.columnOf(to) - lattice.columnOf(from);
    const rows = lattice.rowOf(to) - lattice.rowOf(from);
    const steps = Math.max(Math.abs(columns), Math.abs(rows));
    if (steps > LONGEST_CUT) return false;
    let here = from;
    for (let step = 1, across = 0, down = 0; step <= steps; step++) {
      const nextAcross = Math.round((columns * step) / steps) | 0;
      const nextDown = Math.round((rows * step) / steps) | 0;
      const next = lattice.stepFrom(here, nextAcross - across, nextDown - down);
      if (next === NO_NODE) return false;
      const isDear = lattice.toll(next, lattice.heightOf(next) - lattice.heightOf(here)) > 1;
      if (isDear && !(onTrail.has(here) && onTrail.has(next))) return false;
      here = next;
      across = nextAcross;
      down = nextDown;
    }
    return here === to;
  };
  const corners: Vec[] = [];
  let anchor = trail[0];
  trail.forEach((spot, index) => {
    if (index + 1 < trail.length && canCut(anchor, trail[index + 1])) return;
    corners.push(lattice.placeOf(spot));
    anchor = spot;
  });
  return corners;
}
