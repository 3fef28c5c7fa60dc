import FlatQueue from 'flatqueue';
import { flatDistance, lengthOf, raise, vec, type Vec } from '../math/vector.ts';
import type { Space } from '../space.ts';
import { findCoarsePath } from './coarse-path.ts';
import { Corridor } from './corridor.ts';
import { Frontier } from './frontier.ts';
import { NO_NODE, NavGrid, type NavAgent, type NavNode } from './nav-grid.ts';
import { KNEE_HEIGHT, NAV_SPACING } from './nav-tile.ts';
import { PortalDistances } from './portal-distances.ts';
import { straighten } from './straighten.ts';

export interface NavPath {
  /** The waypoints to walk through. The last is the end of the path. */
  readonly corners: readonly Vec[];
  /** Whether the path reaches the goal. If not, it leads as close as the search got. */
  readonly complete: boolean;
  /** The cost of the search, as an equivalent number of nodes expanded. */
  readonly effort: number;
}

export interface PathGoal {
  readonly point: Vec;
  /** Tests whether a position is close enough. Without it, the path goes to the point itself. */
  readonly reached?: (feet: Vec) => boolean;
  /** The largest floor area to search, in m². It bounds the time spent on an unreachable goal. */
  readonly area: number;
}

/** Expanding one region takes about as long as expanding this many nodes. */
const NODES_PER_REGION = 8;
/** If the coarse path falls short of the goal, the fine search stops after this many nodes that get no nearer. */
const MAX_STALLED_NODES = 300;

const frontier = new Frontier(1.8);

/**
 * Finds a path by hierarchical A*: first over the connected regions of each tile, then over the nodes in a corridor
 * along that coarse path. The result is then straightened.
 */
export function findPath(space: Space, agent: NavAgent, start: Vec, goal: PathGoal): NavPath {
  const grid = new NavGrid(space, agent);
  const first = nearestNode(space, grid, start);
  if (first === NO_NODE) return { corners: [], complete: false, effort: 0 };
  const last = nearestNode(space, grid, goal.point);
  const aim = goal.reached || last === NO_NODE ? goal.point : grid.positionOf(last);
  const distances = new PortalDistances(space.terrain.rooms, grid, raise(aim, KNEE_HEIGHT));
  const estimate = (node: NavNode): number => distances.from(grid.positionOf(node, KNEE_HEIGHT), grid.roomOf(node));
  const coarse = findCoarsePath(grid, first, last, estimate, goal.area / (NAV_SPACING * NAV_SPACING));
  const corridor = new Corridor(grid, coarse, estimate);
  const end = coarse.centres[coarse.centres.length - 1];
  const reachesGoal = last !== NO_NODE && grid.regionCentreOf(last) === end;
  const isGoal = (node: NavNode): boolean => (goal.reached ? goal.reached(grid.positionOf(node)) : node === last);

  frontier.begin(first, (node) => corridor.heuristicOf(node));
  const { best, complete, tried } = searchNodes(grid, corridor, isGoal, reachesGoal ? -Infinity : estimate(end));
  frontier.end();
  const corners = straighten(grid, frontier.pathTo(best));
  if (complete && !goal.reached && flatDistance(aim, goal.point) < NAV_SPACING)
    corners[corners.length - 1] = vec(goal.point.x, aim.y, goal.point.z);
  return { corners, complete, effort: tried + NODES_PER_REGION * coarse.tried };
}

/**
 * The fine search: A* over the nodes of the corridor.
 * @param attainable The search does not give up before it is within this many metres of the goal.
 */
function searchNodes(
  grid: NavGrid,
  corridor: Corridor,
  isGoal: (node: NavNode) => boolean,
  attainable: number,
): { best: NavNode; complete: boolean; tried: number } {
  let best = NO_NODE;
  let tried = 0;
  let limit = Infinity;
  for (let node = frontier.next(); node !== NO_NODE && tried < limit; node = frontier.next()) {
    if (!corridor.enter(node)) continue;
    tried++;
    if (isGoal(node)) return { best: node, complete: true, tried };
    if (best === NO_NODE || frontier.heuristicOf(node) < frontier.heuristicOf(best)) {
      best = node;
      if (frontier.heuristicOf(node) <= attainable) limit = tried + MAX_STALLED_NODES;
    }
    expandNode(grid, node);
  }
  return { best, complete: false, tried };
}

function expandNode(grid: NavGrid, node: NavNode): void {
  const y = grid.heightOf(node);
  for (let columns = -1; columns <= 1; columns++) {
    for (let rows = -1; rows <= 1; rows++) {
      const next = grid.stepFrom(node, columns, rows);
      if (next === NO_NODE || !frontier.isOpen(next)) continue;
      const rise = grid.heightOf(next) - y;
      frontier.relax(
        node,
        next,
        lengthOf(columns * NAV_SPACING, rise, rows * NAV_SPACING) * grid.costMultiplier(next, rise),
      );
    }
  }
}

/** The closest node that has a line of sight to a point. */
function nearestNode(space: Space, grid: NavGrid, point: Vec): NavNode {
  const nearest = new FlatQueue<NavNode>();
  for (const node of grid.near(point)) nearest.push(node, grid.distanceTo(node, point));
  for (let node = nearest.pop(); node !== undefined; node = nearest.pop())
    if (space.isClear(raise(point, 0.4), grid.positionOf(node, 0.4))) return node;
  return NO_NODE;
}
