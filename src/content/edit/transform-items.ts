// Edits that move, rotate and reshape the items of a level.
import { boundsOf, centreOf } from '../../space/math/box.ts';
import { pointFromFrame, quarterTurnsOf } from '../../space/math/frame.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { ZERO, add, raise, subtract, vec, type Vec } from '../../space/math/vector.ts';
import { DIRECTIONS } from '../../space/terrain/solids.ts';
import { asRecord, withKey, type Edit } from './edit.ts';
import { distinctItems, type EditorModel, type LevelItem } from './editor-model.ts';
import { groundRise, isGrounded } from './ground-edits.ts';
import { mappedShapeKeys, planPairOf, planPointOf, pointOf, tidy, tripleOf, writtenShapeOf } from './written-shape.ts';

/** A rotation about a vertical axis through `pivot`, followed by a translation. */
export interface ItemTransform {
  readonly by: Vec;
  readonly degrees?: number;
  readonly pivot?: Vec;
}

export function transformPoint({ by, degrees = 0, pivot = ZERO }: ItemTransform, point: Vec): Vec {
  return pointFromFrame({ at: add(pivot, by), yaw: wrapAngle(degrees) }, subtract(point, pivot));
}

/** The keys that are laid out along an item's own axes, so that only a `yaw` can turn them. */
const ORIENTED_KEYS = ['pitch', 'roll', 'heights', 'centre', 'ceilingShape', 'roof'];

/** A row of copies turns with its first, and the centre of a ring moves with it. */
function transformedRepeat(repeat: Record<string, unknown>, transform: ItemTransform): Record<string, unknown> {
  const step = pointOf(repeat.step);
  const about = planPointOf(repeat.about) ?? (repeat.turn ? ZERO : undefined);
  return {
    ...repeat,
    ...(step && { step: tripleOf(transformPoint({ by: ZERO, degrees: transform.degrees }, step)) }),
    ...(about && { about: planPairOf(transformPoint(transform, about)) }),
  };
}

/**
 * Applies a transform to the JSON of a room, a solid, an entity or a placement. A quarter turn goes into a shape's
 * corners where it can. Any other goes into its `yaw`, which keeps its numbers short.
 */
export function transformed(set: string, written: unknown, transform: ItemTransform): Record<string, unknown> {
  const { degrees = 0 } = transform;
  const moved = (point: Vec): Vec => transformPoint(transform, point);
  const turned = (keys: Record<string, unknown>): Record<string, unknown> =>
    degrees === 0 ? keys : withKey(keys, 'yaw', tidy(wrapAngle((Number(keys.yaw) || 0) + degrees)) || undefined);
  const keys = asRecord(written);
  if (set === 'entities' || set === 'places') return turned({ ...keys, at: tripleOf(moved(pointOf(keys.at) ?? ZERO)) });

  const shape = writtenShapeOf(keys);
  if (!shape) return keys;
  const eye = pointOf(asRecord(keys.view).eye);
  const attached = {
    ...(eye && { view: turned({ ...asRecord(keys.view), eye: tripleOf(moved(eye)) }) }),
    ...(keys.repeat !== undefined && { repeat: transformedRepeat(asRecord(keys.repeat), transform) }),
  };
  const quarters = quarterTurnsOf({ at: ZERO, yaw: wrapAngle(degrees) });
  if (!quarters || ORIENTED_KEYS.some((key) => keys[key])) {
    const shift = subtract(moved(centreOf(shape.box)), centreOf(shape.box));
    return turned({ ...keys, ...mappedShapeKeys(shape, (point) => add(point, shift)), ...attached });
  }
  const slope = Math.max(
    0,
    DIRECTIONS.findIndex((each) => each === keys.rises),
  );
  return {
    ...keys,
    ...mappedShapeKeys(shape, moved),
    ...attached,
    ...((keys.shape === 'ramp' || keys.shape === 'stairs') && { rises: DIRECTIONS[(slope + quarters) % 4] }),
  };
}

/**
 * The items to move for a selection. An entity from a group moves its whole placement, and items with no position are
 * left out.
 */
export function movableItems(model: EditorModel, subjects: readonly LevelItem[]): LevelItem[] {
  return distinctItems(subjects.map((subject) => model.anchorOf(subject))).filter((each) => model.boundsOf(each));
}

/** Transforms items. An entity that stands on a `ground` follows its slopes, unless terrain moves with it. */
export function moveItems(model: EditorModel, subjects: readonly LevelItem[], transform: ItemTransform): Edit[] {
  const items = movableItems(model, subjects);
  const followsGround = items.every(({ set }) => set === 'entities');
  return items.flatMap((subject) => {
    const home = model.editLocationOf(subject);
    if (!home) return [];
    const written = model.valueAt(home);
    const at = followsGround && !isGrounded(written) ? pointOf(asRecord(written).at) : undefined;
    const rise = at ? groundRise(model, at, transformPoint(transform, at)) : 0;
    return [{ ...home, value: transformed(subject.set, written, { ...transform, by: raise(transform.by, rise) }) }];
  });
}

/**
 * The point that a selection turns about. A single item turns in place. Several turn about their centre, snapped to
 * `grid`, and so does a room with corners in a quarter turn, which keeps them on the grid.
 */
export function pivotOf(model: EditorModel, subjects: readonly LevelItem[], degrees: number, grid: number): Vec {
  const anchors = movableItems(model, subjects);
  const shapes = anchors.map((subject) => writtenShapeOf(model.writtenOf(subject)));
  const points = anchors.flatMap((subject, index) => {
    const box = shapes[index]?.box;
    return box ? [box.min, box.max] : (pointOf(asRecord(model.writtenOf(subject)).at) ?? []);
  });
  const middle = points.length > 0 ? centreOf(boundsOf(points)) : ZERO;
  const isInPlace =
    anchors.length === 1 && (anchors[0].set !== 'rooms' || degrees % 90 !== 0 || shapes[0]?.form === 'round');
  return isInPlace ? middle : vec(Math.round(middle.x / grid) * grid, 0, Math.round(middle.z / grid) * grid);
}

/** @param carried Items that turn with the selection, but do not affect its pivot. */
export function rotateItems(
  model: EditorModel,
  subjects: readonly LevelItem[],
  degrees: number,
  grid: number,
  carried: readonly LevelItem[] = [],
): Edit[] {
  const pivot = pivotOf(model, subjects, degrees, grid);
  return moveItems(model, [...subjects, ...carried], { by: ZERO, degrees, pivot });
}

/** Sets some of an item's keys. */
export function setKeys(model: EditorModel, subject: LevelItem, keys: object): Edit[] {
  const home = model.editLocationOf(subject);
  return home ? [{ ...home, value: { ...asRecord(model.valueAt(home)), ...keys } }] : [];
}
