// The handles that move, insert and remove the corners of an outline, and that move the points of a hull.
import { asRecord } from '../../../content/edit/edit.ts';
import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { setKeys } from '../../../content/edit/transform-items.ts';
import { snapCorner } from '../../../content/edit/wall-snapping.ts';
import {
  outlineFault,
  pointFromShape,
  pointInShape,
  repointedKeys,
  type WrittenShape,
} from '../../../content/edit/written-shape.ts';
import { MIN_THICKNESS } from '../../../content/level/read-footprint.ts';
import { cornerAfter } from '../../../space/math/polygon.ts';
import { UP, atHeight, flatDistance, flatten, mix, raise, type Vec } from '../../../space/math/vector.ts';
import { drawMeasuredShape } from '../viewport/draw-gizmos.ts';
import { PICK_RADIUS, pixelsBetween, pointerAlongLine, pointerOnPlane } from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import type { Gesture, Handle, ToolContext } from './tool.ts';

/** Drops each corner that lies on the next, so that dragging one onto its neighbour merges the two. */
const withoutRepeats = (corners: readonly Vec[]): Vec[] =>
  corners.filter((corner, index) => flatDistance(corner, cornerAfter(corners, index)) >= MIN_THICKNESS);

const faultOf = ({ form }: WrittenShape, points: readonly Vec[]): string | undefined =>
  form === 'outline' ? outlineFault(points) : undefined;

function commit(
  workspace: Workspace,
  label: string,
  subject: LevelItem,
  shape: WrittenShape,
  points: readonly Vec[],
): void {
  const fault = faultOf(shape, points);
  if (fault) workspace.showError(`The outline would ${fault}, so it stays as it was.`);
  else workspace.edit(label, (model) => setKeys(model, subject, repointedKeys(shape, points)));
}

/** @param pointsWith Gives the shape's points with the dragged one at a place. */
function dragPoint(
  { workspace, model, hit: first }: ToolContext,
  subject: LevelItem,
  shape: WrittenShape,
  at: Vec,
  label: string,
  pointsWith: (point: Vec) => readonly Vec[],
): Gesture {
  const written = asRecord(model.writtenOf(subject));
  let points: readonly Vec[] | undefined;
  return {
    move({ hit, alt }) {
      if (!points && pixelsBetween(hit.screenPoint, first.screenPoint) < 2) return;
      const level = pointerOnPlane(hit, at, UP);
      const isLifted = alt && shape.form === 'hull' && !workspace.inPlan;
      const place = isLifted
        ? raise(at, workspace.snap(pointerAlongLine(hit, at, UP) - pointerAlongLine(first, at, UP)))
        : level && snapCorner(model, level, workspace.options.grid, subject);
      if (place) points = pointsWith(pointInShape(shape, place));
    },
    draw(pen) {
      const fault = points && faultOf(shape, points);
      if (points) drawMeasuredShape(pen, { ...written, ...repointedKeys(shape, points) }, fault && `It would ${fault}`);
    },
    end: () => points && commit(workspace, label, subject, shape, points),
  };
}

function hullHandles({ inPlan }: Workspace, subject: LevelItem, shape: WrittenShape): Handle[] {
  return shape.points.map((point, index) => {
    const at = pointFromShape(shape, point);
    const pointsWith = (moved: Vec): Vec[] => shape.points.with(index, moved);
    const hint = inPlan ? 'Drag to move the point' : 'Drag to move the point, with Alt for height';
    return {
      at,
      glyph: 'dot',
      hint,
      grab: (toolContext) => dragPoint(toolContext, subject, shape, at, 'Move a point', pointsWith),
    };
  });
}

export function cornerHandles(
  workspace: Workspace,
  model: EditorModel,
  subject: LevelItem,
  shape: WrittenShape,
): Handle[] {
  const { form, points, box } = shape;
  if (form !== 'outline') return form === 'hull' ? hullHandles(workspace, subject, shape) : [];
  // A room is seen from inside and a solid from outside, so the handles are on the face that shows.
  const height = workspace.inPlan ? workspace.plan.floor : subject.set === 'rooms' ? box.min.y : box.max.y;
  const placed = points.map((point) => pointFromShape(shape, atHeight(point, height)));
  const corners = placed.map((at, index): Handle => ({
    at,
    glyph: 'dot',
    hint: 'Drag to move the corner. Alt+click removes it',
    grab(toolContext) {
      const pointsWith = (moved: Vec): Vec[] => withoutRepeats(points.with(index, flatten(moved)));
      if (!toolContext.alt) return dragPoint(toolContext, subject, shape, at, 'Move a corner', pointsWith);
      commit(workspace, 'Remove a corner', subject, shape, points.toSpliced(index, 1));
      return undefined;
    },
  }));
  const projection = workspace.view.projection(model);
  const middles = placed.flatMap((from, index): Handle[] => {
    const to = cornerAfter(placed, index);
    const [start, end] = [from, to].map((point) => projection.toScreen(point));
    if (start && end && pixelsBetween(start, end) < 3 * PICK_RADIUS) return [];
    const at = mix(from, to, 0.5);
    const pointsWith = (added: Vec): Vec[] => withoutRepeats(points.toSpliced(index + 1, 0, flatten(added)));
    const grab = (toolContext: ToolContext): Gesture =>
      dragPoint(toolContext, subject, shape, at, 'Insert a corner', pointsWith);
    return [{ at, glyph: 'ring', hint: 'Drag to insert a corner', grab }];
  });
  return [...corners, ...middles];
}
