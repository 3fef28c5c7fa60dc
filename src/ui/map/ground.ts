import { EPSILON, containsPoint, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { atHeight, vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { BoxSolid, Solid } from '../../space/terrain/solids.ts';
import type { Terrain, TerrainBlock } from '../../space/terrain/terrain.ts';
import { isOnStorey, type Storey } from './storeys.ts';

/** What lies under one point of a storey's plan, unless that point is in a wall. */
export interface GroundSample {
  readonly y: number;
  readonly room: Room;
  /** True if the storey has only air here. `y` is then the height at which a fall would end. */
  readonly isVoid: boolean;
  /** The solid underfoot, or undefined for a room's floor. */
  readonly solid: Solid | undefined;
}

interface AirSpan {
  readonly bottom: number;
  readonly top: number;
  readonly solid?: Solid;
}

/**
 * Heights in metres: the lowest gap that the player fits in, the height at which a storey is sampled, and the highest
 * mantle.
 */
const CRAWL = 0.7;
const WAIST = 1;
export const MAP_MANTLE_HEIGHT = 2.1;
const POINT = { radius: 0, height: 0, step: 0 };

/** Whether a solid's outline is axis-aligned. Other solids are drawn on top of the plan, and do not affect it. */
export const isAxisAlignedSolid = ({ shape, yaw, pitch, roll }: Solid): boolean =>
  ['box', 'ramp', 'stairs'].includes(shape) && yaw === 0 && pitch === 0 && roll === 0;

export const isSlope = (solid: Solid | undefined): solid is BoxSolid =>
  solid?.shape === 'stairs' || solid?.shape === 'ramp';

/**
 * The rooms and axis-aligned solids above and below an area, gathered so that sampling its many points need not search
 * the level.
 */
export interface TerrainColumn {
  /** The rooms, smallest first. */
  readonly rooms: readonly Room[];
  readonly pieces: readonly TerrainBlock[];
}

export function terrainColumnOver(terrain: Terrain, { min, max }: Box): TerrainColumn {
  const box = { min: atHeight(min, -Infinity), max: atHeight(max, Infinity) };
  return {
    rooms: terrain.rooms.intersecting(box),
    pieces: terrain.builtWithin(box).filter(({ solid }) => solid && isAxisAlignedSolid(solid)),
  };
}

/** Returns the vertical spans of air at a point that a person fits in, lowest first. */
function airOver({ rooms, pieces }: TerrainColumn, x: number, z: number): AirSpan[] {
  const covers = ({ min, max }: Box): boolean => x >= min.x && x <= max.x && z >= min.z && z <= max.z;
  let air: AirSpan[] = [];
  for (const { bounds: box } of rooms
    .filter((room) => covers(room.bounds))
    .toSorted((a, b) => a.bounds.min.y - b.bounds.min.y)) {
    const last = air.at(-1);
    if (!last || box.min.y > last.top + EPSILON) air.push({ bottom: box.min.y, top: box.max.y });
    else air[air.length - 1] = { ...last, top: Math.max(last.top, box.max.y) };
  }
  for (const { hull, solid } of pieces) {
    const span = covers(hull.bounds) && hull.bevels.span(POINT, x, z);
    if (!span) continue;
    air = air
      .flatMap((each) =>
        span.top <= each.bottom || span.bottom >= each.top
          ? [each]
          : [
              { ...each, top: span.bottom },
              { ...each, bottom: span.top, solid },
            ],
      )
      .filter(({ bottom, top }) => top > bottom);
  }
  return air.filter(({ bottom, top }) => top - bottom >= CRAWL);
}

export function sampleGround(column: TerrainColumn, storey: Storey, x: number, z: number): GroundSample | undefined {
  const air = airOver(column, x, z);
  const waist = storey.level + WAIST;
  // A flight of stairs or a ramp is drawn whole on each storey that it reaches.
  const floors = air.filter(({ bottom, solid }) =>
    isSlope(solid) ? solid.box.max.y >= storey.bottom && solid.box.min.y < storey.top : isOnStorey(storey, bottom),
  );
  const floor = floors.findLast(({ bottom }) => bottom <= storey.level + MAP_MANTLE_HEIGHT) ?? floors.at(0);
  const found = floor ?? air.find(({ bottom, top }) => bottom < waist && top > waist);
  if (!found) return undefined;
  const inside = vec(x, clamp(waist, found.bottom + CRAWL / 2, found.top - CRAWL / 2), z);
  const room = column.rooms.find(({ bounds }) => containsPoint(bounds, inside));
  return room && { y: found.bottom, room, isVoid: !floor, solid: found.solid };
}
