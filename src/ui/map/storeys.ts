import { EPSILON, centreOf, sizeOf } from '../../space/math/box.ts';
import { polygonArea } from '../../space/math/polygon.ts';
import { atHeight } from '../../space/math/vector.ts';
import { facesOf } from '../../space/terrain/faces.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';

/** One page of the map. It has the floors at heights from `bottom` (inclusive) to `top` (exclusive). */
export interface Storey {
  readonly name: string;
  /** The height at which the storey has the most floor. */
  readonly level: number;
  readonly bottom: number;
  readonly top: number;
}

/** Floors whose heights differ by no more than this many metres are one storey. */
const SPLIT_LEVEL = 2 + EPSILON;
/** A solid whose top is smaller than this many square metres is furniture, and not a floor. */
const MIN_FLOOR_AREA = 12;
/** A solid's top counts as a floor only if there is a room this many metres above it. */
const HEADROOM = 1.8;
/**
 * The weight of unnamed rooms and of solids. It is low because a canal's bed may be wider than all the cellars, and
 * should not set their level.
 */
const UNNAMED_WEIGHT = 0.1;

const ABOVE = ['Ground', 'First', 'Second', 'Third', 'Fourth', 'Fifth'];

function nameOf(aboveGround: number): string {
  if (aboveGround < 0) return aboveGround === -1 ? 'Below ground' : `${-aboveGround} below ground`;
  return aboveGround < ABOVE.length ? `${ABOVE[aboveGround]} floor` : `Floor ${aboveGround}`;
}

function areasByHeight(terrain: Terrain): Map<number, number> {
  const { rooms, solids } = terrain;
  const areas = new Map<number, number>();
  const count = (y: number, area: number): void => void areas.set(y, (areas.get(y) ?? 0) + area);
  for (const { bounds: box, normal, room, area } of rooms.all.flatMap((each) => facesOf(rooms, each))) {
    if (normal.y <= 0) continue;
    // A floor that lies under a height field is a storey only where no other floor is near.
    const isBuried = terrain.groundsWithin(box).length > 0 && room.sky;
    count(box.min.y, area * (isBuried ? EPSILON : room.name ? 1 : UNNAMED_WEIGHT));
  }
  for (const solid of solids) {
    const { box, shape } = solid;
    const area = shape === 'prism' ? polygonArea(solid.outline) : sizeOf(box).x * sizeOf(box).z;
    const overhead = atHeight(centreOf(box), box.max.y + HEADROOM);
    if ((shape === 'box' || shape === 'prism') && area >= MIN_FLOOR_AREA && rooms.at(overhead))
      count(box.max.y, area * UNNAMED_WEIGHT);
  }
  return areas;
}

/**
 * Finds the storeys, lowest first, by greedy clustering: the height with the most floor takes the floors near it, and
 * so on with the rest.
 */
export function findStoreys(terrain: Terrain): Storey[] {
  const found: number[] = [];
  for (const [y] of [...areasByHeight(terrain)].toSorted((a, b) => b[1] - a[1])) {
    if (found.every((level) => Math.abs(level - y) > SPLIT_LEVEL)) found.push(y);
  }
  const levels = found.length > 0 ? found.toSorted((a, b) => a - b) : [0];
  const ground = levels.indexOf(levels.reduce((a, b) => (Math.abs(b) < Math.abs(a) ? b : a)));
  // A floor that is exactly half way goes with the storey below.
  const between = (lower: number): number => (levels[lower] + levels[lower + 1]) / 2 + EPSILON;
  return levels.map((level, index) => ({
    name: nameOf(index - ground),
    level,
    bottom: index === 0 ? -Infinity : between(index - 1),
    top: index === levels.length - 1 ? Infinity : between(index),
  }));
}

export const isOnStorey = ({ bottom, top }: Storey, y: number): boolean => y >= bottom && y < top;
