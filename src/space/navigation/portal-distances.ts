import FlatQueue from 'flatqueue';
import { nearestIn } from '../math/box.ts';
import { distance, type Vec } from '../math/vector.ts';
import type { Portal, Room, Rooms } from '../terrain/rooms.ts';
import type { NavGrid } from './nav-grid.ts';
import { isPassable } from './passages.ts';

/** Metres that a window or a locked door adds to a way. The way still counts, since he may as well go as near as he can. */
const DETOUR = 200;
/** After this many ways, only the first into each room is followed. Heaps of overlapping rooms have millions. */
const MAX_OFFERS = 100_000;

interface Way {
  readonly portal: Portal;
  /** Where the way crosses the portal. */
  readonly point: Vec;
  readonly metres: number;
  /** Whether `metres` has any `DETOUR` of this portal in it. */
  readonly isTried: boolean;
}

/**
 * Estimates how far any point is from one goal through the portals, so that a search heads for the right door. It works
 * outwards from the goal, and only as far as it is asked.
 */
export class PortalDistances {
  private readonly home: Room | undefined;
  private readonly settled = new Set<Portal>();
  private readonly barred = new Set<Portal>();
  private readonly waysOut = new Map<Room, Way[]>();
  private readonly queue = new FlatQueue<Way>();
  private offers = 0;

  constructor(
    private readonly rooms: Rooms,
    private readonly lattice: NavGrid,
    private readonly goal: Vec,
  ) {
    this.home = rooms.at(goal);
    if (this.home) this.offer(this.home, goal, 0);
  }

  from(point: Vec, room: Room | undefined): number {
    if (!room || room === this.home) return distance(point, this.goal);
    const ways = this.waysOf(room);
    let shortest = Infinity;
    for (let known = 0; ; this.settleNext()) {
      for (; known < ways.length; known++)
        shortest = Math.min(shortest, ways[known].metres + distance(point, ways[known].point));
      if (!((this.queue.peekValue() ?? Infinity) < shortest)) break;
    }
    return shortest === Infinity ? distance(point, this.goal) : shortest;
  }

  private waysOf(room: Room): Way[] {
    const ways = this.waysOut.get(room) ?? [];
    if (ways.length === 0) this.waysOut.set(room, ways);
    return ways;
  }

  private offer(room: Room, from: Vec, metres: number): void {
    for (const portal of this.rooms.portalsOf(room)) {
      if (this.settled.has(portal)) continue;
      const point = nearestIn(portal.box, from);
      this.enqueue({ portal, point, metres: metres + distance(from, point), isTried: false });
    }
  }

  private enqueue(way: Way): void {
    this.offers++;
    this.queue.push(way, way.metres);
  }

  private settleNext(): void {
    const way = this.queue.pop();
    if (!way || this.settled.has(way.portal)) return;
    const { portal, point, metres } = way;
    if (!way.isTried && !this.passes(portal))
      return this.enqueue({ portal, point, metres: metres + DETOUR, isTried: true });
    this.settled.add(portal);
    for (const room of portal.rooms) {
      if (this.offers > MAX_OFFERS && this.waysOf(room).length > 0) continue;
      this.waysOf(room).push(way);
      this.offer(room, point, metres);
    }
  }

  private passes(portal: Portal): boolean {
    if (this.barred.has(portal)) return false;
    if (isPassable(this.lattice, portal)) return true;
    this.barred.add(portal);
    return false;
  }
}
