import type { NavPoint, NavPolygon } from './nav-polygon.ts';
import type { NavQuery } from './nav-query.ts';

/** A breadth-first flood fill of the mesh: of where an agent can walk to or, `backwards`, where it can come from. */
export class Flood {
  readonly seen: Set<NavPolygon>;
  private readonly pending: Iterator<NavPolygon, undefined>;

  constructor(
    private readonly query: NavQuery,
    seeds: readonly NavPoint[],
    private readonly direction: 'forwards' | 'backwards',
  ) {
    this.seen = new Set(seeds.map(({ polygon }) => polygon));
    this.pending = this.seen.values();
  }

  /** Spreads from the next polygon and returns it, or returns `undefined` if the fill is complete. */
  advance(): NavPolygon | undefined {
    const polygon = this.pending.next().value;
    if (!polygon) return undefined;
    const links = this.query.linksOf(polygon);
    for (const [index, to] of links.targets.entries()) if (links.leads(index, this.direction)) this.seen.add(to);
    return polygon;
  }
}

export interface Reachability {
  readonly verdict: 'way' | 'noWay' | 'unknown';
  /** The number of polygons expanded. */
  readonly spent: number;
}

/** Tests for a way between two sets of places. It spreads from both, so it ends soon if either is enclosed. */
export function testReachability(
  query: NavQuery,
  from: readonly NavPoint[],
  to: readonly NavPoint[],
  maxPolygons: number,
): Reachability {
  const floods = [new Flood(query, to, 'backwards'), new Flood(query, from, 'forwards')];
  for (let spent = 0; spent < maxPolygons; spent++) {
    const polygon = floods[spent % 2].advance();
    if (!polygon) return { verdict: 'noWay', spent };
    if (floods[1 - (spent % 2)].seen.has(polygon)) return { verdict: 'way', spent };
  }
  return { verdict: 'unknown', spent: maxPolygons };
}
