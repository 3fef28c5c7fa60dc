import FlatQueue from 'flatqueue';
import { lengthOf, vec, type Vec } from '../math/vector.ts';
import type { NavPoint, NavPolygon } from './nav-polygon.ts';
import type { NavQuery } from './nav-query.ts';
import {
  ACROSS_X,
  ACROSS_Y,
  ACROSS_Z,
  LINK_STRIDE,
  RIGHT_X,
  RIGHT_Y,
  RIGHT_Z,
  TOLL,
  type NavLink,
} from './polygon-links.ts';

/**
 * Beyond this many metres from the goal, a metre counts for `FAR_WEIGHT` in the heuristic (weighted A*). A far goal
 * then costs work in proportion to its distance, and the way is still close to the shortest.
 */
const NEAR_METRES = 10;
const FAR_WEIGHT = 1.6;
/** The heuristic adds this many metres for each metre up or down, since stairs are long and seldom lie on the way. */
const STOREY_WEIGHT = 3.5;
/** It leaves out the height that this gradient would cover on the way, or paths over hills would follow the contours. */
const FREE_GRADIENT = 0.05;

/** A polygon that a search has come to, as an index into `polygons`. The start is 0. */
export type SearchNode = number;

/**
 * The layout of a node: the point at which the best way enters its polygon, the cost up to there, the straight distance
 * on to the goal, the node before, and the index of the link among that node's.
 */
const X = 0;
const Y = 1;
const Z = 2;
const COST = 3;
const REMAINING = 4;
const PARENT = 5;
const LINK = 6;
const IS_CLOSED = 7;
const STRIDE = 8;

/** Scratch space that all searches share. A typed array keeps its numbers unboxed. */
let scratch = new Float64Array(1024 * STRIDE);
const open = new FlatQueue<SearchNode>();
let searches = 0;

/** A* over the polygons of the mesh. Finish with one search before starting another. */
export class PolygonSearch {
  /** The polygon of every node so far, open or closed. */
  readonly polygons: NavPolygon[] = [];
  private nodes = scratch;
  private readonly serial = ++searches;

  constructor(
    private readonly query: NavQuery,
    { polygon, at }: NavPoint,
    private readonly goal: Vec,
  ) {
    this.addNode(polygon);
    this.nodes.set([at.x, at.y, at.z, 0, lengthOf(goal.x - at.x, goal.y - at.y, goal.z - at.z)]);
    open.clear();
    open.push(0, 0);
  }

  /** Lets the search into any nooks that lie on the way to these places. Call it before the first `expand`. */
  allowEndsAt(places: readonly NavPoint[]): void {
    const nooks = places.map(({ polygon }) => polygon).filter(({ isNook }) => isNook);
    for (let nook = nooks.pop(); nook; nook = nooks.pop()) {
      for (const neighbour of this.query.linksOf(nook).targets) {
        if (neighbour.isNook && neighbour.nookSearch !== this.serial) nooks.push(neighbour);
        neighbour.nookSearch = this.serial;
      }
    }
  }

  /** Adds the nooks that lie within `metres` of the goal, once the search has failed to reach it. */
  addNooks(metres: number): void {
    for (let node = 0; node < this.polygons.length; node++) {
      const polygon = this.polygons[node];
      if (!(polygon.isNook || this.nodes[node * STRIDE + IS_CLOSED]) || !polygon.isNear(this.goal, metres)) continue;
      polygon.nookSearch = this.serial;
      this.nodes[node * STRIDE + IS_CLOSED] = 1;
      this.expand(node);
    }
  }

  entryOf(node: SearchNode): Vec {
    return vec(this.nodes[node * STRIDE + X], this.nodes[node * STRIDE + Y], this.nodes[node * STRIDE + Z]);
  }

  costOf(node: SearchNode): number {
    return this.nodes[node * STRIDE + COST];
  }

  remainingFrom(node: SearchNode): number {
    return this.nodes[node * STRIDE + REMAINING];
  }

  /** The links from the start to a node. */
  corridorTo(end: SearchNode): NavLink[] {
    const links: NavLink[] = [];
    for (let node = end; node > 0; node = this.nodes[node * STRIDE + PARENT])
      links.push(
        this.query.linksOf(this.polygons[this.nodes[node * STRIDE + PARENT]]).at(this.nodes[node * STRIDE + LINK]),
      );
    return links.toReversed();
  }

  /** Closes and returns the most promising open node. */
  next(): SearchNode | undefined {
    let node = open.pop();
    while (node !== undefined && this.nodes[node * STRIDE + IS_CLOSED]) node = open.pop();
    if (node !== undefined) this.nodes[node * STRIDE + IS_CLOSED] = 1;
    return node;
  }

  expand(from: SearchNode): void {
    const { x: goalX, y: goalY, z: goalZ } = this.goal;
    const polygon = this.polygons[from];
    const { targets, numbers, mainCount } = this.query.linksOf(polygon);
    const nodes = this.reserve(targets.length);
    const fromX = nodes[from * STRIDE + X];
    const fromY = nodes[from * STRIDE + Y];
    const fromZ = nodes[from * STRIDE + Z];
    const fromCost = nodes[from * STRIDE + COST];
    const fromTotal = fromCost + nodes[from * STRIDE + REMAINING];
    const takesNooks = polygon.isNook || polygon.nookSearch === this.serial;
    for (let index = 0, count = takesNooks ? targets.length : mainCount; index < count; index++) {
      const to = targets[index];
      const link = index * LINK_STRIDE;
      const toll = numbers[link + TOLL];
      if (toll === Infinity) continue;
      const node = to.search === this.serial ? to.node : this.addNode(to);
      const at = node * STRIDE;
      if (nodes[at + IS_CLOSED] || nodes[at + COST] + nodes[at + REMAINING] <= fromTotal) continue;
      // The way crosses the link where it is shortest from here to the goal. It leaves a costly polygon at once.
      const rightX = numbers[link + RIGHT_X];
      const rightZ = numbers[link + RIGHT_Z];
      const dx = numbers[link + ACROSS_X];
      const dz = numbers[link + ACROSS_Z];
      const fromAlong = (fromX - rightX) * dx + (fromZ - rightZ) * dz;
      const goalAlong = (goalX - rightX) * dx + (goalZ - rightZ) * dz;
      const fromAside = Math.abs((fromX - rightX) * dz - (fromZ - rightZ) * dx);
      const goalAside = Math.abs((goalX - rightX) * dz - (goalZ - rightZ) * dx);
      const goalWeight = polygon.cost > to.cost ? 0 : fromAside;
      const fromWeight = goalAside + 1e-12;
      const along =
        (fromAlong * fromWeight + goalAlong * goalWeight) / ((fromWeight + goalWeight) * (dx * dx + dz * dz));
      const fraction = along < 0 ? 0 : along > 1 ? 1 : along;
      const x = rightX + dx * fraction;
      const y = numbers[link + RIGHT_Y] + numbers[link + ACROSS_Y] * fraction;
      const z = rightZ + dz * fraction;
      const cost = fromCost + polygon.cost * lengthOf(x - fromX, y - fromY, z - fromZ) + toll;
      const remaining = lengthOf(goalX - x, goalY - y, goalZ - z);
      if (cost + remaining >= nodes[at + COST] + nodes[at + REMAINING] - 1e-9) continue;
      nodes[at + X] = x;
      nodes[at + Y] = y;
      nodes[at + Z] = z;
      nodes[at + COST] = cost;
      nodes[at + REMAINING] = remaining;
      nodes[at + PARENT] = from;
      nodes[at + LINK] = index;
      const climb = Math.max(0, Math.abs(goalY - y) - FREE_GRADIENT * remaining);
      const bias = (FAR_WEIGHT - 1) * Math.max(0, remaining - NEAR_METRES) + STOREY_WEIGHT * climb;
      open.push(node, cost + remaining + bias);
    }
  }

  /** Returns `nodes`, with room for this many more. */
  private reserve(count: number): Float64Array {
    const needed = (this.polygons.length + count) * STRIDE;
    if (needed > this.nodes.length) {
      scratch = new Float64Array(2 * needed);
      scratch.set(this.nodes);
      this.nodes = scratch;
    }
    return this.nodes;
  }

  private addNode(polygon: NavPolygon): SearchNode {
    const node = this.polygons.push(polygon) - 1;
    const { nodes } = this;
    polygon.search = this.serial;
    polygon.node = node;
    nodes[node * STRIDE + COST] = Infinity;
    nodes[node * STRIDE + REMAINING] = nodes[node * STRIDE + IS_CLOSED] = 0;
    return node;
  }
}
