import { resize } from '../../../content/edit/arrange.ts';
import type { Model, Subject } from '../../../content/edit/model.ts';
import { centreOf, type Box } from '../../../space/box.ts';
import { AXES, ZERO, type Axis, type Vec } from '../../../space/vector.ts';
import type { Pen } from '../../overlay/drawing/pen.ts';
import { CLOSE, alongLine, pixelsBetween } from '../viewport/aim.ts';
import { CHOSEN } from '../viewport/draw-marks.ts';
import type { Workspace } from '../workspace.ts';
import { drawMeasured } from './boxes.ts';
import type { Gesture, Handling } from './tool.ts';

/** The middle of one side of a room or a solid. */
interface Handle {
  readonly subject: Subject;
  readonly box: Box;
  readonly axis: Axis;
  readonly side: keyof Box;
  readonly at: Vec;
}

function handlesOf({ selection, inPlan, plan }: Workspace, model: Model): Handle[] {
  const [subject] = selection;
  const isBox = selection.length === 1 && (subject.set === 'rooms' || subject.set === 'solids') && model.owns(subject);
  const box = isBox ? model.boundsOf(subject) : undefined;
  if (!box) return [];
  const middle = { ...centreOf(box), ...(inPlan && { y: plan.floor }) };
  return AXES.filter((axis) => !inPlan || axis !== 'y').flatMap((axis) =>
    (['min', 'max'] as const).map((side) => ({ subject, box, axis, side, at: { ...middle, [axis]: box[side][axis] } })),
  );
}

export function drawHandles(pen: Pen, workspace: Workspace, model: Model): void {
  for (const { at } of handlesOf(workspace, model)) pen.glyph(at, 'dot', 4.5, { ...CHOSEN, behind: 1 });
}

export function grabHandle({ workspace, model, lens, aim: first }: Handling): Gesture | undefined {
  const handle = handlesOf(workspace, model).find(({ at }) => {
    const spot = lens.spot(at);
    return spot && pixelsBetween(spot, first.spot) <= CLOSE;
  });
  if (!handle) return undefined;
  const { subject, axis, side, at } = handle;
  const direction = { ...ZERO, [axis]: 1 };
  let { box } = handle;
  return {
    move({ aim }) {
      if (box === handle.box && pixelsBetween(aim.spot, first.spot) < 2) return;
      const wanted = workspace.snap(at[axis] + alongLine(aim, at, direction) - alongLine(first, at, direction));
      const { grid } = workspace.options;
      const edge = side === 'min' ? Math.min(wanted, box.max[axis] - grid) : Math.max(wanted, box.min[axis] + grid);
      box = { ...box, [side]: { ...box[side], [axis]: edge } };
    },
    draw: (pen) => drawMeasured(pen, box),
    end: () => workspace.edit('Resize', (now) => resize(now, subject, box)),
  };
}
