import { addItem } from '../../../content/edit/item-edits.ts';
import { cornersOf } from '../../../content/edit/transform-items.ts';
import { DEFAULT_STYLE } from '../../../rules/names.ts';
import { EPSILON, boundsOf, centreOf, sizeOf, type Box } from '../../../space/math/box.ts';
import type { Quat } from '../../../space/math/quaternion.ts';
import { UP, ZERO, atHeight, raise, subtract, vec, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import type { Pen } from '../../drawing/pen.ts';
import { boxEdges } from '../../drawing/polylines.ts';
import { formatShortNumber } from '../../format.ts';
import { HOVERED_STYLE, SELECTED_STYLE, drawGridPatch } from '../viewport/draw-gizmos.ts';
import { pointerOnPlane } from '../viewport/pointer-hit.ts';
import type { ToolOptions } from '../workspace.ts';
import type { EditorTool, ToolContext } from './tool.ts';

export function drawMeasuredBox(pen: Pen, box: Box, turn?: Quat): void {
  const { x, y, z } = sizeOf(box);
  const style = { ...SELECTED_STYLE, behind: 0.7 };
  pen.lines(boxEdges(box, turn), style);
  pen.label(
    [centreOf(box), box.min, box.max],
    { title: `${[x, z].map(formatShortNumber).join(' × ')} m`, detail: `${formatShortNumber(y)} high` },
    style,
    LABEL_PRIORITY.inspected + 1,
  );
}

/**
 * The grid point where a box would begin: on the storey's floor in the plan, and otherwise on the surface under the
 * pointer.
 */
function cornerAt({ workspace, hit }: ToolContext): Vec | undefined {
  const { inPlan, plan } = workspace;
  const point = inPlan || !hit.support ? pointerOnPlane(hit, vec(0, plan.floor, 0), UP) : hit.support.point;
  const isOnWall = !inPlan && hit.support !== undefined && hit.support.normal.y < 0.5;
  return point && workspace.snapFlat(isOnWall ? atHeight(point, workspace.snap(point.y)) : point);
}

/** The definition that a drag creates, apart from its corners. */
interface BoxSpec {
  readonly id: string;
  readonly height: number;
  readonly keys: object;
}

/**
 * Makes a tool that draws a box.
 * @param specOf Its `drag` is the vector from the start of the drag to the pointer.
 */
function boxTool(
  name: 'Room' | 'Solid',
  hint: string,
  specOf: (options: ToolOptions, drag: Vec) => BoxSpec,
): EditorTool {
  const noun = name.toLowerCase();
  return {
    name,
    hint,
    press(toolContext) {
      const { workspace } = toolContext;
      const first = cornerAt(toolContext);
      if (!first) return undefined;
      let [box, spec] = [boundsOf([first]), specOf(workspace.options, ZERO)];
      return {
        move({ hit }) {
          const point = pointerOnPlane(hit, first, UP);
          if (!point) return;
          spec = specOf(workspace.options, subtract(point, first));
          box = boundsOf([first, raise(workspace.snapFlat(point), spec.height)]);
        },
        draw: (pen) => drawMeasuredBox(pen, box),
        end() {
          if (Math.min(sizeOf(box).x, sizeOf(box).z) < EPSILON) return;
          workspace.editAndSelect(`Draw a ${noun}`, (model) =>
            addItem(model, `${noun}s`, spec.id, { ...cornersOf(box), ...spec.keys }, centreOf(box)),
          );
        },
      };
    },
    hover(pen, toolContext) {
      const { inPlan, options } = toolContext.workspace;
      const corner = cornerAt(toolContext);
      if (!corner) return;
      if (!inPlan) drawGridPatch(pen, corner, options.grid);
      pen.glyph(corner, 'cross', 4, { ...HOVERED_STYLE, behind: 1 });
      pen.label(
        [corner],
        { title: [corner.x, corner.y, corner.z].map(formatShortNumber).join(', ') },
        { ...HOVERED_STYLE, behind: 1 },
        LABEL_PRIORITY.recent,
      );
    },
  };
}

export const roomTool = boxTool(
  'Room',
  'Drag from corner to corner. Rooms that touch are joined, so leave 0.4 m between two, and place a Doorway there.',
  ({ roomHeight, style }) => ({ id: 'room', height: roomHeight, keys: style === DEFAULT_STYLE ? {} : { style } }),
);

/** The direction in which stairs rise: the dominant axis of the drag. */
const riseOf = ({ x, z }: Vec): string => (Math.abs(x) > Math.abs(z) ? (x > 0 ? '+x' : '-x') : z > 0 ? '+z' : '-z');

export const solidTool = boxTool(
  'Solid',
  'Drag from corner to corner, inside a room. Stairs and ramps rise the way you drag.',
  ({ solidHeight: height, shape }, drag) => {
    if (shape === 'box') return { id: 'solid', height, keys: {} };
    return { id: shape, height, keys: shape === 'cylinder' ? { shape } : { shape, rises: riseOf(drag) } };
  },
);
