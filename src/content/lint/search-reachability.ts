import FlatQueue from 'flatqueue';
import { NO_NODE, type NavGrid, type NavNode } from '../../space/navigation/nav-grid.ts';

const NEIGHBOURS = [-1, 0, 1]
  .flatMap((columns) => [-1, 0, 1].map((rows) => [columns, rows]))
  .filter(([a, b]) => a || b);

/** One side of the search. It expands the node that is nearest to the other end first. */
class Frontier {
  readonly seen = new Set<NavNode>();
  readonly open = new FlatQueue<NavNode>();

  constructor(
    private readonly grid: NavGrid,
    seeds: readonly NavNode[],
    private readonly goal: NavNode,
  ) {
    for (const seed of seeds) this.add(seed);
  }

  add(node: NavNode): void {
    if (node === NO_NODE || this.seen.has(node)) return;
    this.seen.add(node);
    this.open.push(node, this.grid.distanceBetween(node, this.goal));
  }
}

interface Search {
  readonly verdict: 'way' | 'noWay' | 'unknown';
  /** The number of nodes expanded. */
  readonly spent: number;
}

/**
 * Bidirectional greedy best-first search between two sets of nodes. Unlike `findPath`, it can prove that there is no
 * path: it spreads from both ends, so it soon runs out of nodes if either end is enclosed.
 */
export function searchReachability(
  grid: NavGrid,
  from: readonly NavNode[],
  to: readonly NavNode[],
  budget: number,
): Search {
  const [forward, backward] = [new Frontier(grid, from, to[0]), new Frontier(grid, to, from[0])];
  for (let spent = 0; spent < budget; spent++) {
    const [own, other] = spent % 2 === 0 ? [forward, backward] : [backward, forward];
    const node = own.open.pop();
    if (node === undefined) return { verdict: 'noWay', spent };
    if (other.seen.has(node)) return { verdict: 'way', spent };
    for (const [columns, rows] of NEIGHBOURS) {
      if (own === forward) own.add(grid.stepFrom(node, columns, rows));
      else
        for (const before of grid.at(grid.columnOf(node) - columns, grid.rowOf(node) - rows))
          if (grid.stepFrom(before, columns, rows) === node) own.add(before);
    }
  }
  return { verdict: 'unknown', spent: budget };
}
