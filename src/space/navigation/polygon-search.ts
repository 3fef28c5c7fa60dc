import FlatQueue from 'flatqueue';
import { lengthOf, vec, type Vec } from '../math/vector.ts';
import type { NavLink, NavPoint, NavPolygon } from './nav-polygon.ts';
import type { NavQuery } from './nav-query.ts';
import { heightOn } from './surfaces.ts';

/**
 * Beyond this many metres from the goal, a metre counts for `FAR_WEIGHT` in the heuristic (weighted A*). A far goal
 * then costs work in proportion to its distance, and a near one still gets the shortest way.
 */
const NEAR_METRES = 25;
const FAR_WEIGHT = 1.6;

/** A polygon that a search has come to, and the best way there that it knows. */
export class SearchNode {
  parent: SearchNode | undefined = undefined;
  /** The link from the parent. */
  link: NavLink | undefined = undefined;
  /** The point at which the way enters the polygon. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** The cost up to that point, and the straight distance from there to the goal. */
  cost = Infinity;
  remaining = Infinity;
  isClosed = false;

  constructor(readonly polygon: NavPolygon) {}

  get entry(): Vec {
    return vec(this.x, this.y, this.z);
  }
}

let searches = 0;

/** A* over the polygons of the mesh. It marks the polygons, so finish with one search before starting another. */
export class PolygonSearch {
  /** Every node so far, open or closed. */
  readonly nodes: SearchNode[] = [];
  private readonly open = new FlatQueue<SearchNode>();
  private readonly serial = ++searches;

  constructor(
    private readonly query: NavQuery,
    { polygon, at }: NavPoint,
    private readonly goal: Vec,
  ) {
    const node = this.nodeOf(polygon);
    [node.x, node.y, node.z, node.cost] = [at.x, at.y, at.z, 0];
    node.remaining = lengthOf(goal.x - at.x, goal.y - at.y, goal.z - at.z);
    this.open.push(node, 0);
  }

  /** Closes and returns the most promising open node. */
  next(): SearchNode | undefined {
    let node = this.open.pop();
    while (node?.isClosed) node = this.open.pop();
    if (node) node.isClosed = true;
    return node;
  }

  expand(from: SearchNode): void {
    const { x: goalX, y: goalY, z: goalZ } = this.goal;
    const { polygon, x: fromX, y: fromY, z: fromZ } = from;
    for (const link of this.query.linksOf(polygon)) {
      if (link.toll === Infinity) continue;
      const node = this.nodeOf(link.to);
      if (node.isClosed) continue;
      // The way crosses the link where it is shortest from here to the goal. It leaves a costly polygon at once.
      const { rightX, rightZ } = link;
      const dx = link.leftX - rightX;
      const dz = link.leftZ - rightZ;
      const fromAlong = (fromX - rightX) * dx + (fromZ - rightZ) * dz;
      const goalAlong = (goalX - rightX) * dx + (goalZ - rightZ) * dz;
      const fromAside = Math.abs((fromX - rightX) * dz - (fromZ - rightZ) * dx);
      const goalAside = Math.abs((goalX - rightX) * dz - (goalZ - rightZ) * dx);
      const share = polygon.cost > link.to.cost ? 0 : fromAside / (fromAside + goalAside + 1e-12);
      const along = (fromAlong + (goalAlong - fromAlong) * share) / (dx * dx + dz * dz);
      const fraction = along < 0 ? 0 : along > 1 ? 1 : along;
      const x = rightX + dx * fraction;
      const z = rightZ + dz * fraction;
      const y = heightOn(link.to.slope, x, z);
      const cost = from.cost + polygon.cost * lengthOf(x - fromX, y - fromY, z - fromZ) + link.toll;
      const remaining = lengthOf(goalX - x, goalY - y, goalZ - z);
      if (cost + remaining >= node.cost + node.remaining) continue;
      node.parent = from;
      node.link = link;
      node.x = x;
      node.y = y;
      node.z = z;
      node.cost = cost;
      node.remaining = remaining;
      this.open.push(node, cost + remaining + (FAR_WEIGHT - 1) * Math.max(0, remaining - NEAR_METRES));
    }
  }

  private nodeOf(polygon: NavPolygon): SearchNode {
    if (polygon.search !== this.serial) {
      polygon.search = this.serial;
      polygon.node = this.nodes.push(new SearchNode(polygon)) - 1;
    }
    return this.nodes[polygon.node];
  }
}

/** The links from the start of a search to a node. */
export function corridorTo(end: SearchNode): NavLink[] {
  const links: NavLink[] = [];
  for (let node: SearchNode | undefined = end; node?.link; node = node.parent) links.push(node.link);
  return links.toReversed();
}
