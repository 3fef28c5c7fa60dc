// The rooms and solids that shape a floor plan, each as a convex footprint with the heights that it fills.
import type { Hull } from '../../space/collision/hull.ts';
import { centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { pointFromFrame } from '../../space/math/frame.ts';
import { convexPartsOf, rectangleOf, type Polygon } from '../../space/math/polygon.ts';
import { prismOver, type Prism } from '../../space/math/prism.ts';
import { atHeight, flatten, subtract, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { BoxSolid, Solid } from '../../space/terrain/solids.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';

export interface HeightSpan {
  readonly bottom: number;
  readonly top: number;
}

/** A cell of a room, or a convex part of a solid. */
export interface MapFootprint {
  readonly plan: Prism;
  readonly room?: Room;
  readonly solid?: Solid;
  /** The heights that it fills at a point of its plan. */
  spanAt(x: number, z: number): HeightSpan | undefined;
}

const POINT = { radius: 0, height: 0, step: 0 };
/** A round solid that is no wider than this many metres is a column. */
const MAX_COLUMN_WIDTH = 1.5;

export const isSlope = (solid: Solid | undefined): solid is BoxSolid =>
  solid?.shape === 'stairs' || solid?.shape === 'ramp';

/** Whether a solid makes walls, floors and ledges. Any other is drawn on top of the plan, and does not affect it. */
export function shapesPlan(solid: Solid): boolean {
  if (solid.pitch !== 0 || solid.roll !== 0) return false;
  if (solid.shape === 'prism') return !solid.isRound || sizeOf(solid.box).x > MAX_COLUMN_WIDTH;
  return solid.shape === 'box' || solid.shape === 'ground' || isSlope(solid);
}

/** Where a point that is measured from the centre of an upright solid lies on the plan. */
export const pointOnSolid = ({ box, yaw }: Solid, offset: Vec): Vec =>
  flatten(pointFromFrame({ at: centreOf(box), yaw }, offset));

function plansOf(solid: Solid): Prism[] {
  const { box } = solid;
  const parts: Polygon[] =
    solid.shape === 'prism'
      ? convexPartsOf(solid.outline)
      : [rectangleOf(box).map((corner) => subtract(corner, centreOf(box)))];
  return parts.map((part) =>
    prismOver(
      part.map((corner) => pointOnSolid(solid, corner)),
      box.min.y,
      box.max.y,
    ),
  );
}

const upright = (plan: Prism): MapFootprint => ({
  plan,
  spanAt: () => ({ bottom: plan.bounds.min.y, top: plan.bounds.max.y }),
});

function slopeSpan(hulls: readonly Hull[], x: number, z: number): HeightSpan | undefined {
  for (const { bounds, bevels } of hulls) {
    const span =
      x >= bounds.min.x && x <= bounds.max.x && z >= bounds.min.z && z <= bounds.max.z && bevels.span(POINT, x, z);
    if (span) return { bottom: span.bottom, top: span.top };
  }
  return undefined;
}

/**
 * The footprints above and below an area, gathered so that sampling its many points need not search the level. The
 * cells come first, those of the smallest room before the others.
 */
export function footprintsOver(terrain: Terrain, { min, max }: Box): MapFootprint[] {
  const column = { min: atHeight(min, -Infinity), max: atHeight(max, Infinity) };
  const hullsBySolid = new Map<Solid, Hull[]>();
  for (const { hull, solid } of terrain.builtWithin(column)) {
    if (!solid || !shapesPlan(solid)) continue;
    if (!hullsBySolid.has(solid)) hullsBySolid.set(solid, []);
    hullsBySolid.get(solid)?.push(hull);
  }
  return [
    ...terrain.rooms.cellsNear(column).map((cell) => ({ ...upright(cell), room: cell.room })),
    ...terrain
      .groundsWithin(column)
      .map((field) => ({
        plan: plansOf(field.solid)[0],
        solid: field.solid,
        spanAt: (x: number, z: number) => ({
          bottom: field.bottom,
          top: field.surfaceAt(vec(x, 0, z))?.point.y ?? field.bottom,
        }),
      })),
    ...[...hullsBySolid].flatMap(([solid, hulls]) =>
      plansOf(solid).map((plan): MapFootprint =>
        isSlope(solid) ? { plan, solid, spanAt: (x, z) => slopeSpan(hulls, x, z) } : { ...upright(plan), solid },
      ),
    ),
  ];
}
