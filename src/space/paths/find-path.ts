import FlatQueue from 'flatqueue';
import type { Space } from '../space.ts';
import { flatDistance, lengthOf, raise, vec, type Vec } from '../vector.ts';
import { Corridor } from './corridor.ts';
import { Frontier } from './frontier.ts';
import { Lattice, NO_SPOT, type Spot, type Traveller } from './lattice.ts';
import { PortalDistances } from './portal-distances.ts';
import { scout } from './scout.ts';
import { straighten } from './straighten.ts';
import { KNEE, SPACING } from './tile.ts';

export interface Path {
  /** The corners to walk through, the last being the end. */
  readonly corners: readonly Vec[];
  /** If not, the path leads as close as the search got. */
  readonly complete: boolean;
  /** What the search took, as so many spots tried. */
  readonly effort: number;
}

export interface Goal {
  readonly point: Vec;
  /** Whether standing here will do. Left out, the path goes to the point itself. */
  readonly reached?: (feet: Vec) => boolean;
  /** The most floor to search, in m². It bounds the time spent on a goal that cannot be reached. */
  readonly area: number;
}

/** Spots that take as long to try as one patch. */
const PATCH_EFFORT = 8;
/** Spots that are tried at the end of a rough way that falls short, after the last that was any nearer. */
const LAST_LOOK = 300;

const frontier = new Frontier(1.8);

/** A rough way from patch to patch, then A* over the spots along it, straightened afterwards. */
export function findPath(space: Space, traveller: Traveller, start: Vec, goal: Goal): Path {
  const lattice = new Lattice(space, traveller);
  const first = nearestSpot(space, lattice, start);
  if (first === NO_SPOT) return { corners: [], complete: false, effort: 0 };
  const last = nearestSpot(space, lattice, goal.point);
  const aim = goal.reached || last === NO_SPOT ? goal.point : lattice.placeOf(last);
  const distances = new PortalDistances(space.terrain.rooms, lattice, raise(aim, KNEE));
  const left = (spot: Spot): number => distances.from(lattice.placeOf(spot, KNEE), lattice.roomOf(spot));
  const sketch = scout(lattice, first, last, left, goal.area / (SPACING * SPACING));
  const corridor = new Corridor(lattice, sketch, left);
  const end = sketch.centres[sketch.centres.length - 1];
  const isSure = last !== NO_SPOT && lattice.centreOf(last) === end;
  const isGoal = (spot: Spot): boolean => (goal.reached ? goal.reached(lattice.placeOf(spot)) : spot === last);

  frontier.begin(first, (spot) => corridor.leftFrom(spot));
  const { best, complete, tried } = searchSpots(lattice, corridor, isGoal, isSure ? -Infinity : left(end));
  frontier.end();
  const corners = straighten(lattice, frontier.trailTo(best));
  if (complete && !goal.reached && flatDistance(aim, goal.point) < SPACING)
    corners[corners.length - 1] = vec(goal.point.x, aim.y, goal.point.z);
  return { corners, complete, effort: tried + PATCH_EFFORT * sketch.tried };
}

/** @param attainable Metres. It does not give up before it has got this near. */
function searchSpots(
  lattice: Lattice,
  corridor: Corridor,
  isGoal: (spot: Spot) => boolean,
  attainable: number,
): { best: Spot; complete: boolean; tried: number } {
  let best = NO_SPOT;
  let tried = 0;
  let limit = Infinity;
  for (let spot = frontier.next(); spot !== NO_SPOT && tried < limit; spot = frontier.next()) {
    if (!corridor.enter(spot)) continue;
    tried++;
    if (isGoal(spot)) return { best: spot, complete: true, tried };
    if (best === NO_SPOT || frontier.leftOf(spot) < frontier.leftOf(best)) {
      best = spot;
      if (frontier.leftOf(spot) <= attainable) limit = tried + LAST_LOOK;
    }
    offerSteps(lattice, spot);
  }
  return { best, complete: false, tried };
}

function offerSteps(lattice: Lattice, spot: Spot): void {
  const y = lattice.heightOf(spot);
  for (let columns = -1; columns <= 1; columns++) {
    for (let rows = -1; rows <= 1; rows++) {
      const next = lattice.stepFrom(spot, columns, rows);
      if (next === NO_SPOT || !frontier.admits(next)) continue;
      const rise = lattice.heightOf(next) - y;
      frontier.offer(spot, next, lengthOf(columns * SPACING, rise, rows * SPACING) * lattice.toll(next, rise));
    }
  }
}

/** The closest place to stand that is in sight of a point. */
function nearestSpot(space: Space, lattice: Lattice, point: Vec): Spot {
  const nearest = new FlatQueue<Spot>();
  for (const spot of lattice.near(point)) nearest.push(spot, lattice.distanceTo(spot, point));
  for (let spot = nearest.pop(); spot !== undefined; spot = nearest.pop())
    if (space.isClear(raise(point, 0.4), lattice.placeOf(spot, 0.4))) return spot;
  return NO_SPOT;
}
