import { cornersOf } from '../../../content/edit/arrange.ts';
import { add } from '../../../content/edit/naming.ts';
import { DEFAULT_STYLE } from '../../../rules/names.ts';
import { EPSILON, boundsOf, centreOf, sizeOf, type Box } from '../../../space/math/box.ts';
import type { Quat } from '../../../space/math/quaternion.ts';
import { UP, ZERO, atHeight, raise, subtract, vec, type Vec } from '../../../space/math/vector.ts';
import { boxEdges } from '../../drawing/figures.ts';
import { RANKS } from '../../drawing/labels.ts';
import type { Pen } from '../../drawing/pen.ts';
import { figure } from '../../wording.ts';
import { onPlane } from '../viewport/aim.ts';
import { CHOSEN, HOVERED, drawGridPatch } from '../viewport/draw-marks.ts';
import type { Options } from '../workspace.ts';
import type { Handling, Tool } from './tool.ts';

export function drawMeasured(pen: Pen, box: Box, turn?: Quat): void {
  const { x, y, z } = sizeOf(box);
  const ink = { ...CHOSEN, behind: 0.7 };
  pen.lines(boxEdges(box, turn), ink);
  pen.label(
    [centreOf(box), box.min, box.max],
    { title: `${[x, z].map(figure).join(' × ')} m`, detail: `${figure(y)} high` },
    ink,
    RANKS.inspected + 1,
  );
}

/** The point of the grid where a box would begin: on the storey's floor in the plan, and else on what is pointed at. */
function cornerAt({ workspace, aim }: Handling): Vec | undefined {
  const { inPlan, plan } = workspace;
  const point = inPlan || !aim.rest ? onPlane(aim, vec(0, plan.floor, 0), UP) : aim.rest.point;
  const isOnWall = !inPlan && aim.rest !== undefined && aim.rest.normal.y < 0.5;
  return point && workspace.snapFlat(isOnWall ? atHeight(point, workspace.snap(point.y)) : point);
}

/** What a drag makes, apart from its corners. */
interface Makings {
  readonly id: string;
  readonly height: number;
  readonly keys: object;
}

/** @param makingsOf `way` leads from where the drag began to where it is. */
function boxTool(name: 'Room' | 'Solid', hint: string, makingsOf: (options: Options, way: Vec) => Makings): Tool {
  const noun = name.toLowerCase();
  return {
    name,
    hint,
    press(handling) {
      const { workspace } = handling;
      const first = cornerAt(handling);
      if (!first) return undefined;
      let [box, makings] = [boundsOf([first]), makingsOf(workspace.options, ZERO)];
      return {
        move({ aim }) {
          const point = onPlane(aim, first, UP);
          if (!point) return;
          makings = makingsOf(workspace.options, subtract(point, first));
          box = boundsOf([first, raise(workspace.snapFlat(point), makings.height)]);
        },
        draw: (pen) => drawMeasured(pen, box),
        end() {
          if (Math.min(sizeOf(box).x, sizeOf(box).z) < EPSILON) return;
          workspace.make(`Draw a ${noun}`, (model) =>
            add(model, `${noun}s`, makings.id, { ...cornersOf(box), ...makings.keys }, centreOf(box)),
          );
        },
      };
    },
    hover(pen, handling) {
      const { inPlan, options } = handling.workspace;
      const corner = cornerAt(handling);
      if (!corner) return;
      if (!inPlan) drawGridPatch(pen, corner, options.grid);
      pen.glyph(corner, 'cross', 4, { ...HOVERED, behind: 1 });
      pen.label(
        [corner],
        { title: [corner.x, corner.y, corner.z].map(figure).join(', ') },
        { ...HOVERED, behind: 1 },
        RANKS.news,
      );
    },
  };
}

export const roomTool = boxTool(
  'Room',
  'Drag from corner to corner. Rooms that touch are joined, so leave 0.4 m between two, and place a Doorway there.',
  ({ roomHeight, style }) => ({ id: 'room', height: roomHeight, keys: style === DEFAULT_STYLE ? {} : { style } }),
);

/** Along the longer side. */
const riseOf = ({ x, z }: Vec): string => (Math.abs(x) > Math.abs(z) ? (x > 0 ? '+x' : '-x') : z > 0 ? '+z' : '-z');

export const solidTool = boxTool(
  'Solid',
  'Drag from corner to corner, inside a room. Stairs and ramps rise the way you drag.',
  ({ solidHeight: height, shape }, way) => {
    if (shape === 'box') return { id: 'solid', height, keys: {} };
    return { id: shape, height, keys: shape === 'cylinder' ? { shape } : { shape, rises: riseOf(way) } };
  },
);
