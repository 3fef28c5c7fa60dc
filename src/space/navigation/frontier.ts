import FlatQueue from 'flatqueue';
import { NO_NODE, type NavNode } from './nav-grid.ts';

const UNVISITED = 0;
const OPEN = 1;
const CLOSED = 2;

/** The open and closed sets of a weighted A* search. An instance is reused, because its arrays are slow to allocate. */
export class Frontier {
  private states = new Uint8Array(0);
  /** For each discovered node: the cheapest known cost, the previous node on that path, and the heuristic. */
  private costs = new Float64Array(0);
  private parents = new Int32Array(0);
  private heuristics = new Float64Array(0);
  private readonly queue = new FlatQueue<NavNode>();
  private estimate: (node: NavNode) => number = () => 0;

  /**
   * @param weight The factor on the heuristic. Above 1 the search is faster, and a path may be longer by that factor.
   */
  constructor(private readonly weight: number) {}

  /** @param estimate The heuristic, in metres to the goal. The search never enters a node for which it is infinite. */
  begin(start: NavNode, estimate: (node: NavNode) => number): void {
    this.states.fill(UNVISITED);
    this.queue.clear();
    this.estimate = estimate;
    this.discover(start);
    this.costs[start] = 0;
    this.queue.push(start, 0);
  }

  /** Closes and returns the most promising node, or `NO_NODE` if none is open. */
  next(): NavNode {
    for (let node = this.queue.pop(); node !== undefined; node = this.queue.pop()) {
      if (this.states[node] === CLOSED) continue;
      this.states[node] = CLOSED;
      return node;
    }
    return NO_NODE;
  }

  /** Whether a node is open. An unvisited node is discovered first. */
  isOpen(node: NavNode): boolean {
    if (node >= this.states.length || this.states[node] === UNVISITED) this.discover(node);
    return this.states[node] === OPEN;
  }

  /** Records a path to `to` through `from`, if it is the cheapest so far. `to` must be open. */
  relax(from: NavNode, to: NavNode, metres: number): void {
    const cost = this.costs[from] + metres;
    if (cost >= this.costs[to]) return;
    this.costs[to] = cost;
    this.parents[to] = from;
    this.queue.push(to, cost + this.weight * this.heuristics[to]);
  }

  costOf(node: NavNode): number {
    return this.costs[node];
  }

  heuristicOf(node: NavNode): number {
    return this.heuristics[node];
  }

  pathTo(end: NavNode): NavNode[] {
    const nodes: NavNode[] = [];
    for (let node = end; node !== NO_NODE; node = this.parents[node]) nodes.push(node);
    return nodes.toReversed();
  }

  /** Drops the heuristic's closure, so that its game can be garbage-collected. */
  end(): void {
    this.estimate = () => 0;
  }

  private discover(node: NavNode): void {
    if (node >= this.states.length) {
      this.states = grown(this.states, new Uint8Array(2 * node + 1));
      this.costs = grown(this.costs, new Float64Array(2 * node + 1));
      this.parents = grown(this.parents, new Int32Array(2 * node + 1));
      this.heuristics = grown(this.heuristics, new Float64Array(2 * node + 1));
    }
    const heuristic = this.estimate(node);
    this.states[node] = heuristic < Infinity ? OPEN : CLOSED;
    this.costs[node] = Infinity;
    this.parents[node] = NO_NODE;
    this.heuristics[node] = heuristic;
  }
}

function grown<T extends Uint8Array | Int32Array | Float64Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
