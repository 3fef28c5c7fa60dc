import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { resizeItem, withFaceMoved } from '../../../content/edit/transform-items.ts';
import { centreOf, type Box } from '../../../space/math/box.ts';
import { IDENTITY_ROTATION, rotate } from '../../../space/math/quaternion.ts';
import { AXES, ZERO, addScaled, withAxis, type Axis, type Vec } from '../../../space/math/vector.ts';
import type { Pen } from '../../drawing/pen.ts';
import { SELECTED_STYLE } from '../viewport/draw-gizmos.ts';
import { PICK_RADIUS, pixelsBetween, pointerAlongLine } from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import { drawMeasuredBox } from './boxes.ts';
import type { Gesture, ToolContext } from './tool.ts';

/** A resize handle, at the centre of one face of a room or a solid. */
interface Handle {
  readonly subject: LevelItem;
  readonly box: Box;
  readonly axis: Axis;
  readonly side: keyof Box;
  readonly at: Vec;
  /** The direction of the handle's axis after the box's rotation. */
  readonly direction: Vec;
}

function handlesOf({ selection, inPlan, plan }: Workspace, model: EditorModel): Handle[] {
  const [subject] = selection;
  const isBox = selection.length === 1 && (subject.set === 'rooms' || subject.set === 'solids') && model.owns(subject);
  const box = isBox ? model.boundsOf(subject) : undefined;
  if (!box) return [];
  const middle = { ...centreOf(box), ...(inPlan && { y: plan.floor }) };
  return AXES.filter((axis) => !inPlan || axis !== 'y').flatMap((axis) =>
    (['min', 'max'] as const).map((side) => {
      const direction = rotate(model.rotationOf(subject) ?? IDENTITY_ROTATION, withAxis(ZERO, axis, 1));
      return { subject, box, axis, side, direction, at: addScaled(middle, direction, box[side][axis] - middle[axis]) };
    }),
  );
}

export function drawHandles(pen: Pen, workspace: Workspace, model: EditorModel): void {
  for (const { at } of handlesOf(workspace, model)) pen.glyph(at, 'dot', 4.5, { ...SELECTED_STYLE, behind: 1 });
}

/** Starts a resize if the pointer is on a handle. */
export function grabHandle({ workspace, model, projection, hit: first }: ToolContext): Gesture | undefined {
  const handle = handlesOf(workspace, model).find(({ at }) => {
    const screenPoint = projection.toScreen(at);
    return screenPoint && pixelsBetween(screenPoint, first.screenPoint) <= PICK_RADIUS;
  });
  if (!handle) return undefined;
  const { subject, box: before, axis, side, at, direction } = handle;
  const turn = model.rotationOf(subject);
  let box = before;
  return {
    move({ hit }) {
      if (box === before && pixelsBetween(hit.screenPoint, first.screenPoint) < 2) return;
      const pulled = pointerAlongLine(hit, at, direction) - pointerAlongLine(first, at, direction);
      // A rotated face cannot lie on the grid, so it moves by whole grid steps instead.
      const wanted = turn ? before[side][axis] + workspace.snap(pulled) : workspace.snap(before[side][axis] + pulled);
      const { grid } = workspace.options;
      const edge =
        side === 'min' ? Math.min(wanted, before.max[axis] - grid) : Math.max(wanted, before.min[axis] + grid);
      box = withFaceMoved(before, axis, side, edge, turn);
    },
    draw: (pen) => drawMeasuredBox(pen, box, turn),
    end: () => workspace.edit('Resize', (now) => resizeItem(now, subject, box)),
  };
}
