import type { Vec } from '../math/vector.ts';
import { NO_NODE, type NavGrid, type NavNode } from './nav-grid.ts';

/** The most steps in one straight segment (60 m). Straightening takes time quadratic in this. */
const MAX_SEGMENT_STEPS = 300;

/**
 * Smooths a path (string pulling): drops each corner that a straight walk can skip without passing closer to a wall.
 */
export function straighten(grid: NavGrid, path: readonly NavNode[]): Vec[] {
  const onPath = new Set(path);
  const canCut = (from: NavNode, to: NavNode): boolean => {
    const columns = grid.columnOf(to) - grid.columnOf(from);
    const rows = grid.rowOf(to) - grid.rowOf(from);
    const steps = Math.max(Math.abs(columns), Math.abs(rows));
    if (steps > MAX_SEGMENT_STEPS) return false;
    let here = from;
    for (let step = 1, across = 0, down = 0; step <= steps; step++) {
      const nextAcross = Math.round((columns * step) / steps) | 0;
      const nextDown = Math.round((rows * step) / steps) | 0;
      const next = grid.stepFrom(here, nextAcross - across, nextDown - down);
      if (next === NO_NODE) return false;
      const isCostly = grid.costMultiplier(next, grid.heightOf(next) - grid.heightOf(here)) > 1;
      if (isCostly && !(onPath.has(here) && onPath.has(next))) return false;
      here = next;
      across = nextAcross;
      down = nextDown;
    }
    return here === to;
  };
  const corners: Vec[] = [];
  let anchor = path[0];
  path.forEach((node, index) => {
    if (index + 1 < path.length && canCut(anchor, path[index + 1])) return;
    corners.push(grid.positionOf(node));
    anchor = node;
  });
  return corners;
}
