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

/** Pixels that the pointer may slip in a click. */
const SLIP = 4;

/** Along the ground or, with Alt, up and down. It goes by whole steps of the grid, so what is off the grid stays as far off. */
function dragSelection({ workspace, model, aim: first }: Handling, onClick: () => void): Gesture {
  const anchors = anchorsOf(model, workspace.selection);
  const middle = middleOf(model, first.thing);
  const grip = (middle && onPlane(first, middle, UP)) ?? first.rest?.point ?? middle ?? ZERO;
  const ids = anchors
    .flatMap((anchor) => model.partsOf(anchor))
    .flatMap(({ set, key }) => (set === 'entities' ? key : []));
  let [by, hasMoved] = [ZERO, false];
  return {
    move({ aim, alt }) {
      hasMoved ||= pixelsBetween(aim.spot, first.spot) > SLIP;
      const flat = subtract(onPlane(aim, grip, UP) ?? add(grip, by), grip);
      if (!hasMoved) return;
      if (alt && !workspace.inPlan)
        by = vec(0, workspace.snap(alongLine(aim, grip, UP) - alongLine(first, grip, UP)), 0);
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
      // A level with errors keeps its last picture, so that is put back. Any other is built anew.
      if (workspace.project.hasErrors) workspace.picture.lift([], ZERO);
      if (length(by) > 0) workspace.edit('Move', (now) => move(now, anchors, { by }));
      else if (!hasMoved) onClick();
    },
  };
}

/** Takes all that lies wholly inside a rectangle of the screen. */
function dragBand({ workspace, model, aim: { spot: first }, lens, shift }: Handling, onClick: () => void): Gesture {
  let last = first;
  const isBetween = (axis: keyof Spot, spot: Spot): boolean =>
    (spot[axis] - first[axis]) * (spot[axis] - last[axis]) <= 0;
  const isInside = (box: Box): boolean =>
    boxEdges(box)
      .flat()
      .map((corner) => lens.spot(corner))
      .every((spot) => spot && isBetween('x', spot) && isBetween('y', spot));
  const isTaken = (subject: Subject): boolean => {
    const box = model.owns(subject) ? model.boundsOf(subject) : undefined;
    if (!box) return false;
    const { plan } = workspace;
    if (!workspace.inPlan) return isInside(box) && !lens.hides(centreOf(box));
    return (subject.set === 'rooms' ? plan.cuts(box) : plan.bears(box)) && isInside(box);
  };
  return {
    move: ({ aim }) => void (last = aim.spot),
    draw: (pen) => pen.band(first, last, HOVERED),
    end() {
      if (pixelsBetween(first, last) <= SLIP) return onClick();
      const taken = ['rooms', 'solids', 'entities', 'places'].flatMap((set) => model.all(set)).filter(isTaken);
      workspace.select(distinct([...(shift ? workspace.selection : []), ...taken]));
    },
  };
}

export const selectTool: Tool = {
  name: 'Select',
  hint: 'Click to select, Shift adds, or drag a band round things. Drag to move, with Alt for height. Drag a handle to resize.',
  press(handling) {
    const { workspace, model, aim, shift } = handling;
    const subject = subjectAt(model, aim);
    const click = (): void =>
      subject ? workspace.choose(subject, shift) : workspace.select(shift ? workspace.selection : []);
    const resizing = grabHandle(handling);
    if (resizing) return resizing;
    const isHeld = subject && (workspace.isSelected(subject) || workspace.isSelected(model.anchorOf(subject)));
    // A room is all round the pointer, and must be selected before a drag moves it.
    if (shift || !(isHeld || aim.thing)) return dragBand(handling, click);
    if (!isHeld) click();
    return dragSelection(handling, click);
  },
  hover(pen, { workspace, model, aim }) {
    const subject = subjectAt(model, aim);
    if (!subject || workspace.isSelected(subject)) return;
    if (subject.set !== 'rooms' || !workspace.inPlan) drawHovered(pen, model, aim, subject, subject.set !== 'rooms');
  },
  show: drawHandles,
};
