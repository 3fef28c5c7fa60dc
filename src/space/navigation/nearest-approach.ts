import FlatQueue from 'flatqueue';
import { closestPointInBox, type Box } from '../math/box.ts';
import { distance, lengthOf, raise, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import type { NavPolygon } from './nav-polygon.ts';
import type { PolygonSearch, SearchNode } from './polygon-search.ts';

/** The height in metres above the floor at which a place's room is looked up. */
const KNEE_HEIGHT = 0.5;
/** The most rooms round the goal in which a place is looked for. */
const MAX_ROOMS = 24;
/** Of two places that are about as near to the goal, this makes the one with the shorter walk win. */
const WALK_WEIGHT = 0.01;

export interface Approach {
  readonly node: SearchNode;
  readonly at: Vec;
}

/**
 * The place among a search's nodes that is nearest to a goal which it did not reach. Distance is measured through
 * portals, so a walker goes to the window of a locked room, and not to the wall that the goal is behind.
 */
export function nearestApproach(rooms: Rooms, search: PolygonSearch, goal: Vec): Approach {
  const { polygons } = search;
  const open = new FlatQueue<{ room: Room; from: Vec; metres: number }>();
  const visited = new Set<Room>();
  const knee = raise(goal, KNEE_HEIGHT);
  const first = rooms.at(knee) ?? rooms.at(goal);
  if (first) open.push({ room: first, from: knee, metres: 0 }, 0);
  let best: Approach | undefined;
  let least = Infinity;
  for (let next = open.pop(); next && next.metres < least && visited.size < MAX_ROOMS; next = open.pop()) {
    const { room, from, metres } = next;
    if (visited.has(room)) continue;
    visited.add(room);
    const feet = raise(from, -KNEE_HEIGHT);
    for (let node = 0; node < polygons.length; node++) {
      const polygon = polygons[node];
      const walked = metres + WALK_WEIGHT * search.costOf(node);
      if (!isIn(room.bounds, polygon) || walked + gapTo(polygon, feet) >= least) continue;
      const at = polygon.closestTo(feet);
      const score = walked + distance(at, feet);
      if (score < least && rooms.at(raise(at, KNEE_HEIGHT)) === room) [best, least] = [{ node, at }, score];
    }
    for (const portal of rooms.portalsOf(room)) {
      const through = closestPointInBox(portal.bounds, from);
      const total = metres + distance(from, through);
      for (const beyond of portal.rooms)
        if (!visited.has(beyond)) open.push({ room: beyond, from: through, metres: total }, total);
    }
  }
  if (best) return best;
  const nearest = polygons.reduce((a, b) => (gapTo(b, goal) < gapTo(a, goal) ? b : a));
  return { node: nearest.node, at: nearest.closestTo(goal) };
}

const isIn = ({ min, max }: Box, { west, east, north, south, bottom, top }: NavPolygon): boolean =>
  west <= max.x && east >= min.x && north <= max.z && south >= min.z && bottom <= max.y && top + KNEE_HEIGHT >= min.y;

/** The distance from a polygon's bounds to a point. */
const gapTo = ({ west, east, north, south, bottom, top }: NavPolygon, { x, y, z }: Vec): number =>
  lengthOf(Math.max(0, west - x, x - east), Math.max(0, bottom - y, y - top), Math.max(0, north - z, z - south));
