import { resize, withSide } from '../../../content/edit/arrange.ts';
import type { Model, Subject } from '../../../content/edit/model.ts';
import { centreOf, type Box } from '../../../space/math/box.ts';
import { UNTURNED, rotate } from '../../../space/math/quaternion.ts';
import { AXES, ZERO, addScaled, withAxis, type Axis, type Vec } from '../../../space/math/vector.ts';
import type { Pen } from '../../drawing/pen.ts';
import { CLOSE, alongLine, pixelsBetween } from '../viewport/aim.ts';
import { CHOSEN } from '../viewport/draw-marks.ts';
import type { Workspace } from '../workspace.ts';
import { drawMeasured } from './boxes.ts';
import type { Gesture, Handling } from './tool.ts';

/** A resize handle, at the centre of one face of a room or a solid. */
interface Handle {
  readonly subject: Subject;
  readonly box: Box;
  readonly axis: Axis;
  readonly side: keyof Box;
  readonly at: Vec;
  /** The direction of the handle's axis after the box's rotation. */
  readonly direction: Vec;
}

function handlesOf({ selection, inPlan, plan }: Workspace, model: Model): Handle[] {
  const [subject] = selection;
  const isBox = selection.length === 1 && (subject.set === 'rooms' || subject.set === 'solids') && model.owns(subject);
  const box = isBox ? model.boundsOf(subject) : undefined;
  if (!box) return [];
  const middle = { ...centreOf(box), ...(inPlan && { y: plan.floor }) };
  return AXES.filter((axis) => !inPlan || axis !== 'y').flatMap((axis) =>
    (['min', 'max'] as const).map((side) => {
      const direction = rotate(model.turnOf(subject) ?? UNTURNED, withAxis(ZERO, axis, 1));
      return { subject, box, axis, side, direction, at: addScaled(middle, direction, box[side][axis] - middle[axis]) };
    }),
  );
}

export function drawHandles(pen: Pen, workspace: Workspace, model: Model): void {
  for (const { at } of handlesOf(workspace, model)) pen.glyph(at, 'dot', 4.5, { ...CHOSEN, behind: 1 });
}

/** Starts a resize if the pointer is on a handle. */
export function grabHandle({ workspace, model, lens: projection, aim: first }: Handling): Gesture | undefined {
  const handle = handlesOf(workspace, model).find(({ at }) => {
    const screenPoint = projection.spot(at);
    return screenPoint && pixelsBetween(screenPoint, first.spot) <= CLOSE;
  });
  if (!handle) return undefined;
  const { subject, box: before, axis, side, at, direction } = handle;
  const turn = model.turnOf(subject);
  let box = before;
  return {
    move({ aim: hit }) {
      if (box === before && pixelsBetween(hit.spot, first.spot) < 2) return;
      const pulled = alongLine(hit, at, direction) - alongLine(first, at, direction);
      // A rotated face cannot lie on the grid, so it moves by whole grid steps instead.
      const wanted = turn ? before[side][axis] + workspace.snap(pulled) : workspace.snap(before[side][axis] + pulled);
      const { grid } = workspace.options;
      const edge =
        side === 'min' ? Math.min(wanted, before.max[axis] - grid) : Math.max(wanted, before.min[axis] + grid);
      box = withSide(before, axis, side, edge, turn);
    },
    draw: (pen) => drawMeasured(pen, box, turn),
    end: () => workspace.edit('Resize', (now) => resize(now, subject, box)),
  };
}
