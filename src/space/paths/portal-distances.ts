import TinyQueue from 'tinyqueue';
import { nearestIn } from '../box.ts';
import type { Portal, Rooms } from '../rooms.ts';
import { distance, type Vec } from '../vector.ts';

interface Way {
  readonly portal: Portal;
  /** Where the way crosses the portal. */
  readonly point: Vec;
  readonly metres: number;
}

/** Estimates how far any point is from one goal through the portals, so that a search heads for the right door. */
export function distancesThroughPortals(rooms: Rooms, goal: Vec): (from: Vec) => number {
  const ways = new Map<Portal, Way>();
  const queue = new TinyQueue<Way>([], (a, b) => a.metres - b.metres);
  const offer = (portals: readonly Portal[], from: Vec, metres: number): void => {
    for (const portal of portals.filter((each) => !ways.has(each))) {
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

  return (from) => {
    const room = rooms.at(from);
    let shortest = Infinity;
    for (const portal of room && room !== home ? rooms.portalsOf(room) : []) {
      const way = ways.get(portal);
      if (way) shortest = Math.min(shortest, way.metres + distance(from, way.point));
    }
    return shortest === Infinity ? distance(from, goal) : shortest;
  };
}
