import FlatQueue from 'flatqueue';
import { NO_NODE, type NavNode } from './nav-grid.ts';

const UNMET = 0;
const OPEN = 1;
const CLOSED = 2;

/** The books of an A* search over spots. One is used again and again, since its arrays are slow to make. */
export class Frontier {
  private states = new Uint8Array(0);
  /** For each spot that has been met: the cheapest way there so far, whence it comes, and an estimate of the rest. */
  private costs = new Float64Array(0);
  private froms = new Int32Array(0);
  private lefts = new Float64Array(0);
  private readonly queue = new FlatQueue<NavNode>();
  private estimate: (spot: NavNode) => number = () => 0;

  /** @param greed Above 1, the search is quicker, and a way may be longer by as much. */
  constructor(private readonly greed: number) {}

  /** @param estimate Metres from a spot to the goal. Where it is endless, the search does not go. */
  begin(start: NavNode, estimate: (spot: NavNode) => number): void {
    this.states.fill(UNMET);
    this.queue.clear();
    this.estimate = estimate;
    this.meet(start);
    this.costs[start] = 0;
    this.queue.push(start, 0);
  }

  /** The most promising spot, which is then closed; `NO_SPOT` when none is left. */
  next(): NavNode {
    for (let spot = this.queue.pop(); spot !== undefined; spot = this.queue.pop()) {
      if (this.states[spot] === CLOSED) continue;
      this.states[spot] = CLOSED;
      return spot;
    }
    return NO_NODE;
  }

  /** Whether a way to a spot is still worth costing. */
  admits(spot: NavNode): boolean {
    if (spot >= this.states.length || this.states[spot] === UNMET) this.meet(spot);
    return this.states[spot] === OPEN;
  }

  /** @param to One that it admits. */
  offer(from: NavNode, to: NavNode, metres: number): void {
    const cost = this.costs[from] + metres;
    if (cost >= this.costs[to]) return;
    this.costs[to] = cost;
    this.froms[to] = from;
    this.queue.push(to, cost + this.greed * this.lefts[to]);
  }

  costOf(spot: NavNode): number {
    return this.costs[spot];
  }

  leftOf(spot: NavNode): number {
    return this.lefts[spot];
  }

  trailTo(end: NavNode): NavNode[] {
    const spots: NavNode[] = [];
    for (let spot = end; spot !== NO_NODE; spot = this.froms[spot]) spots.push(spot);
    return spots.toReversed();
  }

  /** Lets go of the search, and with it of its game. */
  end(): void {
    this.estimate = () => 0;
  }

  private meet(spot: NavNode): void {
    if (spot >= this.states.length) {
      this.states = grown(this.states, new Uint8Array(2 * spot + 1));
      this.costs = grown(this.costs, new Float64Array(2 * spot + 1));
      this.froms = grown(this.froms, new Int32Array(2 * spot + 1));
      this.lefts = grown(this.lefts, new Float64Array(2 * spot + 1));
    }
    const left = this.estimate(spot);
    this.states[spot] = left < Infinity ? OPEN : CLOSED;
    this.costs[spot] = Infinity;
    this.froms[spot] = NO_NODE;
    this.lefts[spot] = left;
  }
}

function grown<T extends Uint8Array | Int32Array | Float64Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
