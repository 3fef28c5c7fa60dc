import { EPSILON, boxAround, centreOf, sizeOf } from '../math/box.ts';
import { add, scale, vec } from '../math/vector.ts';
import type { Portal } from '../terrain/rooms.ts';
import { NO_NODE, type NavGrid, type NavNode } from './nav-grid.ts';
import { isSameHulls } from './nav-tile-cache.ts';
import { KNEE, SPACING } from './tile.ts';

/** Points of the lattice that he must get, to each side of an opening. Fewer would take the edge of a roof for a way. */
const CLEAR_STEPS = 3;
/** Verdicts kept for one portal. Its door may be open, or shut to one guard and not to another. */
const MAX_KEPT = 4;

/** Whether he can stand in a portal and, if it is upright, walk through it. */
export function isPassable(lattice: NavGrid, portal: Portal): boolean {
  const { radius, height, step, drop } = lattice.traveller;
  // No body outside this can change the answer, so it holds for as long as those inside stay.
  const across = radius + (CLEAR_STEPS + 2) * SPACING;
  const up = 2 * height + KNEE + (CLEAR_STEPS + 1) * Math.max(step, drop);
  const half = add(scale(sizeOf(portal.box), 0.5), vec(across, up, across));
  const hulls = lattice.hullsWithin(boxAround(centreOf(portal.box), half));
  const { verdicts } = lattice.floors;
  const kept = verdicts.get(portal) ?? [];
  const known = kept.find((each) => each.drop === drop && isSameHulls(each.hulls, hulls));
  if (known) return known.passes;
  const passes = findsWayThrough(lattice, portal);
  verdicts.set(portal, [{ hulls, drop, passes }, ...kept].slice(0, MAX_KEPT));
  return passes;
}

function findsWayThrough(lattice: NavGrid, { box: { min, max } }: Portal): boolean {
  const [columns, rows] = [Number(max.x - min.x < EPSILON), Number(max.z - min.z < EPSILON)];
  const [lowest, highest] = [min.y - KNEE - SPACING, max.y - KNEE + SPACING];
  for (let column = Math.round(min.x / SPACING); column <= Math.round(max.x / SPACING); column++) {
    for (let row = Math.round(min.z / SPACING); row <= Math.round(max.z / SPACING); row++) {
      for (const spot of lattice.at(column, row, lowest, highest)) {
        if (columns === rows || (walksOn(lattice, spot, columns, rows) && walksOn(lattice, spot, -columns, -rows)))
          return true;
      }
    }
  }
  return false;
}

function walksOn(lattice: NavGrid, from: NavNode, columns: number, rows: number): boolean {
  let spot = from;
  for (let step = 0; spot !== NO_NODE && step < CLEAR_STEPS; step++) spot = lattice.stepFrom(spot, columns, rows);
  return spot !== NO_NODE;
}
