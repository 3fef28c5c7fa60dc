import TinyQueue from 'tinyqueue';
import { SPACING } from '../../space/paths/floors.ts';
import type { Lattice, Spot } from '../../space/paths/lattice.ts';
import { distance, type Vec } from '../../space/vector.ts';

const NEIGHBOURS = [-1, 0, 1]
  .flatMap((columns) => [-1, 0, 1].map((rows) => [columns, rows]))
  .filter(([a, b]) => a || b);
const AROUND = [-3, -2, -1, 0, 1, 2, 3];

/** The places that would do for a point, which may be in the air or against a wall. */
export function spotsNear(lattice: Lattice, point: Vec): Spot[] {
  const [column, row] = [Math.round(point.x / SPACING), Math.round(point.z / SPACING)];
  return AROUND.flatMap((columns) => AROUND.flatMap((rows) => lattice.at(column + columns, row + rows))).filter(
    ({ y }) => y < point.y + 0.5 && y > point.y - 2.5,
  );
}

export interface Search {
  readonly verdict: 'way' | 'noWay' | 'unknown';
  /** Places tried. */
  readonly spent: number;
}

/**
 * Whether a walk leads from some places to others. Unlike `findPath`, it can prove that none does: it spreads from both
 * ends, and so runs out of floor at once if either is shut in.
 */
export function searchWay(lattice: Lattice, from: readonly Spot[], to: readonly Spot[], effort: number): Search {
  const onward = (spot: Spot): Spot[] =>
    NEIGHBOURS.flatMap(([columns, rows]) => lattice.stepTo(spot, spot.column + columns, spot.row + rows) ?? []);
  const back = (spot: Spot): Spot[] =>
    NEIGHBOURS.flatMap(([columns, rows]) => lattice.at(spot.column + columns, spot.row + rows)).filter(
      (other) => lattice.stepTo(other, spot.column, spot.row) === spot,
    );
  const front = (
    seeds: readonly Spot[],
    goal: Vec,
    next: typeof onward,
  ): { seen: Set<Spot>; open: TinyQueue<Spot>; next: typeof onward } => ({
    seen: new Set(seeds),
    open: new TinyQueue([...seeds], (a, b) => distance(a, goal) - distance(b, goal)),
    next,
  });
  const fronts = [front(from, to[0], onward), front(to, from[0], back)];
  for (let spent = 0; spent < effort; spent++) {
    const [{ seen, open, next }, other] = spent % 2 === 0 ? fronts : fronts.toReversed();
    const spot = open.pop();
    if (!spot) return { verdict: 'noWay', spent };
    if (other.seen.has(spot)) return { verdict: 'way', spent };
    for (const neighbour of next(spot)) {
      if (!seen.has(neighbour)) open.push(neighbour);
      seen.add(neighbour);
    }
  }
  return { verdict: 'unknown', spent: effort };
}
