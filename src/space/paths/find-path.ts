import TinyQueue from 'tinyqueue';
import type { Space } from '../space.ts';
import { distance, flatDistance, raise, vec, type Vec } from '../vector.ts';
import { SPACING } from './floors.ts';
import { KNEE, Lattice, type Spot, type Traveller } from './lattice.ts';
import { PortalDistances } from './portal-distances.ts';

export interface Path {
  /** The corners to walk through, the last being the end. */
  readonly corners: readonly Vec[];
  /** If not, the path leads as close as the search got. */
  readonly complete: boolean;
  /** The places that were tried. */
  readonly effort: number;
}

export interface Goal {
  readonly point: Vec;
  /** Whether standing here will do. Left out, the path goes to the point itself. */
  readonly reached?: (feet: Vec) => boolean;
  /** The most places to try. It bounds the time spent on a goal that cannot be reached. */
  readonly effort: number;
}

/** A search ends once this share of its effort has brought it no nearer. */
const PATIENCE = 0.2;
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

let searches = 0;

/** One search's notes on the spots that it meets. */
class Notes {
  private readonly search = ++searches;

  constructor(readonly lattice: Lattice) {}

  on(spot: Spot): Spot {
    if (spot.search === this.search) return spot;
    spot.search = this.search;
    spot.cost = Infinity;
    spot.left = spot.toll = NaN;
    spot.closed = spot.onTrail = false;
    return spot;
  }

  /** What a metre of this step costs, in metres. */
  toll(from: Spot, to: Spot): number {
    const { lattice } = this;
    if (lattice.isSteep(from, to)) return SHUNNED_COST;
    if (Number.isNaN(to.toll)) to.toll = lattice.isShunned(to) ? SHUNNED_COST : lattice.isTight(to) ? TIGHT_COST : 1;
    return to.toll;
  }
}

/** A* over the places where the traveller can stand, straightened afterwards. */
export function findPath(space: Space, traveller: Traveller, start: Vec, goal: Goal): Path {
  const { rooms } = space.terrain;
  const lattice = new Lattice(space, traveller);
  const first = nearestSpot(space, lattice, start);
  if (!first) return { corners: [], complete: false, effort: 0 };
  const last = goal.reached ? undefined : nearestSpot(space, lattice, goal.point);
  const distances = new PortalDistances(rooms, lattice, raise(last ?? goal.point, KNEE));
  const notes = new Notes(lattice);
  const visit = (spot: Spot, from: Visit | undefined, cost: number): Visit => {
    if (Number.isNaN(spot.left)) {
      const knee = vec(spot.x, spot.y + KNEE, spot.z);
      if (spot.room === null) spot.room = rooms.at(knee);
      spot.left = distances.from(knee, spot.room);
    }
    return { spot, from, cost, left: spot.left };
  };

  let best = visit(notes.on(first), undefined, 0);
  let effort = 0;
  let limit = goal.effort * PATIENCE;
  const open = new TinyQueue([best], (a, b) => a.cost + GREED * a.left - b.cost - GREED * b.left);
  for (let here = open.pop(); here && effort < limit; here = open.pop()) {
    const { spot } = here;
    if (spot.closed) continue;
    spot.closed = true;
    effort++;
    if (spot === last || goal.reached?.(spot)) {
      const corners = straighten(notes, trail(here));
      const exact = last && flatDistance(last, goal.point) < SPACING;
      if (exact) corners[corners.length - 1] = vec(goal.point.x, last.y, goal.point.z);
      return { corners, complete: true, effort };
    }
    if (here.left < best.left) {
      best = here;
      limit = Math.min(goal.effort, effort + goal.effort * PATIENCE);
    }
    for (let column = spot.column - 1; column <= spot.column + 1; column++) {
      for (let row = spot.row - 1; row <= spot.row + 1; row++) {
        const next = lattice.stepTo(spot, column, row);
        if (!next || (column === spot.column && row === spot.row) || notes.on(next).closed) continue;
        const cost = here.cost + apart(spot, next) * notes.toll(spot, next);
        if (cost >= next.cost) continue;
        next.cost = cost;
        open.push(visit(next, here, cost));
      }
    }
  }
  return { corners: straighten(notes, trail(best)), complete: false, effort };
}

/** `distance`, but called with spots alone, which lets the engine make it fast. */
function apart(a: Spot, b: Spot): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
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
function straighten(notes: Notes, spots: readonly Spot[]): Vec[] {
  for (const spot of spots) spot.onTrail = true;
  const canCut = (from: Spot, to: Spot): boolean => {
    const [columns, rows] = [to.column - from.column, to.row - from.row];
    const steps = Math.max(Math.abs(columns), Math.abs(rows));
    if (steps > LONGEST_CUT) return false;
    let here = from;
    for (let step = 1; step <= steps; step++) {
      const column = from.column + Math.round((columns * step) / steps);
      const next: Spot | undefined = notes.lattice.stepTo(here, column, from.row + Math.round((rows * step) / steps));
      if (!next) return false;
      const strays = !notes.on(next).onTrail || !here.onTrail;
      if (strays && notes.toll(here, next) > 1) return false;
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
