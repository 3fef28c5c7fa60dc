import type { Color } from 'three';
import type { StyleSpec } from '../../content/art/styles.ts';
import type { Box } from '../../space/math/box.ts';
import { plansOverlap } from '../../space/math/prism.ts';
import { UP } from '../../space/math/vector.ts';
import type { Cell } from '../../space/terrain/portal.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { randomBetween } from '../util/random.ts';
import { addFooting } from './footings.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { EAVES, addChimney, addRoof, type HouseStyle } from './roofs.ts';
import { addStoreys, chooseHouseColours } from './storeys.ts';
import { addGardenWall, addGroundFloor } from './street-level.ts';
import {
  divide,
  pairs,
  rectOutline,
  surfaceFrame,
  surfaceRect,
  surfaceToWorld,
  type SurfacePoint,
} from './surface-frame.ts';
import type { WallSurface } from './wall-surface.ts';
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
  const above = wall.withBuilder(scenery);
  if (style.houses) addFrontsUnderRoofs(wall, scenery, style, style.houses);
  for (const [from, to] of wall.unbrokenSpans(wall.height - 0.1, wall.height)) {
    for (const plot of pairs(divide(from, to, FRONTAGE))) {
      const depth = DEPTHS.find((metres) => isVacant(rooms, wall, plot, metres));
      if (style.houses && wall.height > LOWEST && plot[1] - plot[0] > 2 && (depth ?? backsOnRoom(rooms, wall, plot))) {
        addHouse(above, plot, depth ? { depth, ends: roofEnds(rooms, wall, plot, depth) } : undefined, style.houses);
        addGroundFloor(wall, plot, style, style.houses);
        for (const plan of depth ? wall.prismsOver(surfaceRect(plot[0], 0, plot[1], wall.height), -depth, -0.05) : [])
          addFooting(scenery, rooms, plan, plan.bounds.max.y, { material: style.walls });
      } else {
        addGardenWall(wall, plot, style);
        const top = surfaceRect(plot[0], wall.height - 0.12, plot[1], wall.height + 0.1);
        if (!style.cornice || rooms.at(wall.worldPoint((plot[0] + plot[1]) / 2, wall.height + 0.05, -0.05))) continue;
        for (const [left, right] of pairs(divide(top.min.x, top.max.x, 0.8))) {
          above.block(
            rectOutline(surfaceRect(left, top.min.y, right, top.max.y)),
            0.22,
            above.variedStyle(style.cornice.material),
            -0.25,
          );
        }
      }
    }
  }
}

/** Where a walkable roof lies behind the wall, the house fronts end at its edge. */
function addFrontsUnderRoofs(wall: WallSurface, scenery: MeshBuilder, style: StyleSpec, houses: HouseStyle): void {
  for (const { min, max } of wall.holes) {
    if (max.y < wall.height - 0.1 || min.y < LOWEST + 1 || max.x - min.x < 2) continue;
    const lower = wall.upTo(min.y);
    for (const plot of pairs(divide(min.x, max.x, FRONTAGE))) {
      addHouse(lower.withBuilder(scenery), plot, undefined, houses);
      addGroundFloor(lower, plot, style, houses);
    }
  }
}

/** The cells that lie behind an area of a wall, between two depths. */
const cellsBehind = (rooms: Rooms, wall: WallSurface, area: Box, near: number, far: number): Cell[] =>
  wall
    .prismsOver(area, -far, -near)
    .flatMap((prism) => rooms.cellsNear(prism.bounds).filter((cell) => plansOverlap(cell, prism)));

/** Whether a roof of this depth would stay out of every room, and out of the sky above the sky rooms. */
function isVacant(rooms: Rooms, wall: WallSurface, [left, right]: SurfacePoint, depth: number): boolean {
  const plot = surfaceRect(left + 0.05, -Infinity, right - 0.05, wall.height + TALLEST);
  return cellsBehind(rooms, wall, plot, 0.05, depth + EAVES).every(
    ({ room, bounds }) => !room.sky && bounds.max.y <= wall.frame.origin.y + wall.height + 0.01,
  );
}

function backsOnRoom(rooms: Rooms, wall: WallSurface, [left, right]: SurfacePoint): boolean {
  const behind = surfaceRect(left + 0.05, wall.height - 0.95, right - 0.05, wall.height - 0.05);
  return cellsBehind(rooms, wall, behind, 0.15, 1.95).some(({ room }) => !room.sky);
}

/**
 * Returns the ends of a roof. On a corner the roof is inset, or its eaves would cut across the house front round the
 * corner.
 */
function roofEnds(rooms: Rooms, wall: WallSurface, [left, right]: SurfacePoint, depth: number): SurfacePoint {
  const inset = (from: number): number => (isVacant(rooms, wall, [from, from + EAVES], depth) ? 0 : EAVES + 0.05);
  return [left + inset(left - EAVES), right - inset(right)];
}

/** @param roof Undefined if the house has no roof of its own. */
function addHouse(
  wall: WallSurface,
  plot: SurfacePoint,
  roof: { depth: number; ends: SurfacePoint } | undefined,
  houses: HouseStyle,
): void {
  const { random, frame, builder } = wall;
  const colours = chooseHouseColours(houses, random);
  const ground = Math.min(wall.height, houses.storey + randomBetween(random, 0.1, 0.5));
  const eaves = roof ? Math.max(wall.height + randomBetween(random, 0.5, 1.8), ground + 2.3) : wall.height;
  addStoreys(wall, surfaceRect(plot[0], ground, plot[1], eaves), houses, colours);
  if (!roof) return;

  const {
    depth,
    ends: [left, right],
  } = roof;
  const width = right - left;
  builder.cuboid(frame, surfaceRect(plot[0], wall.height, plot[1], eaves), [-depth, 0], colours.walls);
  const gabled = random() < 0.6;
  const rise = (gabled ? width : depth) * randomBetween(random, 0.48, 0.66);
  if (gabled) {
    addRoof(
      builder,
      { ...frame, origin: surfaceToWorld(frame, left, eaves) },
      width,
      depth,
      rise,
      houses,
      colours.walls,
    );
    addGableFraming(wall, left, right, eaves, rise, houses, colours.shutters);
  } else {
    const end = surfaceFrame(surfaceToWorld(frame, right - EAVES, eaves), UP, frame.x);
    addRoof(builder, end, depth, width - 2 * EAVES, rise, houses, colours.walls);
  }
  const x = gabled ? left + width * (random() < 0.5 ? 0.2 : 0.8) : left + 0.9;
  const back = gabled ? randomBetween(random, 0.8, depth / 2) : depth * 0.35;
  const height = rise + randomBetween(random, 0.2, 1);
  addChimney(builder, surfaceToWorld(frame, x, eaves, -back), height, houses, random, frame.z);
}

function addGableFraming(
  wall: WallSurface,
  left: number,
  right: number,
  eaves: number,
  rise: number,
  houses: HouseStyle,
  paint: Color,
): void {
  const middle = (left + right) / 2;
  const half = (right - left) / 2;
  const collar = eaves + rise * 0.58;
  wall.bar(surfaceRect(middle - half * 0.42, collar - 0.07, middle + half * 0.42, collar + 0.07), 0.05, houses.timber);
  wall.bar(surfaceRect(middle - 0.07, collar, middle + 0.07, eaves + rise), 0.04, houses.timber);
  for (const side of [-0.42, 0.42])
    wall.bar(surfaceRect(middle + half * side - 0.07, eaves, middle + half * side + 0.07, collar), 0.04, houses.timber);
  if (rise > 2.3) addWindow(wall, surfaceRect(middle - 0.3, eaves + 0.35, middle + 0.3, collar - 0.3), houses, paint);
}
