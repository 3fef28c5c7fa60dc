import type { Color } from 'three';
import type { StyleSpec } from '../../content/art/styles.ts';
import { grow, type Box } from '../../space/math/box.ts';
import { UP } from '../../space/math/vector.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { between } from '../util/random.ts';
import { boxOf, divide, frameOf, outlineOf, pairs, patch, pointIn, type Point } from './frame.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { EAVES, addChimney, addRoof, type Houses } from './roofs.ts';
import { addStoreys, chooseLivery } from './storeys.ts';
import { addGardenWall, addGroundFloor } from './street-level.ts';
import { WallSurface } from './wall-surface.ts';
import { addWindow } from './windows.ts';

/** A house's usual width, the roof depths to try, and the height that must be free of rooms, in metres. */
const FRONTAGE = 5.5;
const DEPTHS = [7, 5.5, 4, 3, 2];
const TALLEST = 9;
/** A wall lower than this many metres is never a house. */
const LOWEST = 2.6;

/**
 * Turns a wall of a sky room into a row of houses where there is space behind it, and otherwise into a garden wall.
 * @param scenery Receives all geometry above the wall. The simulation ignores it, so it must cast no shadow.
 */
export function addFrontage(wall: WallSurface, scenery: MeshBuilder, rooms: Rooms, style: StyleSpec): void {
  const above = wall.by(scenery);
  if (style.houses) addFrontsUnderRoofs(wall, scenery, style, style.houses);
  for (const [from, to] of wall.runs(wall.height - 0.1, wall.height)) {
    for (const plot of pairs(divide(from, to, FRONTAGE))) {
      const depth = DEPTHS.find((metres) => isVacant(rooms, wall, plot, metres));
      if (style.houses && wall.height > LOWEST && plot[1] - plot[0] > 2 && (depth ?? backsOnRoom(rooms, wall, plot))) {
        addHouse(above, plot, depth ? { depth, ends: roofEnds(rooms, wall, plot, depth) } : undefined, style.houses);
        addGroundFloor(wall, plot, style, style.houses);
      } else {
        addGardenWall(wall, plot, style);
        const top = patch(plot[0], wall.height - 0.12, plot[1], wall.height + 0.1);
        if (!style.cornice || rooms.at(pointIn(wall.frame, (plot[0] + plot[1]) / 2, wall.height + 0.05, -0.05)))
          continue;
        for (const [left, right] of pairs(divide(top.min.x, top.max.x, 0.8))) {
          above.block(
            outlineOf(patch(left, top.min.y, right, top.max.y)),
            0.22,
            above.piece(style.cornice.material),
            -0.25,
          );
        }
      }
    }
  }
}

/** Where a walkable roof lies behind the wall, the house fronts end at its edge. */
function addFrontsUnderRoofs(wall: WallSurface, scenery: MeshBuilder, style: StyleSpec, houses: Houses): void {
  for (const { min, max } of wall.holes) {
    if (max.y < wall.height - 0.1 || min.y < LOWEST + 1 || max.x - min.x < 2) continue;
    const lower = new WallSurface(wall.mason, wall.frame, wall.width, min.y, wall.holes, wall.fixtures);
    for (const plot of pairs(divide(min.x, max.x, FRONTAGE))) {
      addHouse(lower.by(scenery), plot, undefined, houses);
      addGroundFloor(lower, plot, style, houses);
    }
  }
}

/** Whether a roof of this depth would stay out of every room, and out of the sky above the sky rooms. */
function isVacant(rooms: Rooms, wall: WallSurface, [left, right]: Point, depth: number): boolean {
  const plot = boxOf(
    wall.frame,
    patch(left + 0.05, -TALLEST, right - 0.05, wall.height + TALLEST),
    -0.05,
    -depth - EAVES,
  );
  return rooms.meeting(plot).every(({ sky, box }) => !sky && box.max.y <= wall.frame.origin.y + wall.height + 0.01);
}

function backsOnRoom(rooms: Rooms, wall: WallSurface, [left, right]: Point): boolean {
  const behind: Box = boxOf(wall.frame, patch(left, wall.height - 1, right, wall.height), -0.1, -2);
  return rooms.meeting(grow(behind, -0.05)).some(({ sky }) => !sky);
}

/**
 * Returns the ends of a roof. On a corner the roof is inset, or its eaves would cut across the house front round the
 * corner.
 */
function roofEnds(rooms: Rooms, wall: WallSurface, [left, right]: Point, depth: number): Point {
  const inset = (from: number): number => (isVacant(rooms, wall, [from, from + EAVES], depth) ? 0 : EAVES + 0.05);
  return [left + inset(left - EAVES), right - inset(right)];
}

/** @param roof Undefined if the house has no roof of its own. */
function addHouse(
  wall: WallSurface,
  plot: Point,
  roof: { depth: number; ends: Point } | undefined,
  houses: Houses,
): void {
  const { random, frame, mason } = wall;
  const colours = chooseLivery(houses, random);
  const ground = Math.min(wall.height, houses.storey + between(random, 0.1, 0.5));
  const eaves = roof ? Math.max(wall.height + between(random, 0.5, 1.8), ground + 2.3) : wall.height;
  addStoreys(wall, patch(plot[0], ground, plot[1], eaves), houses, colours);
  if (!roof) return;

  const {
    depth,
    ends: [left, right],
  } = roof;
  const width = right - left;
  mason.box(boxOf(frame, patch(plot[0], wall.height, plot[1], eaves), -depth, 0), colours.walls);
  const gabled = random() < 0.6;
  const rise = (gabled ? width : depth) * between(random, 0.48, 0.66);
  if (gabled) {
    addRoof(mason, { ...frame, origin: pointIn(frame, left, eaves) }, width, depth, rise, houses, colours.walls);
    addGableFraming(wall, left, right, eaves, rise, houses, colours.shutters);
  } else {
    const end = frameOf(pointIn(frame, right - EAVES, eaves), UP, frame.x);
    addRoof(mason, end, depth, width - 2 * EAVES, rise, houses, colours.walls);
  }
  const x = gabled ? left + width * (random() < 0.5 ? 0.2 : 0.8) : left + 0.9;
  const back = gabled ? between(random, 0.8, depth / 2) : depth * 0.35;
  addChimney(mason, pointIn(frame, x, eaves, -back), rise + between(random, 0.2, 1), houses, random);
}

function addGableFraming(
  wall: WallSurface,
  left: number,
  right: number,
  eaves: number,
  rise: number,
  houses: Houses,
  paint: Color,
): void {
  const middle = (left + right) / 2;
  const half = (right - left) / 2;
  const collar = eaves + rise * 0.58;
  wall.member(patch(middle - half * 0.42, collar - 0.07, middle + half * 0.42, collar + 0.07), 0.05, houses.timber);
  wall.member(patch(middle - 0.07, collar, middle + 0.07, eaves + rise), 0.04, houses.timber);
  for (const side of [-0.42, 0.42])
    wall.member(patch(middle + half * side - 0.07, eaves, middle + half * side + 0.07, collar), 0.04, houses.timber);
  if (rise > 2.3) addWindow(wall, patch(middle - 0.3, eaves + 0.35, middle + 0.3, collar - 0.3), houses, paint);
}
