import TinyQueue from 'tinyqueue';
import { nearestIn } from '../box.ts';
import type { Portal, Room, Rooms } from '../rooms.ts';
import { distance, type Vec } from '../vector.ts';

interface Way {
  readonly portal: Portal;
  /** Where the way crosses the portal. */
  readonly point: Vec;
  readonly metres: number;
}

/** Estimates how far any point is from one goal through the portals, so that a search heads for the right door. */
export function distancesThroughPortals(rooms: Rooms, goal: Vec): (from: Vec, room: Room | undefined) => number {
  const ways = new Map<Portal, Way>();
  const queue = new TinyQueue<Way>([], (a, b) => a.metres - b.metres);
  const offer = (portals: readonly Portal[], from: Vec, metres: number): void => {
    for (const portal of portals) {
      if (ways.has(portal)) continue;
      const point = nearestIn(portal.box, from);
      queue.push({ portal, point, metres: metres + distance(from, point) });
    }
  };
  const home = rooms.at(goal);
  if (home) offer(rooms.portalsOf(home), goal, 0);
  for (let way = queue.pop(); way; way = queue.pop()) {
    if (ways.has(way.portal)) continue;
    ways.set(way.portal, way);
    for (const room of way.portal.rooms) offer(rooms.portalsOf(room), way.point, way.metres);
  }

  let lastRoom = home;
  let waysOut: Way[] = [];
  return (from, room) => {
    if (room !== lastRoom)
      waysOut = (room && room !== home ? rooms.portalsOf(room) : [])
        .map((portal) => ways.get(portal))
        .filter((way) => way !== undefined);
    lastRoom = room;
    let shortest = Infinity;
    for (const way of waysOut) shortest = Math.min(shortest, way.metres + distance(from, way.point));
    return shortest === Infinity ? distance(from, goal) : shortest;
  };
}
