import { Frontier } from './frontier.ts';
import { NO_NODE, type NavGrid, type NavNode } from './nav-grid.ts';

/** A search ends once this fraction of `maxNodes` has brought it no nearer to the goal. */
const STALL_FRACTION = 0.3;

const frontier = new Frontier(1.3);

/** A path from region to region. */
export interface CoarsePath {
  /** The centre of each region, and the cost of the path up to it. */
  readonly centres: readonly NavNode[];
  readonly costs: readonly number[];
  /** The number of regions expanded. */
  readonly tried: number;
}

/**
 * The coarse search: A* over regions, to the one that contains `last`, or else to the one with the lowest estimate.
 * @param maxNodes A limit on the total number of nodes in the expanded regions.
 */
export function findCoarsePath(
  grid: NavGrid,
  first: NavNode,
  last: NavNode,
  estimate: (node: NavNode) => number,
  maxNodes: number,
): CoarsePath {
  const goal = last === NO_NODE ? NO_NODE : grid.regionCentreOf(last);
  let best = grid.regionCentreOf(first);
  let tried = 0;
  let covered = 0;
  let limit = maxNodes * STALL_FRACTION;
  frontier.begin(best, estimate);
  for (let centre = frontier.next(); centre !== NO_NODE && covered < limit; centre = frontier.next()) {
    const from = centre;
    tried++;
    covered += grid.regionSizeOf(from);
    if (from === goal || frontier.heuristicOf(from) < frontier.heuristicOf(best)) {
      best = from;
      limit = Math.min(maxNodes, covered + maxNodes * STALL_FRACTION);
    }
    if (from === goal) break;
    grid.eachNeighbour(from, (to, extraCost) => {
      if (frontier.isOpen(to)) frontier.relax(from, to, grid.distanceBetween(from, to) + extraCost);
    });
  }
  const centres = frontier.pathTo(best);
  frontier.end();
  return { centres, costs: centres.map((centre) => frontier.costOf(centre)), tried };
}
