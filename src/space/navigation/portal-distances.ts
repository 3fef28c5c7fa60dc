import FlatQueue from 'flatqueue';
import { closestPointInBox } from '../math/box.ts';
import { distance, type Vec } from '../math/vector.ts';
import type { Portal } from '../terrain/portal.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import type { NavGrid } from './nav-grid.ts';
import { isPassable } from './passable-portals.ts';

/**
 * The penalty in metres for a window or a locked door. It is finite, so that the agent still gets as near as it can.
 */
const BLOCKED_PENALTY = 200;
/** After this many crossings, only the first into each room is expanded. Many overlapping rooms would give millions. */
const MAX_ENQUEUED = 100_000;

interface Crossing {
  readonly portal: Portal;
  /** Where the route crosses the portal. */
  readonly point: Vec;
  readonly metres: number;
  /** Whether `metres` already includes this portal's `BLOCKED_PENALTY`. */
  readonly hasPenalty: boolean;
}

/**
 * The A* heuristic: the distance from any point to one goal through the portals, so that a search heads for the right
 * door. It runs Dijkstra's algorithm outwards from the goal, lazily, only as far as each query needs.
 */
export class PortalDistances {
  private readonly goalRoom: Room | undefined;
  private readonly settled = new Set<Portal>();
  private readonly blocked = new Set<Portal>();
  private readonly crossingsByRoom = new Map<Room, Crossing[]>();
  private readonly queue = new FlatQueue<Crossing>();
  private enqueued = 0;

  constructor(
    private readonly rooms: Rooms,
    private readonly grid: NavGrid,
    private readonly goal: Vec,
  ) {
    this.goalRoom = rooms.at(goal);
    if (this.goalRoom) this.expandRoom(this.goalRoom, goal, 0);
  }

  from(point: Vec, room: Room | undefined): number {
    if (!room || room === this.goalRoom) return distance(point, this.goal);
    const crossings = this.crossingsOf(room);
    let shortest = Infinity;
    for (let known = 0; ; this.settleNext()) {
      for (; known < crossings.length; known++)
        shortest = Math.min(shortest, crossings[known].metres + distance(point, crossings[known].point));
      if (!((this.queue.peekValue() ?? Infinity) < shortest)) break;
    }
    return shortest === Infinity ? distance(point, this.goal) : shortest;
  }

  private crossingsOf(room: Room): Crossing[] {
    const crossings = this.crossingsByRoom.get(room) ?? [];
    if (crossings.length === 0) this.crossingsByRoom.set(room, crossings);
    return crossings;
  }

  private expandRoom(room: Room, from: Vec, metres: number): void {
    for (const portal of this.rooms.portalsOf(room)) {
      if (this.settled.has(portal)) continue;
      const point = closestPointInBox(portal.bounds, from);
      this.enqueue({ portal, point, metres: metres + distance(from, point), hasPenalty: false });
    }
  }

  private enqueue(crossing: Crossing): void {
    this.enqueued++;
    this.queue.push(crossing, crossing.metres);
  }

  private settleNext(): void {
    const crossing = this.queue.pop();
    if (!crossing || this.settled.has(crossing.portal)) return;
    const { portal, point, metres } = crossing;
    if (!crossing.hasPenalty && !this.passes(portal))
      return this.enqueue({ portal, point, metres: metres + BLOCKED_PENALTY, hasPenalty: true });
    this.settled.add(portal);
    for (const room of portal.rooms) {
      if (this.enqueued > MAX_ENQUEUED && this.crossingsOf(room).length > 0) continue;
      this.crossingsOf(room).push(crossing);
      this.expandRoom(room, point, metres);
    }
  }

  private passes(portal: Portal): boolean {
    if (this.blocked.has(portal)) return false;
    if (isPassable(this.grid, portal)) return true;
    this.blocked.add(portal);
    return false;
  }
}
