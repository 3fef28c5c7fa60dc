// Moving, turning and resizing, as edits.
import { boundsOf, boxAround, centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { pointIn, quarterTurnsOf } from '../../space/math/frame.ts';
import { UNTURNED, rotate } from '../../space/math/quaternion.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { ZERO, add, scale, subtract, vec, withAxis, type Axis, type Vec } from '../../space/math/vector.ts';
import { DIRECTIONS } from '../../space/terrain/solids.ts';
import { recordOf, withKey, type Edit } from './edit.ts';
import { distinct, type Model, type Subject } from './model.ts';

/** A turn about an upright axis, and then a move. */
interface Motion {
  readonly by: Vec;
  readonly degrees?: number;
  readonly pivot?: Vec;
}

/** To a tenth of a millimetre, which hides the rounding of sums. */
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

/** What is written of a room, a solid, an entity or a place, after a motion. A room takes only quarter turns. */
export function moved(
  set: string,
  written: unknown,
  { by, degrees = 0, pivot = ZERO }: Motion,
): Record<string, unknown> {
  const frame = { at: add(pivot, by), yaw: wrapAngle(degrees) };
  const carry = (point: Vec): Vec => pointIn(frame, subtract(point, pivot));
  const turned = (keys: Record<string, unknown>): Record<string, unknown> =>
    degrees === 0 ? keys : withKey(keys, 'yaw', rounded(wrapAngle((Number(keys.yaw) || 0) + degrees)) || undefined);
  const keys = recordOf(written);
  if (set === 'entities' || set === 'places') return turned({ ...keys, at: tripleOf(carry(pointOf(keys.at) ?? ZERO)) });

  const [min, max] = [pointOf(keys.min), pointOf(keys.max)];
  const quarters = quarterTurnsOf(frame);
  if (!min || !max || (set === 'rooms' && quarters === undefined)) return keys;
  if (quarters === undefined || keys.pitch || keys.roll)
    return turned({
      ...keys,
      ...cornersOf(boxAround(carry(centreOf({ min, max })), scale(sizeOf({ min, max }), 0.5))),
    });
  const eye = pointOf(recordOf(keys.view).eye);
  const slope = Math.max(
    0,
    DIRECTIONS.findIndex((each) => each === keys.rises),
  );
  return {
    ...keys,
    ...cornersOf(boundsOf([carry(min), carry(max)])),
    ...(eye && { view: turned({ ...recordOf(keys.view), eye: tripleOf(carry(eye)) }) }),
    ...(quarters > 0 &&
      (keys.shape === 'ramp' || keys.shape === 'stairs') && { rises: DIRECTIONS[(slope + quarters) % 4] }),
  };
}

/** Those that are moved when these are: each that has a place, or the place that brought it. */
export function anchorsOf(model: Model, subjects: readonly Subject[]): Subject[] {
  return distinct(subjects.map((subject) => model.anchorOf(subject))).filter((each) => model.boundsOf(each));
}

export function move(model: Model, subjects: readonly Subject[], motion: Motion): Edit[] {
  return anchorsOf(model, subjects).flatMap((subject) => {
    const home = model.homeOf(subject);
    return home ? [{ ...home, value: moved(subject.set, model.valueAt(home), motion) }] : [];
  });
}

/** One entity or place turns where it stands. Anything else turns about its middle, to the nearest multiple of `grid`. */
export function turn(model: Model, subjects: readonly Subject[], degrees: number, grid: number): Edit[] {
  const anchors = anchorsOf(model, subjects);
  const points = anchors.flatMap((subject) => {
    const { at, min, max } = recordOf(model.writtenOf(subject));
    return [at, min, max].flatMap((each) => pointOf(each) ?? []);
  });
  const middle = points.length > 0 ? centreOf(boundsOf(points)) : ZERO;
  const isAlone = anchors.length === 1 && anchors[0].set !== 'rooms';
  const pivot = isAlone ? middle : vec(Math.round(middle.x / grid) * grid, 0, Math.round(middle.z / grid) * grid);
  return move(model, anchors, { by: ZERO, degrees, pivot });
}

/** A box with one side moved. In one that is turned about its middle, the opposite side stays where it is too. */
export function withSide(box: Box, axis: Axis, side: keyof Box, edge: number, turning = UNTURNED): Box {
  const half = withAxis(ZERO, axis, (edge - box[side][axis]) / 2);
  const { min, max }: Box = { ...box, [side]: { ...box[side], [axis]: edge } };
  const shift = subtract(rotate(turning, half), half);
  return { min: add(min, shift), max: add(max, shift) };
}

export function resize(model: Model, subject: Subject, box: Box): Edit[] {
  const home = model.homeOf(subject);
  return home ? [{ ...home, value: { ...recordOf(model.valueAt(home)), ...cornersOf(box) } }] : [];
}
