import { prismContains } from '../../space/math/prism.ts';
import { clamp } from '../../space/math/scalar.ts';
import { vec } from '../../space/math/vector.ts';
import { JOIN_GAP } from '../../space/terrain/contact.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import { isSlope, type HeightSpan, type MapFootprint } from './footprints.ts';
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

interface AirSpan extends HeightSpan {
  readonly solid?: Solid;
  /** Whether it begins on top of a building, in the sky room that the building stands in. */
  readonly isOnBuilding?: boolean;
}

/**
 * Heights in metres: the lowest gap that the player fits in, the height at which a storey is sampled, and the highest
 * mantle.
 */
const CRAWL = 0.7;
const WAIST = 1;
export const MAP_MANTLE_HEIGHT = 2.1;

/** Returns the vertical spans of air at a point that a person fits in, lowest first. */
function airOver(footprints: readonly MapFootprint[], x: number, z: number): AirSpan[] {
  let air: AirSpan[] = [];
  const cells = footprints.flatMap(({ room, plan }) =>
    room ? { ...plan.bounds, isOnBuilding: plan.bounds.min.y > room.bounds.min.y } : [],
  );
  for (const box of cells.toSorted((a, b) => a.min.y - b.min.y)) {
    const last = air.at(-1);
    if (!last || box.min.y > last.top + JOIN_GAP)
      air.push({ bottom: box.min.y, top: box.max.y, isOnBuilding: box.isOnBuilding });
    else air[air.length - 1] = { ...last, top: Math.max(last.top, box.max.y) };
  }
  for (const footprint of footprints) {
    const { solid } = footprint;
    const span = solid && footprint.spanAt(x, z);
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

export function sampleGround(
  footprints: readonly MapFootprint[],
  storey: Storey,
  x: number,
  z: number,
): GroundSample | undefined {
  const here = footprints.filter(({ plan }) => prismContains(plan, vec(x, plan.bounds.min.y, z)));
  // The top storey has no upper limit, but the walls and roofs that rise far above it are not its floors.
  const air = airOver(here, x, z).filter(
    ({ bottom, isOnBuilding }) => !isOnBuilding || bottom <= storey.level + MAP_MANTLE_HEIGHT,
  );
  const waist = storey.level + WAIST;
  // A flight of stairs, a ramp or a height field is drawn whole on each storey that it reaches.
  const floors = air.filter(({ bottom, solid }) =>
    isSlope(solid) || solid?.shape === 'ground'
      ? solid.box.max.y >= storey.bottom && solid.box.min.y < storey.top
      : isOnStorey(storey, bottom),
  );
  const floor = floors.findLast(({ bottom }) => bottom <= storey.level + MAP_MANTLE_HEIGHT) ?? floors.at(0);
  const found = floor ?? air.find(({ bottom, top }) => bottom < waist && top > waist);
  if (!found) return undefined;
  const inside = vec(x, clamp(waist, found.bottom + CRAWL / 2, found.top - CRAWL / 2), z);
  const room = here.find((each) => each.room && prismContains(each.plan, inside))?.room;
  return room && { y: found.bottom, room, isVoid: !floor, solid: found.solid };
}
