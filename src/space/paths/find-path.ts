import TinyQueue from 'tinyqueue';
import type { Space } from '../space.ts';
import { distance, flatDistance, raise, vec, type Vec } from '../vector.ts';
import { SPACING } from './floors.ts';
import { Lattice, type Spot, type Traveller } from './lattice.ts';
import { distancesThroughPortals } from './portal-distances.ts';

export interface Path {
  /** The corners to walk through, the last being the end. */
  readonly corners: readonly Vec[];
  /** If not, the path leads as close as the search got. */
  readonly complete: boolean;
}

export interface Goal {
  readonly point: Vec;
  /** Whether standing here will do. Left out, the path goes to the point itself. */
  readonly reached?: (feet: Vec) => boolean;
  /** The most places to try. It bounds the time spent on a goal that cannot be reached. */
  readonly effort: number;
}

const NEIGHBOURS = [-1, 0, 1]
  .flatMap((columns) => [-1, 0, 1].map((rows) => [columns, rows]))
  .filter(([a, b]) => a || b);
/** Above 1, the search is quicker, and a path may be longer by as much before it is straightened. */
const GREED = 1.3;
/** What a metre along a wall or a ledge costs, in metres. */
const TIGHT_COST = 2.5;
const SHUNNED_COST = 25;
/** Places in one straight stretch, 60 m. Straightening takes time by the square of this. */
const LONGEST_CUT = 300;

interface Visit {
  readonly spot: Spot;
  readonly from: Visit | undefined;
  readonly cost: number;
  readonly left: number;
}

/** A* over the places where the traveller can stand, straightened afterwards. */
export function findPath(space: Space, traveller: Traveller, start: Vec, goal: Goal): Path {
  const lattice = new Lattice(space, traveller);
  const first = nearestSpot(space, lattice, start);
  if (!first) return { corners: [], complete: false };
  const last = goal.reached ? undefined : nearestSpot(space, lattice, goal.point);
  const estimate = distancesThroughPortals(space.terrain.rooms, raise(last ?? goal.point, 0.5));
  const visit = (spot: Spot, from: Visit | undefined, cost: number): Visit => ({
    spot,
    from,
    cost,
    left: estimate(raise(spot, 0.5)),
  });

  let best = visit(first, undefined, 0);
  const open = new TinyQueue([best], (a, b) => a.cost + GREED * a.left - b.cost - GREED * b.left);
  const costs = new Map<Spot, number>();
  const closed = new Set<Spot>();
  for (let here = open.pop(); here && closed.size < goal.effort; here = open.pop()) {
    const { spot } = here;
    if (closed.has(spot)) continue;
    closed.add(spot);
    if (spot === last || goal.reached?.(spot)) {
      const corners = straighten(lattice, trail(here));
      const exact = last && flatDistance(last, goal.point) < SPACING;
      if (exact) corners[corners.length - 1] = vec(goal.point.x, last.y, goal.point.z);
      return { corners, complete: true };
    }
    if (here.left < best.left) best = here;
    for (const [columns, rows] of NEIGHBOURS) {
      const next = lattice.stepTo(spot, spot.column + columns, spot.row + rows);
      if (!next || closed.has(next)) continue;
      const cost =
        here.cost +
        distance(spot, next) *
          (lattice.isShunned(next) || lattice.isSteep(spot, next)
            ? SHUNNED_COST
            : lattice.isTight(next)
              ? TIGHT_COST
              : 1);
      if (cost >= (costs.get(next) ?? Infinity)) continue;
      costs.set(next, cost);
      open.push(visit(next, here, cost));
    }
  }
  return { corners: straighten(lattice, trail(best)), complete: false };
}

/** The closest place to stand that is in sight of a point, which may be in the air or against a wall. */
function nearestSpot(space: Space, lattice: Lattice, point: Vec): Spot | undefined {
  const [column, row] = [Math.round(point.x / SPACING), Math.round(point.z / SPACING)];
  const around = [-3, -2, -1, 0, 1, 2, 3];
  return around
    .flatMap((columns) => around.flatMap((rows) => lattice.at(column + columns, row + rows)))
    .filter(({ y }) => y < point.y + 0.5 && y > point.y - 2.5)
    .toSorted((a, b) => distance(a, point) - distance(b, point))
    .find((spot) => !space.ray(raise(point, 0.4), raise(spot, 0.4)));
}

function trail(end: Visit): Spot[] {
  const spots: Spot[] = [];
  for (let visit: Visit | undefined = end; visit; visit = visit.from) spots.push(visit.spot);
  return spots.toReversed();
}

/** Drops every corner that a straight walk can skip without passing closer to a wall than the trail did. */
function straighten(lattice: Lattice, spots: readonly Spot[]): Vec[] {
  const onTrail = new Set(spots);
  const canCut = (from: Spot, to: Spot): boolean => {
    const [columns, rows] = [to.column - from.column, to.row - from.row];
    const steps = Math.max(Math.abs(columns), Math.abs(rows));
    if (steps > LONGEST_CUT) return false;
    let here = from;
    for (let step = 1; step <= steps; step++) {
      const column = from.column + Math.round((columns * step) / steps);
      const next: Spot | undefined = lattice.stepTo(here, column, from.row + Math.round((rows * step) / steps));
      if (!next) return false;
      const strays = !onTrail.has(next) || !onTrail.has(here);
      if (strays && (lattice.isTight(next) || lattice.isShunned(next) || lattice.isSteep(here, next))) return false;
      here = next;
    }
    return here === to;
  };
  const corners: Vec[] = [];
  let anchor = spots[0];
  spots.forEach((spot, index) => {
    if (index + 1 < spots.length && canCut(anchor, spots[index + 1])) return;
    corners.push(vec(spot.x, spot.y, spot.z));
    anchor = spot;
  });
  return corners;
}
