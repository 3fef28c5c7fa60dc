import FlatQueue from 'flatqueue';
import { flatDistance, lengthOf, raise, vec, type Vec } from '../math/vector.ts';
import type { Space } from '../space.ts';
import { Corridor } from './corridor.ts';
import { Frontier } from './frontier.ts';
import { NO_NODE, NavGrid, type NavNode, type Traveller } from './nav-grid.ts';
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
  const lattice = new NavGrid(space, traveller);
  const first = nearestSpot(space, lattice, start);
  if (first === NO_NODE) return { corners: [], complete: false, effort: 0 };
  const last = nearestSpot(space, lattice, goal.point);
  const aim = goal.reached || last === NO_NODE ? goal.point : lattice.placeOf(last);
  const distances = new PortalDistances(space.terrain.rooms, lattice, raise(aim, KNEE));
  const left = (spot: NavNode): number => distances.from(lattice.placeOf(spot, KNEE), lattice.roomOf(spot));
  const sketch = scout(lattice, first, last, left, goal.area / (SPACING * SPACING));
  const corridor = new Corridor(lattice, sketch, left);
  const end = sketch.centres[sketch.centres.length - 1];
  const isSure = last !== NO_NODE && lattice.centreOf(last) === end;
  const isGoal = (spot: NavNode): boolean => (goal.reached ? goal.reached(lattice.placeOf(spot)) : spot === last);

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
  lattice: NavGrid,
  corridor: Corridor,
  isGoal: (spot: NavNode) => boolean,
  attainable: number,
): { best: NavNode; complete: boolean; tried: number } {
  let best = NO_NODE;
  let tried = 0;
  let limit = Infinity;
  for (let spot = frontier.next(); spot !== NO_NODE && tried < limit; spot = frontier.next()) {
    if (!corridor.enter(spot)) continue;
    tried++;
    if (isGoal(spot)) return { best: spot, complete: true, tried };
    if (best === NO_NODE || frontier.leftOf(spot) < frontier.leftOf(best)) {
      best = spot;
      if (frontier.leftOf(spot) <= attainable) limit = tried + LAST_LOOK;
    }
    offerSteps(lattice, spot);
  }
  return { best, complete: false, tried };
}

function offerSteps(lattice: NavGrid, spot: NavNode): void {
  const y = lattice.heightOf(spot);
  for (let columns = -1; columns <= 1; columns++) {
    for (let rows = -1; rows <= 1; rows++) {
      const next = lattice.stepFrom(spot, columns, rows);
      if (next === NO_NODE || !frontier.admits(next)) continue;
      const rise = lattice.heightOf(next) - y;
      frontier.offer(spot, next, lengthOf(columns * SPACING, rise, rows * SPACING) * lattice.toll(next, rise));
    }
  }
}

/** The closest place to stand that is in sight of a point. */
function nearestSpot(space: Space, lattice: NavGrid, point: Vec): NavNode {
  const nearest = new FlatQueue<NavNode>();
  for (const spot of lattice.near(point)) nearest.push(spot, lattice.distanceTo(spot, point));
  for (let spot = nearest.pop(); spot !== undefined; spot = nearest.pop())
    if (space.isClear(raise(point, 0.4), lattice.placeOf(spot, 0.4))) return spot;
  return NO_NODE;
}
