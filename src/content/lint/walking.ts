import FlatQueue from 'flatqueue';
import { NO_NODE, type NavGrid, type NavNode } from '../../space/navigation/nav-grid.ts';

const NEIGHBOURS = [-1, 0, 1]
  .flatMap((columns) => [-1, 0, 1].map((rows) => [columns, rows]))
  .filter(([a, b]) => a || b);

/** The spots that have been met from one end. It goes on from the one that is nearest the other end. */
class Front {
  readonly seen = new Set<NavNode>();
  readonly open = new FlatQueue<NavNode>();

  constructor(
    private readonly lattice: NavGrid,
    seeds: readonly NavNode[],
    private readonly goal: NavNode,
  ) {
    for (const seed of seeds) this.meet(seed);
  }

  meet(spot: NavNode): void {
    if (spot === NO_NODE || this.seen.has(spot)) return;
    this.seen.add(spot);
    this.open.push(spot, this.lattice.between(spot, this.goal));
  }
}

interface Search {
  readonly verdict: 'way' | 'noWay' | 'unknown';
  /** Places tried. */
  readonly spent: number;
}

/**
 * Whether a walk leads from some places to others. Unlike `findPath`, it can prove that none does: it spreads from both
 * ends, and so runs out of floor at once if either is shut in.
 */
export function searchWay(lattice: NavGrid, from: readonly NavNode[], to: readonly NavNode[], effort: number): Search {
  const [onward, back] = [new Front(lattice, from, to[0]), new Front(lattice, to, from[0])];
  for (let spent = 0; spent < effort; spent++) {
    const [own, other] = spent % 2 === 0 ? [onward, back] : [back, onward];
    const spot = own.open.pop();
    if (spot === undefined) return { verdict: 'noWay', spent };
    if (other.seen.has(spot)) return { verdict: 'way', spent };
    for (const [columns, rows] of NEIGHBOURS) {
      if (own === onward) own.meet(lattice.stepFrom(spot, columns, rows));
      else
        for (const before of lattice.at(lattice.columnOf(spot) - columns, lattice.rowOf(spot) - rows))
          if (lattice.stepFrom(before, columns, rows) === spot) own.meet(before);
    }
  }
  return { verdict: 'unknown', spent: effort };
}
