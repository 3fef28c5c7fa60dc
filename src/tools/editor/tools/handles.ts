// The handles of the selected room, solid or placement.
import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { moveItems, movableItems, pivotOf, setKeys, transformPoint } from '../../../content/edit/transform-items.ts';
import { asRecord } from '../../../content/edit/edit.ts';
import {
  pointFromShape,
  reshapedKeys,
  withFaceAt,
  writtenShapeOf,
  type WrittenShape,
} from '../../../content/edit/written-shape.ts';
import { centreOf, sizeOf, type Box } from '../../../space/math/box.ts';
import { wrapAngle } from '../../../space/math/scalar.ts';
import {
  AXES,
  UP,
  ZERO,
  add,
  addScaled,
  atHeight,
  heading,
  subtract,
  vec,
  withAxis,
  yawOf,
  type Axis,
  type Vec,
} from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import type { Pen } from '../../drawing/pen.ts';
import { formatShortNumber } from '../../format.ts';
import { HOVERED_STYLE, SELECTED_STYLE, drawMeasuredShape, drawOutline } from '../viewport/draw-gizmos.ts';
import { PICK_RADIUS, isPointerAt, pixelsBetween, pointerAlongLine, pointerOnPlane } from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import { cornerHandles } from './corner-handles.ts';
import type { Gesture, Handle, ToolContext } from './tool.ts';

/** The steps in degrees of the turning handle, without Shift and with it. */
const TURN_STEPS = { coarse: 15, fine: 1 };
/** How far the turning handle stands out from its item: in pixels in the plan, and in metres in the 3D view. */
const TURN_ARM = { pixels: 3.5 * PICK_RADIUS, metres: 0.6 };
const HANDLE_STYLE = { ...SELECTED_STYLE, behind: 1 };

/** A circle grows on all sides at once. */
function withRadius(box: Box, radius: number): Box {
  const { x, z } = centreOf(box);
  return { min: vec(x - radius, box.min.y, z - radius), max: vec(x + radius, box.max.y, z + radius) };
}

/** The handle at the centre of one face of a shape's bounds. */
function faceHandle(
  workspace: Workspace,
  subject: LevelItem,
  shape: WrittenShape,
  axis: Axis,
  side: keyof Box,
): Handle {
  const { box, form, rotation } = shape;
  const middle = centreOf(box);
  const onFace = pointFromShape(shape, withAxis(middle, axis, box[side][axis]));
  const direction = subtract(pointFromShape(shape, add(middle, withAxis(ZERO, axis, 1))), middle);
  const at = workspace.inPlan ? atHeight(onFace, workspace.plan.floor) : onFace;
  const isRadius = form === 'round' && axis !== 'y';
  const pulledBox = (pulled: number): Box => {
    const { grid } = workspace.options;
    if (isRadius)
      return withRadius(box, Math.max(grid, workspace.snap(sizeOf(box).x / 2 + (side === 'max' ? pulled : -pulled))));
    // A rotated face cannot lie on the grid, so it moves by whole grid steps instead.
    const wanted = rotation ? box[side][axis] + workspace.snap(pulled) : workspace.snap(box[side][axis] + pulled);
    return withFaceAt(
      box,
      axis,
      side,
      side === 'min' ? Math.min(wanted, box.max[axis] - grid) : Math.max(wanted, box.min[axis] + grid),
    );
  };
  return {
    at,
    glyph: 'dot',
    hint: isRadius ? 'Drag to change the radius' : 'Drag to resize',
    grab({ model, hit: first }) {
      const written = asRecord(model.writtenOf(subject));
      let keys: object | undefined;
      return {
        move({ hit }) {
          if (!keys && pixelsBetween(hit.screenPoint, first.screenPoint) < 2) return;
          const pulled = pointerAlongLine(hit, at, direction) - pointerAlongLine(first, at, direction);
          keys = reshapedKeys(shape, pulledBox(pulled));
        },
        draw: (pen) => drawMeasuredShape(pen, { ...written, ...keys }),
        end: () => workspace.edit('Resize', (now) => setKeys(now, subject, { ...keys })),
      };
    },
  };
}

function faceHandles(workspace: Workspace, model: EditorModel, subject: LevelItem, shape: WrittenShape): Handle[] {
  if (shape.form === 'hull') return [];
  // The Sculpt tool sets the height of a ground.
  const hasHeight = !workspace.inPlan && asRecord(model.writtenOf(subject)).shape !== 'ground';
  return AXES.filter((axis) => (axis === 'y' ? hasHeight : shape.form !== 'outline')).flatMap((axis) =>
    (['min', 'max'] as const).map((side) => faceHandle(workspace, subject, shape, axis, side)),
  );
}

function dragTurn({ workspace, model, hit: first }: ToolContext, subject: LevelItem, pivot: Vec, yaw: number): Gesture {
  const items = [subject, ...workspace.carriedBy(model, [subject])];
  const bearingOf = (hit: ToolContext['hit']): number | undefined => {
    const point = pointerOnPlane(hit, pivot, UP);
    return point && yawOf(subtract(point, pivot));
  };
  const start = bearingOf(first) ?? yaw;
  let degrees = 0;
  return {
    move({ hit, shift }) {
      if (degrees === 0 && pixelsBetween(hit.screenPoint, first.screenPoint) < 2) return;
      const step = shift ? TURN_STEPS.fine : TURN_STEPS.coarse;
      degrees = Math.round((yaw + (bearingOf(hit) ?? start) - start) / step) * step - yaw;
    },
    draw(pen) {
      const moved = (point: Vec): Vec => transformPoint({ by: ZERO, degrees, pivot }, point);
      for (const item of movableItems(model, items)) drawOutline(pen, model, item, HOVERED_STYLE, moved);
      const title = `${formatShortNumber(wrapAngle(yaw + degrees))}°`;
      pen.label([pivot], { title }, HANDLE_STYLE, LABEL_PRIORITY.inspected + 1);
    },
    end: () => workspace.edit('Turn', (now) => moveItems(now, items, { by: ZERO, degrees, pivot })),
  };
}

/** The handle that stands out in front of an item, and turns it in place. */
function turnHandle({ inPlan, plan, options }: Workspace, model: EditorModel, subject: LevelItem): Handle[] {
  const box = writtenShapeOf(model.writtenOf(subject))?.box ?? model.boundsOf(subject);
  if (!box) return [];
  const yaw = Number(asRecord(model.writtenOf(subject)).yaw) || 0;
  const height = inPlan ? plan.floor : box.min.y;
  const pivot = atHeight(pivotOf(model, [subject], TURN_STEPS.coarse, options.grid), height);
  const edge = addScaled(pivot, heading(yaw), sizeOf(box).z / 2);
  const at = addScaled(edge, heading(yaw), inPlan ? TURN_ARM.pixels / plan.scale : TURN_ARM.metres);
  const hint = `Drag to turn by ${TURN_STEPS.coarse}°, or with Shift by ${TURN_STEPS.fine}°`;
  return [
    { at, stem: edge, glyph: 'fullDiamond', hint, grab: (toolContext) => dragTurn(toolContext, subject, pivot, yaw) },
  ];
}

function handlesOf(workspace: Workspace, model: EditorModel): Handle[] {
  const [subject, ...others] = workspace.selection;
  if (!subject || others.length > 0 || !model.owns(subject)) return [];
  if (subject.set === 'places') return turnHandle(workspace, model, subject);
  const shape = ['rooms', 'solids'].includes(subject.set) ? writtenShapeOf(model.writtenOf(subject)) : undefined;
  if (!shape) return [];
  return [
    ...cornerHandles(workspace, model, subject, shape),
    ...faceHandles(workspace, model, subject, shape),
    ...turnHandle(workspace, model, subject),
  ];
}

export function drawHandles(pen: Pen, workspace: Workspace, model: EditorModel): void {
  for (const { at, stem, glyph } of handlesOf(workspace, model)) {
    if (stem) pen.line([stem, at], { ...HANDLE_STYLE, width: 1, dashed: true });
    pen.glyph(at, glyph, glyph === 'ring' ? 3.5 : 4.5, HANDLE_STYLE);
  }
}

/** The nearest handle under the pointer. */
export function handleAt(toolContext: ToolContext): Handle | undefined {
  const { workspace, model, projection, hit } = toolContext;
  const pixelsTo = ({ at }: Handle): number =>
    pixelsBetween(projection.toScreen(at) ?? hit.screenPoint, hit.screenPoint);
  return handlesOf(workspace, model)
    .filter(({ at }) => isPointerAt(toolContext, at))
    .toSorted((a, b) => pixelsTo(a) - pixelsTo(b))
    .at(0);
}

export function drawHandleHint(pen: Pen, { at, hint }: Handle): void {
  pen.glyph(at, 'ring', PICK_RADIUS, HANDLE_STYLE);
  pen.label([at], { title: hint }, { ...HOVERED_STYLE, behind: 1 }, LABEL_PRIORITY.inspected + 1);
}
