// The instance attributes of the fall shader: a sheet of liquid over one side of a tile, and the spray at its foot.
import { SIDEWAYS, liquidCentreOf } from '../../../space/fields/liquid-grid.ts';
import { vec, type Vec } from '../../../space/math/vector.ts';
import type { TileFall } from './pool-tiles.ts';
import { AROUND, NO_SILL } from './tile-outline.ts';

export const FALL_ATTRIBUTES = ['lip', 'drop', 'ends', 'dye', 'skinParams'];

const SEGMENTS = 10;
const SHEET = Array.from({ length: SEGMENTS + 1 }, (_, row) => [-1, row / SEGMENTS, 0, 1, row / SEGMENTS, 0]);
const quadAt = (first: number): number[] => [0, 1, 2, 2, 1, 3].map((corner) => first + corner);
/** A vertex's z is 0 on the sheet, 1 on the foam that lies at its foot, and 2 on the spray over that. */
export const FALL_SHAPE = {
  positions: [...SHEET.flat(), ...[1, 2].flatMap((part) => [-1, -1, part, 1, -1, part, -1, 1, part, 1, 1, part])],
  triangles: [
    ...quadAt(2 * SHEET.length),
    ...SHEET.slice(1).flatMap((_, row) => quadAt(2 * row)),
    ...quadAt(2 * SHEET.length + 4),
  ],
};

/** A fall of this many litres a second is half as dense as an unbroken sheet. */
const HALF_STRENGTH = 0.35;
/** The furthest that a sheet is thrown from its ledge, in metres. */
export const MAX_THROW = 0.4;

const pointIndexOf = (x: number, z: number): number => AROUND.findIndex((step) => step[0] === x && step[1] === z);
const strengthOf = ({ rate }: TileFall): number => Math.sqrt(rate) / (Math.sqrt(rate) + Math.sqrt(HALF_STRENGTH));
const keyOf = (x: number, z: number, { edge, tile }: TileFall): string =>
  [x, z, edge.direction, Math.round(edge.sill / 200), tile.look.order].join();

export function footOf({ edge: { to }, bottom }: TileFall): Vec {
  return vec(liquidCentreOf(to.column.x), bottom, liquidCentreOf(to.column.z));
}

export function rowsOfFalls(falls: readonly TileFall[]): number[][] {
  const byPlace = new Map(falls.map((fall) => [keyOf(fall.tile.span.column.x, fall.tile.span.column.z, fall), fall]));
  return falls.flatMap((fall) => {
    const { tile, edge, top, bottom } = fall;
    const { span, outline, look } = tile;
    const [outX, outZ] = SIDEWAYS[edge.direction];
    // On a steep slope, the tiles themselves run down.
    if (outline.neighbours[pointIndexOf(outX, outZ)].sill === NO_SILL) return [];
    const sides = [-1, 1].map((side) => {
      const [x, z] = [side * Math.abs(outZ), side * Math.abs(outX)];
      const point = outline.points[pointIndexOf(outX + x, outZ + z)];
      // Sheets side by side share their strength and height where they meet.
      const beside = byPlace.get(keyOf(span.column.x + x, span.column.z + z, fall));
      return {
        lip: [liquidCentreOf(span.column.x) + point[0], liquidCentreOf(span.column.z) + point[1]],
        strength: beside ? (strengthOf(fall) + strengthOf(beside)) / 2 : -strengthOf(fall),
        top: (top + (beside ?? fall).top) / 2,
      };
    });
    const row = [
      sides.flatMap(({ lip }) => lip),
      [edge.sill / 1000, bottom, outX, outZ],
      [...sides.map(({ strength }) => strength), ...sides.map((side) => side.top)],
      [...look.colour.toArray(), look.emission],
      [look.foam, look.clarity, 0, 0],
    ];
    return [row.flat()];
  });
}
