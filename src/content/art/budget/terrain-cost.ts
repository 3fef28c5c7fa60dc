// Estimates of the vertices that view/level/ builds, so that an oversized level is rejected before it is built.
import { expandBox, sizeOf } from '../../../space/math/box.ts';
import { smallestRectangle } from '../../../space/math/oriented-rectangle.ts';
import { cornerAfter, perimeterOf } from '../../../space/math/polygon.ts';
import { flatDistance } from '../../../space/math/vector.ts';
import { facesOf } from '../../../space/terrain/faces.ts';
import { isOpening } from '../../../space/terrain/opening.ts';
import { isCurved, isPointed, type Pitch } from '../../../space/terrain/pitch.ts';
import { portalSize } from '../../../space/terrain/portal.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Rooms } from '../../../space/terrain/rooms.ts';
import { stepsFor, type Solid } from '../../../space/terrain/solids.ts';
import { structurePieceCount } from '../../../space/terrain/structure.ts';
import type { StyleSpec } from '../styles.ts';
import { caveCost } from './land-cost.ts';

/** The vertices of one stone or timber with chamfered edges. */
const BLOCK = 36;
/** The vertices of a room's six sides and their mouldings. */
const SHELL = 150;
/** The vertices of one piece of a shaped ceiling or a roof. */
const PIECE = 7;
/** Trim on a curved wall is cut at each facet, which adds to it by about this factor. */
const BENT = 1.25;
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

/** A plan with this many corners is costed as one curved wall. */
const isCurvedPlan = ({ outline }: Room): boolean => outline.length >= 12;

function ribCost({ beams, arches, bay }: StyleSpec, room: Room, { shape }: Pitch): number {
  if (!beams && !arches) return 0;
  const spacing = isCurved(shape) || !beams?.joists || (isPointed(shape) && isCurvedPlan(room)) ? bay : 0.62;
  return (BLOCK * (isCurved(shape) ? 6 : 1) * perimeterOf(room.outline) * (isPointed(shape) ? 1 : 0.8)) / spacing;
}

/** The vertices of a building's outer wall and its trim, without the surrounds. */
function exteriorCost({ outline, bounds, exterior }: Room, style: StyleSpec | undefined): number {
  if (!exterior) return 0;
  const { taper, bands, courses, footing = 0, roof, overhang } = exterior;
  const strips = Math.max(1, bands.length, taper > 0 ? (sizeOf(bounds).y + footing) / 1.5 : 0);
  const corbels = roof?.shape === 'flat' && overhang > 0.15 ? Math.min(4, Math.ceil(overhang / 0.3)) : 0;
  const blocks = perimeterOf(outline) * (corbels + (style?.timbering ? 1.3 : 0));
  return outline.length * (4 * strips + 20 * courses + 60) + 1.5 * BLOCK * blocks;
}

function ceilingCost(style: StyleSpec, room: Room): number {
  if (room.ceilingPitch) return ribCost(style, room, room.ceilingPitch);
  const { beams, arches, bay } = style;
  const { length, span } = smallestRectangle(room.outline, room.yaw);
  const isRadial = isCurvedPlan(room) && room.parts.length === 1;
  const bays = isRadial ? Math.max(2, perimeterOf(room.outline) / bay / 2) : baysIn(length, bay);
  // A line across a concave room is cut into several timbers, and each ring of a round room has one for each bay.
  const crossing = baysIn(span, beams?.joists ? 0.62 : bay) * (isRadial ? bays : Math.sqrt(room.parts.length));
  const timbers = beams ? bays * (beams.braces > 0 ? 5 : 1) + crossing : 0;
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
    const height = sizeOf(room.bounds).y;
    const structure = PIECE * structurePieceCount(room) + exteriorCost(room, style);
    if (!style || isOpening(rooms, room)) return SHELL + structure;
    const perimeter = perimeterOf(room.outline);
    const wallArea = facesOf(rooms, room).reduce((sum, { normal, area }) => sum + (normal.y === 0 ? area : 0), 0);
    const upright = height - (room.ceilingPitch?.rise ?? 0);
    const whole = isCurvedPlan(room)
      ? BENT * wallCost(style, room.sky, perimeter, upright)
      : room.outline
          .map((corner, index) =>
            wallCost(style, room.sky, flatDistance(corner, cornerAfter(room.outline, index)), upright),
          )
          .reduce((sum, each) => sum + each);
    let cost =
      structure + (SHELL * room.outline.length) / 4 + whole * Math.max(wallArea / height / perimeter, PLANNING);
    for (const portal of style.frames ? rooms.portalsOf(room) : []) {
      const opening = portalSize(portal);
      const stones = style.frames?.build === 'stones' ? (2 * opening.height + opening.length) / 0.3 : 4;
      if (opening.height > 0 && portal.bounds.max.y < room.bounds.max.y) cost += BLOCK * stones;
    }
    if (style.cave) cost += caveCost(room);
    if (room.sky) return cost;
    cost += ceilingCost(style, room);
    if (!town || room.exterior) return cost;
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
