// Edits that move, rotate and resize the items of a level.
import { boundsOf, boxAround, centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { pointFromFrame, quarterTurnsOf } from '../../space/math/frame.ts';
import { IDENTITY_ROTATION, rotate } from '../../space/math/quaternion.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { ZERO, add, scale, subtract, vec, withAxis, type Axis, type Vec } from '../../space/math/vector.ts';
import { DIRECTIONS } from '../../space/terrain/solids.ts';
import { asRecord, withKey, type Edit } from './edit.ts';
import { distinctItems, type EditorModel, type LevelItem } from './editor-model.ts';

/** A rotation about a vertical axis through `pivot`, followed by a translation. */
interface Transform {
  readonly by: Vec;
  readonly degrees?: number;
  readonly pivot?: Vec;
}

/** Rounds to a tenth of a millimetre, which hides floating-point error. */
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;
export const tripleOf = ({ x, y, z }: Vec): number[] => [x, y, z].map(rounded);
export const cornersOf = ({ min, max }: Box): Record<'min' | 'max', number[]> => ({
  min: tripleOf(min),
  max: tripleOf(max),
});

function pointOf(written: unknown): Vec | undefined {
  const numbers = Array.isArray(written) ? written.filter((each) => typeof each === 'number') : [];
  return numbers.length === 3 ? vec(numbers[0], numbers[1], numbers[2]) : undefined;
}

/**
 * Applies a transform to the JSON of a room, a solid, an entity or a placement. A room can only rotate by quarter
 * turns.
 */
export function transformed(
  set: string,
  written: unknown,
  { by, degrees = 0, pivot = ZERO }: Transform,
): Record<string, unknown> {
  const frame = { at: add(pivot, by), yaw: wrapAngle(degrees) };
  const transformPoint = (point: Vec): Vec => pointFromFrame(frame, subtract(point, pivot));
  const turned = (keys: Record<string, unknown>): Record<string, unknown> =>
    degrees === 0 ? keys : withKey(keys, 'yaw', rounded(wrapAngle((Number(keys.yaw) || 0) + degrees)) || undefined);
  const keys = asRecord(written);
  if (set === 'entities' || set === 'places')
    return turned({ ...keys, at: tripleOf(transformPoint(pointOf(keys.at) ?? ZERO)) });

  const [min, max] = [pointOf(keys.min), pointOf(keys.max)];
  const quarters = quarterTurnsOf(frame);
  if (!min || !max || (set === 'rooms' && quarters === undefined)) return keys;
  if (quarters === undefined || keys.pitch || keys.roll)
    return turned({
      ...keys,
      ...cornersOf(boxAround(transformPoint(centreOf({ min, max })), scale(sizeOf({ min, max }), 0.5))),
    });
  const eye = pointOf(asRecord(keys.view).eye);
  const slope = Math.max(
    0,
    DIRECTIONS.findIndex((each) => each === keys.rises),
  );
  return {
    ...keys,
    ...cornersOf(boundsOf([transformPoint(min), transformPoint(max)])),
    ...(eye && { view: turned({ ...asRecord(keys.view), eye: tripleOf(transformPoint(eye)) }) }),
    ...(quarters > 0 &&
      (keys.shape === 'ramp' || keys.shape === 'stairs') && { rises: DIRECTIONS[(slope + quarters) % 4] }),
  };
}

/**
 * The items to move for a selection. An entity from a group moves its whole placement, and items with no position are
 * left out.
 */
export function movableItems(model: EditorModel, subjects: readonly LevelItem[]): LevelItem[] {
  return distinctItems(subjects.map((subject) => model.anchorOf(subject))).filter((each) => model.boundsOf(each));
}

export function moveItems(model: EditorModel, subjects: readonly LevelItem[], transform: Transform): Edit[] {
  return movableItems(model, subjects).flatMap((subject) => {
    const home = model.editLocationOf(subject);
    return home ? [{ ...home, value: transformed(subject.set, model.valueAt(home), transform) }] : [];
  });
}

/**
 * Rotates a selection. A single item other than a room rotates in place. Otherwise the pivot is the selection's centre,
 * snapped to `grid`.
 */
export function rotateItems(model: EditorModel, subjects: readonly LevelItem[], degrees: number, grid: number): Edit[] {
  const anchors = movableItems(model, subjects);
  const points = anchors.flatMap((subject) => {
    const { at, min, max } = asRecord(model.writtenOf(subject));
    return [at, min, max].flatMap((each) => pointOf(each) ?? []);
  });
  const middle = points.length > 0 ? centreOf(boundsOf(points)) : ZERO;
  const isAlone = anchors.length === 1 && anchors[0].set !== 'rooms';
  const pivot = isAlone ? middle : vec(Math.round(middle.x / grid) * grid, 0, Math.round(middle.z / grid) * grid);
  return moveItems(model, anchors, { by: ZERO, degrees, pivot });
}

/**
 * Moves one face of a box. If the box is rotated about its centre, it is also shifted so that the opposite face stays
 * in place.
 */
export function withFaceMoved(box: Box, axis: Axis, side: keyof Box, edge: number, turning = IDENTITY_ROTATION): Box {
  const half = withAxis(ZERO, axis, (edge - box[side][axis]) / 2);
  const { min, max }: Box = { ...box, [side]: { ...box[side], [axis]: edge } };
  const shift = subtract(rotate(turning, half), half);
  return { min: add(min, shift), max: add(max, shift) };
}

export function resizeItem(model: EditorModel, subject: LevelItem, box: Box): Edit[] {
  const home = model.editLocationOf(subject);
  return home ? [{ ...home, value: { ...asRecord(model.valueAt(home)), ...cornersOf(box) } }] : [];
}
