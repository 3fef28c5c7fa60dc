import { asRecord } from '../../../content/edit/edit.ts';
import { distinctItems, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { movableItems, moveItems, transformPoint, type ItemTransform } from '../../../content/edit/transform-items.ts';
import { openingSizeOf, snapOpening } from '../../../content/edit/wall-snapping.ts';
import { pointOf } from '../../../content/edit/written-shape.ts';
import { centreOf, type Box } from '../../../space/math/box.ts';
import { UP, ZERO, add, atHeight, length, subtract, vec, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { boxEdges } from '../../drawing/polylines.ts';
import type { ScreenPoint } from '../../drawing/projector.ts';
import { formatShortNumber } from '../../format.ts';
import { HOVERED_STYLE, SELECTED_STYLE, drawHovered, drawOutline } from '../viewport/draw-gizmos.ts';
import {
  centreOfSubject,
  pixelsBetween,
  pointerAlongLine,
  pointerOnPlane,
  subjectAt,
} from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import { drawHandleHint, drawHandles, handleAt } from './handles.ts';
import type { EditorTool, Gesture, ToolContext } from './tool.ts';

/** Distance in pixels that the pointer may move before a click becomes a drag. */
const DRAG_THRESHOLD = 4;

/** The transform that sets a dragged doorway into the wall that it has come near. */
function intoWall(
  { options }: Workspace,
  model: EditorModel,
  anchors: readonly LevelItem[],
  by: Vec,
): ItemTransform | undefined {
  const { group, at, yaw } = asRecord(anchors.length === 1 ? model.writtenOf(anchors[0]) : undefined);
  const [key, pivot, facing] = [model.mission.scope.keys('groups').get(String(group)), pointOf(at), Number(yaw) || 0];
  const size = key === undefined ? undefined : openingSizeOf(model, { set: 'groups', key });
  const pose = size && pivot && snapOpening(model, size, add(pivot, by), options.grid, facing);
  return pose && { by: subtract(pose.at, pivot), degrees: pose.yaw - facing, pivot };
}

/**
 * Moves the selection horizontally or, with Alt, vertically. It moves by whole grid steps, so an off-grid item keeps
 * its offset.
 */
function dragSelection({ workspace, model, hit: first }: ToolContext, onClick: () => void): Gesture {
  const anchors = movableItems(model, [...workspace.selection, ...workspace.carriedBy(model, workspace.selection)]);
  const middle = centreOfSubject(model, first.entity);
  const grip = (middle && pointerOnPlane(first, middle, UP)) ?? first.support?.point ?? middle ?? ZERO;
  const ids = anchors
    .flatMap((anchor) => model.contentsOf(anchor))
    .flatMap(({ set, key }) => (set === 'entities' ? key : []));
  let [by, hasMoved] = [ZERO, false];
  let transform: ItemTransform = { by };
  return {
    move({ hit, alt }) {
      hasMoved ||= pixelsBetween(hit.screenPoint, first.screenPoint) > DRAG_THRESHOLD;
      const flat = subtract(pointerOnPlane(hit, grip, UP) ?? add(grip, by), grip);
      if (!hasMoved) return;
      if (alt && !workspace.inPlan)
        by = vec(0, workspace.snap(pointerAlongLine(hit, grip, UP) - pointerAlongLine(first, grip, UP)), 0);
      else by = workspace.snapFlat(atHeight(flat, 0));
      transform = (by.y === 0 && intoWall(workspace, model, anchors, atHeight(flat, 0))) || { by };
      workspace.preview.previewMove(ids, transform.by);
    },
    draw(pen) {
      if (!hasMoved) return;
      for (const anchor of anchors)
        drawOutline(pen, model, anchor, HOVERED_STYLE, (point) => transformPoint(transform, point));
      pen.label(
        [add(grip, by)],
        { title: [by.x, by.y, by.z].map(formatShortNumber).join(', ') },
        { ...SELECTED_STYLE, behind: 1 },
        LABEL_PRIORITY.inspected + 1,
      );
    },
    cancel: () => workspace.preview.previewMove([], ZERO),
    end() {
      // A level with errors keeps its last preview, so the previewed move must be undone. Any other preview is rebuilt.
      if (workspace.project.hasErrors) workspace.preview.previewMove([], ZERO);
      if (hasMoved && (length(transform.by) > 0 || transform.degrees))
        workspace.edit('Move', (now) => moveItems(now, anchors, transform));
      else if (!hasMoved) onClick();
    },
  };
}

/** Marquee selection: selects every item that lies wholly inside a screen rectangle. */
function dragMarquee(
  { workspace, model, hit: { screenPoint: first }, projection, shift }: ToolContext,
  onClick: () => void,
): Gesture {
  let last = first;
  const isBetween = (axis: keyof ScreenPoint, screenPoint: ScreenPoint): boolean =>
    (screenPoint[axis] - first[axis]) * (screenPoint[axis] - last[axis]) <= 0;
  const isInside = (box: Box): boolean =>
    boxEdges(box)
      .flat()
      .map((corner) => projection.toScreen(corner))
      .every((screenPoint) => screenPoint && isBetween('x', screenPoint) && isBetween('y', screenPoint));
  const isEnclosed = (subject: LevelItem): boolean => {
    const box = model.owns(subject) ? model.boundsOf(subject) : undefined;
    if (!box) return false;
    const { plan } = workspace;
    if (!workspace.inPlan) return isInside(box) && !projection.isOccluded(centreOf(box));
    return (subject.set === 'rooms' ? plan.includesRoom(box) : plan.includesBody(box)) && isInside(box);
  };
  return {
    move: ({ hit }) => void (last = hit.screenPoint),
    draw: (pen) => pen.marquee(first, last, HOVERED_STYLE),
    end() {
      if (pixelsBetween(first, last) <= DRAG_THRESHOLD) return onClick();
      const enclosed = ['rooms', 'solids', 'entities', 'places'].flatMap((set) => model.all(set)).filter(isEnclosed);
      workspace.select(distinctItems([...(shift ? workspace.selection : []), ...enclosed]));
    },
  };
}

export const selectTool: EditorTool = {
  name: 'Select',
  hint: () =>
    'Click or drag a rectangle to select; Shift adds. Drag to move, with Alt for height. Drag a handle to reshape or turn.',
  press(toolContext) {
    const { workspace, model, hit, shift } = toolContext;
    const subject = subjectAt(model, hit);
    const click = (): void =>
      subject ? workspace.clickSelect(subject, shift) : workspace.select(shift ? workspace.selection : []);
    const handle = handleAt(toolContext);
    if (handle) return handle.grab(toolContext);
    const isAlreadySelected =
      subject && (workspace.isSelected(subject) || workspace.isSelected(model.anchorOf(subject)));
    // The pointer is always over some room, so a drag moves a room only if it is already selected.
    if (shift || !(isAlreadySelected || hit.entity)) return dragMarquee(toolContext, click);
    if (!isAlreadySelected) click();
    return dragSelection(toolContext, click);
  },
  hover(pen, toolContext) {
    const { workspace, model, hit } = toolContext;
    const handle = handleAt(toolContext);
    if (handle) return drawHandleHint(pen, handle);
    const subject = subjectAt(model, hit);
    if (!subject || workspace.isSelected(subject)) return;
    if (subject.set !== 'rooms' || !workspace.inPlan) drawHovered(pen, model, hit, subject, subject.set !== 'rooms');
  },
  drawHandles,
};
