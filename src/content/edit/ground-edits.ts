// Edits that sculpt a `ground`, and keep what stands on it standing.
import { sizeOf } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { flatDistance, raise, vec, type Vec } from '../../space/math/vector.ts';
import { asArray, asRecord, childLocation, type Edit } from './edit.ts';
import type { EditorModel, LevelItem } from './editor-model.ts';
import { pointFromShape, pointInShape, pointOf, tidy, tripleOf, writtenShapeOf, type WrittenShape } from './written-shape.ts';

export const BRUSH_MODES = ['raise', 'lower', 'smooth', 'flatten'] as const;

export interface Brush {
  readonly mode: (typeof BRUSH_MODES)[number];
  /** Both are in metres. `depth` is how far one stroke raises or lowers the ground under the brush's centre. */
  readonly radius: number;
  readonly depth: number;
}

export type Heights = readonly (readonly number[])[];

/** A `ground` as it is written. */
export interface WrittenGround {
  readonly shape: WrittenShape;
  readonly heights: Heights;
}

/** An entity stands on a ground if it is within this many metres of the surface. */
const STANDING = 0.15;

const toCentimetre = (metres: number): number => tidy(Math.round(metres * 100) / 100);

/** Undefined unless the item is a valid `ground` that the level can edit. */
export function writtenGroundOf(model: EditorModel, item: LevelItem): WrittenGround | undefined {
  const keys = asRecord(item.set === 'solids' ? model.writtenOf(item) : undefined);
  const shape = keys.shape === 'ground' && model.boundsOf(item) ? writtenShapeOf(keys) : undefined;
  return shape && { shape, heights: asArray(keys.heights).map((row) => asArray(row).map(Number)) };
}

/** The position in the world of each of a ground's heights. */
export function groundPoints({ shape, heights }: WrittenGround): Vec[][] {
  const [{ min }, size] = [shape.box, sizeOf(shape.box)];
  return heights.map((values, row) =>
    values.map((height, column) => {
      const [across, down] = [column / (values.length - 1), row / (heights.length - 1)];
      return pointFromShape(shape, vec(min.x + size.x * across, min.y + height, min.z + size.z * down));
    }),
  );
}

/** The height of a ground's surface over a point, or undefined beyond its edges. */
function surfaceOver({ shape, heights }: WrittenGround, point: Vec): number | undefined {
  const [{ min }, size, { x, z }] = [shape.box, sizeOf(shape.box), pointInShape(shape, point)];
  const [across, down] = [(x - min.x) / size.x, (z - min.z) / size.z];
  if (across < 0 || across > 1 || down < 0 || down > 1) return undefined;
  return min.y + SURFACE(heights, across, down);
}

/** The heights after one stroke of a brush along a path. Going over a place twice in one stroke adds nothing. */
export function sculpted(ground: WrittenGround, path: readonly Vec[], { mode, radius, depth }: Brush): Heights {
  const { heights, shape } = ground;
  const size = sizeOf(shape.box);
  // A brush that is smaller than a cell could fall between the heights, and do nothing.
  const reach = Math.max(radius, size.x / (heights[0].length - 1), size.z / (heights.length - 1));
  const goals: Record<Brush['mode'], (row: number, column: number) => number> = {
    raise: (row, column) => heights[row][column] + depth,
    lower: (row, column) => heights[row][column] - depth,
    flatten: () => path[0].y - shape.box.min.y,
    smooth(row, column) {
      const near = (index: number): [number, number] => [Math.max(0, index - 1), index + 2];
      const around = heights.slice(...near(row)).flatMap((values) => values.slice(...near(column)));
      return around.reduce((a, b) => a + b) / around.length;
    },
  };
  return groundPoints(ground).map((points, row) =>
    points.map((point, column) => {
      const metres = path.reduce((least, each) => Math.min(least, flatDistance(each, point)), Infinity);
      const nearness = clamp((1 - metres / reach) * (mode === 'flatten' ? 2 : 1), 0, 1);
      const height = heights[row][column];
      if (nearness === 0) return height;
      const weight = nearness * nearness * (3 - 2 * nearness);
      return Math.max(0, toCentimetre(height + (goals[mode](row, column) - height) * weight));
    }),
  );
}

/** The height of a ground's surface, if a point stands on it. */
function surfaceUnder(ground: WrittenGround, point: Vec): number | undefined {
  const surface = surfaceOver(ground, point);
  return surface !== undefined && Math.abs(surface - point.y) <= STANDING ? surface : undefined;
}

/** Sets a ground's heights. Its box grows to hold them, and the entities that stand on it rise and sink with it. */
export function setHeights(model: EditorModel, item: LevelItem, heights: Heights): Edit[] {
  const [before, home] = [writtenGroundOf(model, item), model.editLocationOf(item)];
  if (!before || !home) return [];
  const { min, max } = before.shape.box;
  const top = tidy(heights.flat().reduce((most, height) => Math.max(most, min.y + height), max.y));
  const riders = model.all('entities').flatMap((entity): Edit[] => {
    const location = model.owns(entity) ? model.editLocationOf(entity) : undefined;
    const at = location && pointOf(asRecord(model.valueAt(location)).at);
    const surface = at && surfaceUnder(before, at);
    if (!location || !at || surface === undefined) return [];
    const rise = (surfaceOver({ ...before, heights }, at) ?? surface) - surface;
    return [{ ...childLocation(location, 'at'), value: tripleOf(raise(at, toCentimetre(rise))) }];
  });
  return [{ ...childLocation(home, 'heights'), value: heights }, { ...childLocation(home, 'max', 1), value: top }, ...riders];
}

/** How far the ground rises from one place to another. It is 0 unless the first stands on a `ground`. */
export function groundRise(model: EditorModel, from: Vec, to: Vec): number {
  for (const { solid } of model.mission.terrain.solidPieces.along(raise(from, STANDING), raise(from, -STANDING))) {
    const ground = solid && writtenGroundOf(model, { set: 'solids', key: solid.id });
    const surface = ground && surfaceUnder(ground, from);
    if (ground && surface !== undefined) return toCentimetre((surfaceOver(ground, to) ?? surface) - surface);
  }
  return 0;
}
