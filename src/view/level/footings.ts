// Rooms are hollows in rock that is never drawn. Whatever shows above a wall needs masonry under it, or it would float.
import { Hull } from '../../space/collision/hull.ts';
import { expandBox } from '../../space/math/box.ts';
import { expandPrism, prismWidth, withHeights, type Prism } from '../../space/math/prism.ts';
import { atHeight } from '../../space/math/vector.ts';
import { carvePrism, largestFirst } from '../../space/terrain/carve-prisms.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';

/** The gap in metres that keeps masonry behind the faces of the rooms. */
const GAP = 0.04;

const groundLevels = new WeakMap<Rooms, number>();

/** The floor of the lowest sky room. */
function groundLevelOf(rooms: Rooms): number {
  const level =
    groundLevels.get(rooms) ??
    rooms.all.reduce((low, { sky, bounds }) => (sky ? Math.min(low, bounds.min.y) : low), Infinity);
  groundLevels.set(rooms, level);
  return level;
}

/** Fills a plan from the ground up to `top`. It keeps out of every room, and out of the air above the sky rooms. */
export function addFooting(builder: MeshBuilder, rooms: Rooms, plan: Prism, top: number, faceStyle: FaceStyle): void {
  const ground = groundLevelOf(rooms);
  if (top - ground < GAP) return;
  const { min, max } = expandBox(plan.bounds, GAP);
  const holes = rooms.cellsNear({ min: atHeight(min, ground), max: atHeight(max, top + GAP) }).map((cell) => {
    const air = expandPrism(cell, GAP);
    return cell.room.sky ? withHeights(air, air.bounds.min.y, Infinity) : air;
  });
  for (const piece of carvePrism(withHeights(plan, ground, top), holes, largestFirst))
    if (prismWidth(piece) > GAP / 4) builder.hull(Hull.ofPrism(piece), faceStyle);
}
