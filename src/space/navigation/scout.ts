import { Frontier } from './frontier.ts';
import { NO_NODE, type NavGrid, type NavNode } from './nav-grid.ts';

/** A search ends once this share of its effort has brought it no nearer. */
const PATIENCE = 0.3;

const frontier = new Frontier(1.3);

/** A rough way, from patch to patch. */
export interface Sketch {
  /** The centre of each patch, and what the way up to there costs. */
  readonly centres: readonly NavNode[];
  readonly costs: readonly number[];
  /** How many patches were tried. */
  readonly tried: number;
}

/**
 * A* over patches, to the one that holds `last` or else to that from which least is left.
 * @param effort The most spots that the patches which it tries may hold.
 */
export function scout(
  lattice: NavGrid,
  first: NavNode,
  last: NavNode,
  left: (spot: NavNode) => number,
  effort: number,
): Sketch {
  const goal = last === NO_NODE ? NO_NODE : lattice.centreOf(last);
  let best = lattice.centreOf(first);
  let tried = 0;
  let covered = 0;
  let limit = effort * PATIENCE;
  frontier.begin(best, left);
  for (let centre = frontier.next(); centre !== NO_NODE && covered < limit; centre = frontier.next()) {
    const from = centre;
    tried++;
    covered += lattice.sizeOf(from);
    if (from === goal || frontier.leftOf(from) < frontier.leftOf(best)) {
      best = from;
      limit = Math.min(effort, covered + effort * PATIENCE);
    }
    if (from === goal) break;
    lattice.eachNeighbour(from, (to, tolls) => {
      if (frontier.admits(to)) frontier.offer(from, to, lattice.between(from, to) + tolls);
    });
  }
  const centres = frontier.trailTo(best);
  frontier.end();
  return { centres, costs: centres.map((centre) => frontier.costOf(centre)), tried };
}
