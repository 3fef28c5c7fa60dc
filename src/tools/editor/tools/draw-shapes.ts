// The Room and Solid tools. A box or a circle is one drag, and an outline is a click for each corner.
import { addItem } from '../../../content/edit/item-edits.ts';
import { NEW_SHAPES, type NewShapeName } from '../../../content/edit/new-shapes.ts';
import { snapCorner } from '../../../content/edit/wall-snapping.ts';
import { outlineFault, planPairOf, tidy, writtenShapeOf } from '../../../content/edit/written-shape.ts';
import { DEFAULT_STYLE } from '../../../rules/names.ts';
import { EPSILON, centreOf, sizeOf } from '../../../space/math/box.ts';
import { UP, atHeight, flatDistance, vec, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import type { Pen } from '../../drawing/pen.ts';
import { formatShortNumber } from '../../format.ts';
import {
  HOVERED_STYLE,
  REFUSED_STYLE,
  SELECTED_STYLE,
  drawGridPatch,
  drawMeasuredShape,
} from '../viewport/draw-gizmos.ts';
import { isPointerAt, pointerOnPlane } from '../viewport/pointer-hit.ts';
import type { ToolOptions, Workspace } from '../workspace.ts';
import type { EditorTool, Gesture, ToolContext } from './tool.ts';

const shapeOf = ({ tool, roomShape, solidShape }: ToolOptions): NewShapeName =>
  tool === 'Room' ? roomShape : solidShape;
const heightOf = ({ tool, roomHeight, solidHeight }: ToolOptions): number =>
  tool === 'Room' ? roomHeight : solidHeight;

/**
 * Where the next corner would go: level with the first, or else on the storey's floor in the plan and on the surface
 * under the pointer in the 3D view.
 */
function cornerAt({ workspace, model, hit }: ToolContext, first: Vec | undefined): Vec | undefined {
  const { inPlan, plan, options } = workspace;
  const support = first || inPlan ? undefined : hit.support;
  const point = support?.point ?? pointerOnPlane(hit, first ?? vec(0, plan.floor, 0), UP);
  const isLevel = !support || support.normal.y > 1 - EPSILON;
  return point && snapCorner(model, isLevel ? point : atHeight(point, workspace.snap(point.y)), options.grid);
}

function addShape(workspace: Workspace, keys: object): void {
  const { tool, style, solidShape } = workspace.options;
  const box = writtenShapeOf(keys)?.box;
  if (!box || Math.min(sizeOf(box).x, sizeOf(box).z) < EPSILON) return;
  const noun = tool === 'Room' ? 'room' : 'solid';
  const id = noun === 'solid' && 'shape' in keys ? solidShape : noun;
  const written = noun === 'room' && style !== DEFAULT_STYLE ? { ...keys, style } : keys;
  workspace.editAndSelect(`Draw a ${noun}`, (model) => addItem(model, `${noun}s`, id, written, centreOf(box)));
}

/** Makes a room or a solid of the corners that have been clicked. If they make no outline, they are kept. */
export function closeSketch(workspace: Workspace): void {
  const { sketch, options } = workspace;
  if (sketch.length === 0) return;
  const fault = outlineFault(sketch);
  if (fault) return workspace.showError(`That outline would ${fault}. Add a corner, or take one back with Backspace.`);
  workspace.setSketch([]);
  addShape(workspace, { outline: sketch.map(planPairOf), y: [sketch[0].y, sketch[0].y + heightOf(options)].map(tidy) });
}

function addCorner(toolContext: ToolContext, corner: Vec): void {
  const { workspace } = toolContext;
  const { sketch } = workspace;
  const last = sketch.at(-1);
  // The second click of a double click lands on the last corner.
  const isRepeat = last !== undefined && flatDistance(last, corner) < EPSILON;
  if (sketch.length >= 3 && (isRepeat || isPointerAt(toolContext, sketch[0]))) closeSketch(workspace);
  else if (!isRepeat) workspace.setSketch([...sketch, corner]);
}

function dragShape({ workspace }: ToolContext, first: Vec): Gesture {
  const { options } = workspace;
  let keys: object | undefined;
  return {
    move(toolContext) {
      const to = cornerAt(toolContext, first);
      if (to)
        keys = NEW_SHAPES[shapeOf(options)].make?.({ from: first, to, height: heightOf(options), grid: options.grid });
    },
    draw: (pen) => drawMeasuredShape(pen, keys),
    end: () => keys && addShape(workspace, keys),
  };
}

function drawSketch(pen: Pen, { sketch }: Workspace): void {
  const style = { ...SELECTED_STYLE, behind: 1 };
  pen.line(sketch, style);
  sketch.forEach((corner, index) => pen.glyph(corner, index === 0 ? 'ring' : 'dot', index === 0 ? 7 : 3, style));
}

function hover(pen: Pen, toolContext: ToolContext): void {
  const { inPlan, options, sketch } = toolContext.workspace;
  const corner = cornerAt(toolContext, sketch.at(0));
  if (!corner) return;
  const last = sketch.at(-1);
  const closes = sketch.length >= 3 && isPointerAt(toolContext, sketch[0]);
  const corners = closes || (last && flatDistance(last, corner) < EPSILON) ? sketch : [...sketch, corner];
  const style = { ...(corners.length > 3 && outlineFault(corners) ? REFUSED_STYLE : HOVERED_STYLE), behind: 1 };
  if (last) pen.line([last, ...corners.slice(sketch.length), sketch[0]], { ...style, dashed: true });
  if (!inPlan) drawGridPatch(pen, corner, options.grid);
  pen.glyph(corner, 'cross', 4, style);
  const title = closes ? 'Close the outline' : [corner.x, corner.y, corner.z].map(formatShortNumber).join(', ');
  const detail = last && !closes ? `${formatShortNumber(flatDistance(last, corner))} m` : undefined;
  pen.label([corner], { title, detail }, style, LABEL_PRIORITY.recent);
}

function shapeTool(name: 'Room' | 'Solid', advice: string): EditorTool {
  return {
    name,
    hint: ({ options }) => `${NEW_SHAPES[shapeOf(options)].how} ${advice}`.trim(),
    press(toolContext) {
      const { options, sketch } = toolContext.workspace;
      const corner = cornerAt(toolContext, sketch.at(0));
      if (corner && shapeOf(options) !== 'outline') return dragShape(toolContext, corner);
      if (corner) addCorner(toolContext, corner);
      return undefined;
    },
    hover,
    drawHandles: drawSketch,
  };
}

export const roomTool = shapeTool('Room', 'Rooms that touch are joined, so leave 0.4 m for a Doorway.');
export const solidTool = shapeTool('Solid', '');
