// The shape of a room or a solid as its JSON gives it, and the changes to that JSON that reshape it.
import { boundsOf, boxAround, centreOf, type Box } from '../../space/math/box.ts';
import { findCrossingEdges, rectangleOf, regularPolygon, type Polygon } from '../../space/math/polygon.ts';
import { boundsOver } from '../../space/math/prism.ts';
import { fromAngles, invert, rotate, type Quat } from '../../space/math/quaternion.ts';
import { ZERO, add, atHeight, subtract, vec, withAxis, type Axis, type Vec } from '../../space/math/vector.ts';
import { DEFAULT_SIDES, MIN_THICKNESS } from '../level/read-footprint.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import { asArray, asRecord } from './edit.ts';

type Json = Record<string, unknown>;

export interface WrittenShape {
  readonly form: 'box' | 'outline' | 'round' | 'hull';
  /** The corners of its plan or the points of its hull, in the order written and before it is rotated. */
  readonly points: readonly Vec[];
  /** Its bounds before it is rotated. It is rotated about their centre. */
  readonly box: Box;
  readonly yaw: number;
  /** Undefined if it is not rotated. */
  readonly rotation: Quat | undefined;
}

/** Rounds to a tenth of a millimetre, which hides floating-point error. */
export const tidy = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;
export const tripleOf = ({ x, y, z }: Vec): number[] => [x, y, z].map(tidy);
export const planPairOf = ({ x, z }: Vec): number[] => [x, z].map(tidy);
export const cornersOf = ({ min, max }: Box): Record<'min' | 'max', number[]> => ({
  min: tripleOf(min),
  max: tripleOf(max),
});

function numbersOf(written: unknown, count: number): number[] | undefined {
  const numbers = asArray(written).filter((each) => typeof each === 'number');
  return numbers.length === count ? numbers : undefined;
}

export function pointOf(written: unknown): Vec | undefined {
  const numbers = numbersOf(written, 3);
  return numbers && vec(numbers[0], numbers[1], numbers[2]);
}

export function planPointOf(written: unknown): Vec | undefined {
  const numbers = numbersOf(written, 2);
  return numbers && vec(numbers[0], 0, numbers[1]);
}

/** Undefined unless there are at least three points, and all are valid. */
function pointsOf(written: unknown, read: (each: unknown) => Vec | undefined): Vec[] | undefined {
  const points = asArray(written).flatMap((each) => read(each) ?? []);
  return points.length >= 3 && points.length === asArray(written).length ? points : undefined;
}

function unrotatedShapeOf(keys: Json): Omit<WrittenShape, 'yaw' | 'rotation'> | undefined {
  const [min, max, points] = [pointOf(keys.min), pointOf(keys.max), pointsOf(keys.points, pointOf)];
  if (min && max) return { form: 'box', points: rectangleOf({ min, max }), box: { min, max } };
  if (points) return { form: 'hull', points, box: boundsOf(points) };
  const [y, outline, centre] = [numbersOf(keys.y, 2), pointsOf(keys.outline, planPointOf), planPointOf(keys.centre)];
  if (y && outline) return { form: 'outline', points: outline, box: boundsOver(outline, y[0], y[1]) };
  const { radius } = keys;
  if (!y || !centre || typeof radius !== 'number') return undefined;
  const sides = Math.min(Math.max(3, Number(keys.sides) || DEFAULT_SIDES), LEVEL_LIMITS.corners);
  const box = boxAround(atHeight(centre, (y[0] + y[1]) / 2), vec(radius, (y[1] - y[0]) / 2, radius));
  return { form: 'round', points: regularPolygon(centre, radius, sides), box };
}

/** Undefined if the JSON has no whole shape. */
export function writtenShapeOf(written: unknown): WrittenShape | undefined {
  const keys = asRecord(written);
  const shape = unrotatedShapeOf(keys);
  const [yaw, pitch, roll] = [keys.yaw, keys.pitch, keys.roll].map((angle) => Number(angle) || 0);
  return shape && { ...shape, yaw, rotation: yaw || pitch || roll ? fromAngles(yaw, pitch, roll) : undefined };
}

const rotateAbout = (centre: Vec, rotation: Quat, point: Vec): Vec =>
  add(centre, rotate(rotation, subtract(point, centre)));

/** Where a written point is in the world. */
export const pointFromShape = ({ box, rotation }: WrittenShape, point: Vec): Vec =>
  rotation ? rotateAbout(centreOf(box), rotation, point) : point;

/** How a point of the world would be written. */
export const pointInShape = ({ box, rotation }: WrittenShape, point: Vec): Vec =>
  rotation ? rotateAbout(centreOf(box), invert(rotation), point) : point;

/** The keys that give a shape of this form these bounds and points. */
function shapeKeys(form: WrittenShape['form'], box: Box, points: readonly Vec[]): Json {
  const y = [box.min.y, box.max.y].map(tidy);
  if (form === 'box') return cornersOf(box);
  if (form === 'hull') return { points: points.map(tripleOf) };
  if (form === 'outline') return { outline: points.map(planPairOf), y };
  return { centre: planPairOf(centreOf(box)), radius: tidy((box.max.x - box.min.x) / 2), y };
}

/** The keys of a shape whose points have all been moved by a translation or a quarter turn. */
export function mappedShapeKeys({ form, box, points }: WrittenShape, map: (point: Vec) => Vec): Json {
  return shapeKeys(form, boundsOf([map(box.min), map(box.max)]), points.map(map));
}

/**
 * The keys of a shape with other bounds or points. That moves the centre that it is rotated about, so it is also
 * shifted, to keep what has not changed in place.
 */
export function reshapedKeys(shape: WrittenShape, box: Box, points = shape.points): Json {
  const drift = subtract(centreOf(box), centreOf(shape.box));
  const shift = shape.rotation ? subtract(rotate(shape.rotation, drift), drift) : ZERO;
  return mappedShapeKeys({ ...shape, box, points }, (point) => add(point, shift));
}

/** The keys of an outline or a hull with other points. */
export function repointedKeys(shape: WrittenShape, points: readonly Vec[]): Json {
  const { min, max } = shape.box;
  return reshapedKeys(shape, shape.form === 'hull' ? boundsOf(points) : boundsOver(points, min.y, max.y), points);
}

export const withFaceAt = (box: Box, axis: Axis, side: keyof Box, edge: number): Box => ({
  ...box,
  [side]: withAxis(box[side], axis, edge),
});

/** Whether a room or a solid is a box or a round one that an outline could stand in for. */
export function canBecomeOutline(written: unknown): boolean {
  const { shape = 'box', pitch, roll } = asRecord(written);
  const form = writtenShapeOf(written)?.form;
  return (form === 'box' || form === 'round') && shape === 'box' && !pitch && !roll;
}

/** The same room or solid, written with an `outline`. */
export function asOutline(written: unknown): Json {
  const shape = writtenShapeOf(written);
  if (!shape) return asRecord(written);
  const replaced = ['min', 'max', 'centre', 'radius', 'sides', 'y'];
  const others = Object.entries(asRecord(written)).filter(([key]) => !replaced.includes(key));
  return { ...repointedKeys({ ...shape, form: 'outline' }, shape.points), ...Object.fromEntries(others) };
}

/** The reason that these corners make no outline, as the end of a sentence. */
export function outlineFault(corners: Polygon): string | undefined {
  if (corners.length < 3) return 'have fewer than 3 corners';
  if (corners.length > LEVEL_LIMITS.corners) return `have more than ${LEVEL_LIMITS.corners} corners`;
  return findCrossingEdges(corners, MIN_THICKNESS) ? 'cross itself' : undefined;
}
