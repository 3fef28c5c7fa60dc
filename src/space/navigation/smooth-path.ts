import { flatDistance, type Vec } from '../math/vector.ts';
import { pullString } from './funnel.ts';
import type { NavPoint, NavPolygon } from './nav-polygon.ts';
import type { NavQuery } from './nav-query.ts';
import { ACROSS_X, ACROSS_Z, LINK_STRIDE, RIGHT_X, RIGHT_Z, TOLL, type NavLink } from './polygon-links.ts';
import { regionContains } from './region.ts';
import { heightOn, type Slope } from './surfaces.ts';

/** The room in metres that a path leaves between the walker and the corners that it turns round, where there is any. */
const CLEARANCE = 0.25;
/** How far a straight walk may stray off the mesh, in metres. */
const SLACK = 0.004;
/** A walk that crosses a link this many metres from both of its ends needs no other. */
const SURE_EXIT = 0.03;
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
  for (let metres = CLEARANCE; metres > CLEARANCE / 8; metres *= 0.42) {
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
  /** The surfaces for which the corridor pays a toll. */
  private readonly paidFor = new Set<Slope>();

  constructor(
    private readonly query: NavQuery,
    corridor: readonly NavLink[],
  ) {
    for (const { to, toll } of corridor) if (toll > 0) this.paidFor.add(to.slope);
  }

  connects(from: NavPoint, { x, y, z }: Vec): boolean {
    const polygon = this.follow(from, x, z);
    // A corner on a ledge may be met from above or from below. Another storey is a whole body's height away.
    return polygon !== undefined && Math.abs(heightOn(polygon.slope, x, z) - y) <= this.query.mesh.size.height / 2;
  }

  /** The polygon on which a straight walk ends, or `undefined` if something is in the way. */
  follow(from: NavPoint, toX: number, toZ: number): NavPolygon | undefined {
    const { x, z } = from.at;
    const length = Math.sqrt((toX - x) * (toX - x) + (toZ - z) * (toZ - z));
    const dx = (toX - x) / length;
    const dz = (toZ - z) / length;
    let { polygon } = from;
    for (let crossed = 0; crossed < MAX_CROSSED; crossed++) {
      const { targets, numbers } = this.query.linksOf(polygon);
      let exit = -1;
      let widest = -SLACK;
      for (let index = 0, at = 0; index < targets.length; index++, at += LINK_STRIDE) {
        const width = dx * numbers[at + ACROSS_Z] - dz * numbers[at + ACROSS_X];
        if (width <= 1e-6) continue;
        const right = dz * (numbers[at + RIGHT_X] - x) - dx * (numbers[at + RIGHT_Z] - z);
        const room = Math.min(width - right, right);
        if (room <= widest || !this.mayCross(targets[index], numbers[at + TOLL])) continue;
        widest = room;
        exit = index;
        if (room > SURE_EXIT) break;
      }
      const at = exit * LINK_STRIDE;
      const isPastExit =
        exit >= 0 &&
        (toX - numbers[at + RIGHT_X]) * numbers[at + ACROSS_Z] -
          (toZ - numbers[at + RIGHT_Z]) * numbers[at + ACROSS_X] >
          SLACK;
      if (!isPastExit && regionContains(polygon.region, toX, toZ, SLACK)) return polygon;
      if (exit < 0) return undefined;
      polygon = targets[exit];
    }
    return undefined;
  }

  private mayCross(to: NavPolygon, toll: number): boolean {
    return to.cost === 1 && (toll === 0 || (toll < Infinity && this.paidFor.has(to.slope)));
  }
}
