// Estimates of the vertices that view/level/ builds, so that an oversized level is rejected before it is built.
import { expandBox, sizeOf } from '../../../space/math/box.ts';
import { cornerAfter, perimeterOf } from '../../../space/math/polygon.ts';
import { flatDistance } from '../../../space/math/vector.ts';
import { facesOf } from '../../../space/terrain/faces.ts';
import { isOpening } from '../../../space/terrain/opening.ts';
import { portalSize } from '../../../space/terrain/portal.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Rooms } from '../../../space/terrain/rooms.ts';
import { stepsFor, type Solid } from '../../../space/terrain/solids.ts';
import type { StyleSpec } from '../styles.ts';
import { caveCost } from './land-cost.ts';

/** The vertices of one stone or timber with chamfered edges. */
const BLOCK = 36;
/** The vertices of a room's six sides and their mouldings. */
const SHELL = 150;
/** The vertices per metre of house front: for its ground floor and roof, and for each storey. */
const HOUSE = { base: 150, storey: 185 };
/**
 * Trim is planned along a whole side, and then omitted at its openings. Planning costs about this fraction of building.
 */
const PLANNING = 0.02;

const baysIn = (length: number, bay: number): number => Math.max(0, Math.round(length / bay) - 1);

/** The vertices of a whole wall with no openings. */
function wallCost(
  { pilasters, timbering, cornice, houses, bay }: StyleSpec,
  sky: boolean,
  length: number,
  height: number,
): number {
  const framing = timbering ? 1.3 * BLOCK * length : 0;
  if (sky && houses && height > 2.6) return framing + length * (HOUSE.base + (HOUSE.storey * height) / houses.storey);
  const pilaster = pilasters ? BLOCK * (3 + (pilasters.width < 0.3 ? 1 : Math.max(0, height - 1) / 0.6)) : 0;
  return framing + baysIn(length, bay) * pilaster + (sky && cornice ? length * BLOCK * (2.7 + 14 / bay) : 0);
}

function ceilingCost({ beams, arches, bay }: StyleSpec, length: number, span: number): number {
  const bays = baysIn(length, bay);
  const timbers = beams ? bays * (beams.braces > 0 ? 5 : 1) + baysIn(span, beams.joists ? 0.62 : bay) : 0;
  return BLOCK * timbers + (arches ? (bays * (2 * BLOCK + 8) * span) / 0.35 : 0);
}

/** Returns a function that estimates the vertices of any room of a level. */
export function roomCostEstimator(rooms: Rooms, styles: ReadonlyMap<string, StyleSpec>): (room: Room) => number {
  const outdoors = rooms.all.filter(({ sky }) => sky);
  const topOf = (some: readonly Room[]): number =>
    some.reduce((top, { bounds }) => Math.max(top, bounds.max.y), -Infinity);
  const highestSky = topOf(outdoors);
  const town = outdoors.map(({ style }) => styles.get(style)?.houses).findLast(Boolean);

  return (room) => {
    const style = styles.get(room.style);
    const { x, y: height, z } = sizeOf(room.bounds);
    if (!style || isOpening(rooms, room)) return SHELL;
    const perimeter = perimeterOf(room.outline);
    const wallArea = facesOf(rooms, room).reduce((sum, { normal, area }) => sum + (normal.y === 0 ? area : 0), 0);
    const whole = room.outline
      .map((corner, index) => wallCost(style, room.sky, flatDistance(corner, cornerAfter(room.outline, index)), height))
      .reduce((sum, each) => sum + each);
    let cost = (SHELL * room.outline.length) / 4 + whole * Math.max(wallArea / height / perimeter, PLANNING);
    for (const portal of style.frames ? rooms.portalsOf(room) : []) {
      const opening = portalSize(portal);
      const stones = style.frames?.build === 'stones' ? (2 * opening.height + opening.length) / 0.3 : 4;
      if (opening.height > 0 && portal.bounds.max.y < room.bounds.max.y) cost += BLOCK * stones;
    }
    if (style.cave) cost += caveCost(room);
    if (room.sky) return cost;
    cost += ceilingCost(style, Math.max(x, z), Math.min(x, z));
    if (!town) return cost;
    // An indoor room that rises above the outdoor rooms gets house fronts on its outside.
    const beside = rooms.intersecting(expandBox(room.bounds, 2)).filter(({ sky }) => sky);
    const foot = Math.max(room.bounds.min.y, beside.length > 0 ? topOf(beside) : highestSky);
    return cost + (perimeter * HOUSE.storey * Math.max(0, room.bounds.max.y - foot)) / town.storey;
  };
}

export function solidCost(solid: Solid): number {
  const { x, y, z } = sizeOf(solid.box);
  const isPillar = y > 1.8 && y > 2 * Math.max(x, z) && Math.min(x, z) > 0.2;
  switch (solid.shape) {
    case 'stairs':
      return 64 * (solid.steps ?? stepsFor(y));
    case 'spiral':
      return (70 + 18 * Math.ceil((45 * Math.abs(solid.turns)) / solid.steps)) * solid.steps + 450;
    case 'prism':
      return solid.outline.length * (solid.isRound && isPillar ? 42 : 10);
    case 'hull':
      return solid.mesh.faces.flat().length;
    case 'ground':
      return (solid.heights.length + 8) * (solid.heights[0].length + 8);
    case 'cylinder':
      return isPillar ? 840 : 120;
    default:
      return isPillar ? 104 : 24;
  }
}
