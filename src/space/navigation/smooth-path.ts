import { flatDistance, type Vec } from '../math/vector.ts';
import { pullString } from './funnel.ts';
import type { NavLink, NavPoint, NavPolygon } from './nav-polygon.ts';
import type { NavQuery } from './nav-query.ts';
import { regionContains } from './region.ts';
import { heightOn } from './surfaces.ts';

/** The room in metres that a path leaves between the walker and the corners that it turns round, where there is any. */
const CLEARANCE = 0.25;
/** How far a straight walk may stray off the mesh, in metres. */
const SLACK = 0.004;
/** The most polygons that one straight walk crosses. It keeps smoothing linear in the length of the path. */
const MAX_CROSSED = 96;

/** Turns a corridor into the corners of a path. */
export function smoothPath(query: NavQuery, start: NavPoint, corridor: readonly NavLink[], end: NavPoint): Vec[] {
  if (corridor.length === 0) return [end.at];
  const walks = new StraightWalks(query, corridor);
  const taut = pullString(start, corridor, end);
  // A corridor also bends at corners of polygons that stand in the open.
  const corners = [start];
  for (let index = 0; index < taut.length - 1; index++)
    if (!walks.connects(corners[corners.length - 1], taut[index + 1].at)) corners.push(taut[index]);
  corners.push(end);
  for (let index = 1; index < corners.length - 1; index++)
    corners[index] = widenTurn(walks, corners[index - 1], corners[index], corners[index + 1].at);
  return corners.slice(1).map(({ at }) => at);
}

/** Moves a corner away from what it turns round: by `CLEARANCE`, or to the middle of a narrower gap. */
function widenTurn(walks: StraightWalks, before: NavPoint, corner: NavPoint, after: Vec): NavPoint {
  const { x, z } = corner.at;
  const back = flatDistance(before.at, corner.at);
  const ahead = flatDistance(after, corner.at);
  const outX = (x - before.at.x) / back + (x - after.x) / ahead;
  const outZ = (z - before.at.z) / back + (z - after.z) / ahead;
  const length = Math.sqrt(outX * outX + outZ * outZ);
  if (!(length > 1e-6)) return corner;
  for (let metres = CLEARANCE; metres > CLEARANCE / 8; metres *= 0.6) {
    const dx = (outX * metres) / length;
    const dz = (outZ * metres) / length;
    if (!walks.follow(corner, x + 1.7 * dx, z + 1.7 * dz)) continue;
    const polygon = walks.follow(corner, x + dx, z + dz);
    const moved = polygon && { polygon, at: polygon.pointAt(x + dx, z + dz) };
    if (moved && walks.connects(before, moved.at) && walks.connects(moved, after)) return moved;
  }
  return corner;
}

/** Ray casts along the mesh. They take no toll and enter no cost area, unless the path's own corridor does. */
class StraightWalks {
  private readonly dear = new Set<NavPolygon>();

  constructor(
    private readonly query: NavQuery,
    corridor: readonly NavLink[],
  ) {
    for (const { to, toll } of corridor) if (toll > 0) this.dear.add(to);
  }

  connects(from: NavPoint, { x, y, z }: Vec): boolean {
    const polygon = this.follow(from, x, z);
    return polygon !== undefined && Math.abs(heightOn(polygon.slope, x, z) - y) <= this.query.mesh.size.step + SLACK;
  }

  /** The polygon on which a straight walk ends, or `undefined` if something is in the way. */
  follow(from: NavPoint, toX: number, toZ: number): NavPolygon | undefined {
    const { x, z } = from.at;
    const length = Math.sqrt((toX - x) * (toX - x) + (toZ - z) * (toZ - z));
    const dx = (toX - x) / length;
    const dz = (toZ - z) / length;
    let { polygon } = from;
    for (let crossed = 0; crossed < MAX_CROSSED; crossed++) {
      if (regionContains(polygon.region, toX, toZ, SLACK)) return polygon;
      let exit: NavLink | undefined;
      let widest = -SLACK;
      for (const link of this.query.linksOf(polygon)) {
        const left = dx * (link.leftZ - z) - dz * (link.leftX - x);
        const right = dz * (link.rightX - x) - dx * (link.rightZ - z);
        const room = Math.min(left, right);
        if (room <= widest || left + right <= 1e-6 || !this.mayCross(link)) continue;
        widest = room;
        exit = link;
      }
      if (!exit) return undefined;
      polygon = exit.to;
    }
    return undefined;
  }

  private mayCross({ to, toll }: NavLink): boolean {
    return to.cost === 1 && (toll === 0 || (toll < Infinity && this.dear.has(to)));
  }
}
