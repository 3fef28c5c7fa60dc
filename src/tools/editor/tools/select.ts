import { anchorsOf, move } from '../../../content/edit/arrange.ts';
import { distinct, type Subject } from '../../../content/edit/model.ts';
import { centreOf, type Box } from '../../../space/math/box.ts';
import { UP, ZERO, add, atHeight, length, subtract, vec } from '../../../space/math/vector.ts';
import { boxEdges } from '../../drawing/figures.ts';
import { RANKS } from '../../drawing/labels.ts';
import type { Spot } from '../../drawing/lens.ts';
import { figure } from '../../wording.ts';
import { alongLine, middleOf, onPlane, pixelsBetween, subjectAt } from '../viewport/aim.ts';
import { CHOSEN, HOVERED, drawHovered, drawOutline } from '../viewport/draw-marks.ts';
import { drawHandles, grabHandle } from './resize.ts';
import type { Gesture, Handling, Tool } from './tool.ts';

/** Distance in pixels that the pointer may move before a click becomes a drag. */
const DRAG_THRESHOLD = 4;

/**
 * Moves the selection horizontally or, with Alt, vertically. It moves by whole grid steps, so an off-grid item keeps
 * its offset.
 */
function dragSelection({ workspace, model, aim: first }: Handling, onClick: () => void): Gesture {
  const anchors = anchorsOf(model, workspace.selection);
  const middle = middleOf(model, first.thing);
  const grip = (middle && onPlane(first, middle, UP)) ?? first.rest?.point ?? middle ?? ZERO;
  const ids = anchors
    .flatMap((anchor) => model.partsOf(anchor))
    .flatMap(({ set, key }) => (set === 'entities' ? key : []));
  let [by, hasMoved] = [ZERO, false];
  return {
    move({ aim: hit, alt }) {
      hasMoved ||= pixelsBetween(hit.spot, first.spot) > DRAG_THRESHOLD;
      const flat = subtract(onPlane(hit, grip, UP) ?? add(grip, by), grip);
      if (!hasMoved) return;
      if (alt && !workspace.inPlan)
        by = vec(0, workspace.snap(alongLine(hit, grip, UP) - alongLine(first, grip, UP)), 0);
      else by = workspace.snapFlat(atHeight(flat, 0));
      workspace.picture.lift(ids, by);
    },
    draw(pen) {
      if (!hasMoved) return;
      for (const anchor of anchors) drawOutline(pen, model, anchor, HOVERED, by);
      pen.label(
        [add(grip, by)],
        { title: [by.x, by.y, by.z].map(figure).join(', ') },
        { ...CHOSEN, behind: 1 },
        RANKS.inspected + 1,
      );
    },
    cancel: () => workspace.picture.lift([], ZERO),
    end() {
      // A level with errors keeps its last preview, so the previewed move must be undone. Any other preview is rebuilt.
      if (workspace.project.hasErrors) workspace.picture.lift([], ZERO);
      if (length(by) > 0) workspace.edit('Move', (now) => move(now, anchors, { by }));
      else if (!hasMoved) onClick();
    },
  };
}

/** Marquee selection: selects every item that lies wholly inside a screen rectangle. */
function dragMarquee(
  { workspace, model, aim: { spot: first }, lens: projection, shift }: Handling,
  onClick: () => void,
): Gesture {
  let last = first;
  const isBetween = (axis: keyof Spot, screenPoint: Spot): boolean =>
    (screenPoint[axis] - first[axis]) * (screenPoint[axis] - last[axis]) <= 0;
  const isInside = (box: Box): boolean =>
    boxEdges(box)
      .flat()
      .map((corner) => projection.spot(corner))
      .every((screenPoint) => screenPoint && isBetween('x', screenPoint) && isBetween('y', screenPoint));
  const isEnclosed = (subject: Subject): boolean => {
    const box = model.owns(subject) ? model.boundsOf(subject) : undefined;
    if (!box) return false;
    const { plan } = workspace;
    if (!workspace.inPlan) return isInside(box) && !projection.hides(centreOf(box));
    return (subject.set === 'rooms' ? plan.cuts(box) : plan.bears(box)) && isInside(box);
  };
  return {
    move: ({ aim: hit }) => void (last = hit.spot),
    draw: (pen) => pen.band(first, last, HOVERED),
    end() {
      if (pixelsBetween(first, last) <= DRAG_THRESHOLD) return onClick();
      const enclosed = ['rooms', 'solids', 'entities', 'places'].flatMap((set) => model.all(set)).filter(isEnclosed);
      workspace.select(distinct([...(shift ? workspace.selection : []), ...enclosed]));
    },
  };
}

export const selectTool: Tool = {
  name: 'Select',
  hint: 'Click or drag a rectangle to select; Shift adds. Drag to move, with Alt for height. Drag a handle to resize.',
  press(toolContext) {
    const { workspace, model, aim: hit, shift } = toolContext;
    const subject = subjectAt(model, hit);
    const click = (): void =>
      subject ? workspace.choose(subject, shift) : workspace.select(shift ? workspace.selection : []);
    const resizing = grabHandle(toolContext);
    if (resizing) return resizing;
    const isAlreadySelected =
      subject && (workspace.isSelected(subject) || workspace.isSelected(model.anchorOf(subject)));
    // The pointer is always over some room, so a drag moves a room only if it is already selected.
    if (shift || !(isAlreadySelected || hit.thing)) return dragMarquee(toolContext, click);
    if (!isAlreadySelected) click();
    return dragSelection(toolContext, click);
  },
  hover(pen, { workspace, model, aim: hit }) {
    const subject = subjectAt(model, hit);
    if (!subject || workspace.isSelected(subject)) return;
    if (subject.set !== 'rooms' || !workspace.inPlan) drawHovered(pen, model, hit, subject, subject.set !== 'rooms');
  },
  show: drawHandles,
};
