// Edits that sculpt a `ground`, and keep what stands on it standing.
import { sizeOf } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { flatDistance, raise, type Vec } from '../../space/math/vector.ts';
import { HeightField } from '../../space/terrain/height-field.ts';
import { asArray, asRecord, childLocation, type Edit } from './edit.ts';
import type { EditorModel, LevelItem } from './editor-model.ts';
import { pointOf, tidy, tripleOf, writtenShapeOf, type WrittenShape } from './written-shape.ts';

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

/** The surface of a ground. If it is repeated, this is the first copy's. */
function fieldOf({ shape: { box, yaw }, heights }: WrittenGround): HeightField {
  return new HeightField({ shape: 'ground', id: '', material: '', box, yaw, pitch: 0, roll: 0, heights });
}

/** The position in the world of each of a ground's heights. */
export function groundPoints(ground: WrittenGround): Vec[][] {
  const field = fieldOf(ground);
  return ground.heights.map((values, row) => values.map((_, column) => field.pointAt(column, row)));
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

/** How much higher one place on a field is than another on which a point stands. Undefined if the point does not. */
function riseBetween(before: HeightField, from: Vec, after: HeightField, to: Vec): number | undefined {
  const surface = before.surfaceAt(from)?.point.y;
  if (surface === undefined || Math.abs(surface - from.y) > STANDING) return undefined;
  return toCentimetre((after.surfaceAt(to)?.point.y ?? surface) - surface);
}

/** Whether the y of an entity's `at` is measured from the ground, so that it follows the ground by itself. */
export const isGrounded = (written: unknown): boolean =>
  Boolean(asRecord(written).onGround || asRecord(written).scatter);

/** Sets a ground's heights. Its box grows to hold them, and the entities that stand on it rise and sink with it. */
export function setHeights(model: EditorModel, item: LevelItem, heights: Heights): Edit[] {
  const [before, home] = [writtenGroundOf(model, item), model.editLocationOf(item)];
  if (!before || !home) return [];
  const { min, max } = before.shape.box;
  const top = tidy(heights.flat().reduce((most, height) => Math.max(most, min.y + height), max.y));
  const [oldField, newField] = [fieldOf(before), fieldOf({ ...before, heights })];
  const riders = model.all('entities').flatMap((entity): Edit[] => {
    const location =
      model.owns(entity) && !isGrounded(model.writtenOf(entity)) ? model.editLocationOf(entity) : undefined;
    const at = location && pointOf(asRecord(model.valueAt(location)).at);
    const rise = at && riseBetween(oldField, at, newField, at);
    return location && at && rise ? [{ ...childLocation(location, 'at'), value: tripleOf(raise(at, rise)) }] : [];
  });
  return [
    { ...childLocation(home, 'heights'), value: heights },
    { ...childLocation(home, 'max', 1), value: top },
    ...riders,
  ];
}

/** How far the ground rises from one place to another. It is 0 unless the first stands on a `ground`. */
export function groundRise(model: EditorModel, from: Vec, to: Vec): number {
  const rises = model.mission.terrain.grounds.map((field) => riseBetween(field, from, field, to));
  return rises.find((rise) => rise !== undefined) ?? 0;
}
