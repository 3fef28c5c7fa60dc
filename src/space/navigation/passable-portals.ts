import { EPSILON, boxAround, centreOf, sizeOf } from '../math/box.ts';
import { add, scale, vec } from '../math/vector.ts';
import type { Portal } from '../terrain/portal.ts';
import { NO_NODE, type NavGrid, type NavNode } from './nav-grid.ts';
import { isSameHulls } from './nav-tile-cache.ts';
import { KNEE_HEIGHT, NAV_SPACING } from './nav-tile.ts';

/**
 * The steps that the agent must be able to take on each side of an opening. With fewer, a roof's edge would pass as
 * one.
 */
const CLEAR_STEPS = 3;
/**
 * The number of results cached for one portal. Its door may be open or shut, and may block one guard but not another.
 */
const MAX_CACHED = 4;

/** Whether the agent can stand in a portal and, if the portal is vertical, walk through it. */
export function isPassable(grid: NavGrid, portal: Portal): boolean {
  const { radius, height, step, drop } = grid.agent;
  // No body outside this box affects the result, so the result stays valid while the bodies inside are unchanged.
  const across = radius + (CLEAR_STEPS + 2) * NAV_SPACING;
  const up = 2 * height + KNEE_HEIGHT + (CLEAR_STEPS + 1) * Math.max(step, drop);
  const half = add(scale(sizeOf(portal.bounds), 0.5), vec(across, up, across));
  const hulls = grid.hullsWithin(boxAround(centreOf(portal.bounds), half));
  const { portalResults } = grid.cache;
  const cached = portalResults.get(portal) ?? [];
  const known = cached.find((each) => each.drop === drop && isSameHulls(each.hulls, hulls));
  if (known) return known.passes;
  const passes = findsWayThrough(grid, portal);
  portalResults.set(portal, [{ hulls, drop, passes }, ...cached].slice(0, MAX_CACHED));
  return passes;
}

function findsWayThrough(grid: NavGrid, { bounds: { min, max } }: Portal): boolean {
  const [columns, rows] = [Number(max.x - min.x < EPSILON), Number(max.z - min.z < EPSILON)];
  const [lowest, highest] = [min.y - KNEE_HEIGHT - NAV_SPACING, max.y - KNEE_HEIGHT + NAV_SPACING];
  for (let column = Math.round(min.x / NAV_SPACING); column <= Math.round(max.x / NAV_SPACING); column++) {
    for (let row = Math.round(min.z / NAV_SPACING); row <= Math.round(max.z / NAV_SPACING); row++) {
      for (const node of grid.at(column, row, lowest, highest)) {
        if (
          columns === rows ||
          (canWalkStraight(grid, node, columns, rows) && canWalkStraight(grid, node, -columns, -rows))
        )
          return true;
      }
    }
  }
  return false;
}

function canWalkStraight(grid: NavGrid, from: NavNode, columns: number, rows: number): boolean {
  let node = from;
  for (let step = 0; node !== NO_NODE && step < CLEAR_STEPS; step++) node = grid.stepFrom(node, columns, rows);
  return node !== NO_NODE;
}
