import TinyQueue from 'tinyqueue';
import { SPACING } from '../../space/paths/floors.ts';
import type { Lattice, Spot } from '../../space/paths/lattice.ts';
import { distance, type Vec } from '../../space/vector.ts';

const AROUND = [-3, -2, -1, 0, 1, 2, 3];

/** The places that would do for a point, which may be in the air or against a wall. */
export function spotsNear(lattice: Lattice, point: Vec): Spot[] {
  const [column, row] = [Math.round(point.x / SPACING), Math.round(point.z / SPACING)];
  return AROUND.flatMap((columns) => AROUND.flatMap((rows) => lattice.at(column + columns, row + rows))).filter(
    ({ y }) => y < point.y + 0.5 && y > point.y - 2.5,
  );
}

interface Search {
  readonly verdict: 'way' | 'noWay' | 'unknown';
  /** Places tried. */
  readonly spent: number;
}

/** The places that have been met from one end. It goes on from the one that is nearest the other end. */
class Front {
  readonly seen = new Set<Spot>();
  private readonly open = new TinyQueue<{ spot: Spot; left: number }>([], (a, b) => a.left - b.left);

  constructor(
    seeds: readonly Spot[],
    private readonly goal: Vec,
  ) {
    for (const seed of seeds) this.meet(seed);
  }

  meet(spot: Spot | undefined): void {
    if (!spot || this.seen.has(spot)) return;
    this.seen.add(spot);
    this.open.push({ spot, left: distance(spot, this.goal) });
  }

  next(): Spot | undefined {
    return this.open.pop()?.spot;
  }
}

/**
 * Whether a walk leads from some places to others. Unlike `findPath`, it can prove that none does: it spreads from both
 * ends, and so runs out of floor at once if either is shut in.
 */
export function searchWay(lattice: Lattice, from: readonly Spot[], to: readonly Spot[], effort: number): Search {
  const [onward, back] = [new Front(from, to[0]), new Front(to, from[0])];
  for (let spent = 0; spent < effort; spent++) {
    const [front, other] = spent % 2 === 0 ? [onward, back] : [back, onward];
    const spot = front.next();
    if (!spot) return { verdict: 'noWay', spent };
    if (other.seen.has(spot)) return { verdict: 'way', spent };
    for (let column = spot.column - 1; column <= spot.column + 1; column++) {
      for (let row = spot.row - 1; row <= spot.row + 1; row++) {
        if (front === onward) onward.meet(lattice.stepTo(spot, column, row));
        else
          for (const before of lattice.at(column, row))
            if (!back.seen.has(before) && lattice.stepTo(before, spot.column, spot.row) === spot) back.meet(before);
      }
    }
  }
  return { verdict: 'unknown', spent: effort };
}
