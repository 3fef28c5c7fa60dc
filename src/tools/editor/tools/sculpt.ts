import {
  groundPoints,
  sculpted,
  setHeights,
  writtenGroundOf,
  type Brush,
  type WrittenGround,
} from '../../../content/edit/ground-edits.ts';
import { UP, flatDistance, mix, vec, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import type { Pen } from '../../drawing/pen.ts';
import { circlePoints } from '../../drawing/polylines.ts';
import { formatShortNumber } from '../../format.ts';
import { HOVERED_STYLE, SELECTED_STYLE } from '../viewport/draw-gizmos.ts';
import { pointerOnPlane } from '../viewport/pointer-hit.ts';
import type { EditorTool, ToolContext } from './tool.ts';

/** A stroke is sampled this many times in the brush's radius, so that a quick one leaves no gaps. */
const SAMPLES_PER_RADIUS = 4;
const OPPOSITES: Partial<Record<Brush['mode'], Brush['mode']>> = { raise: 'lower', lower: 'raise' };

function brushOf({ workspace: { options }, shift, alt }: ToolContext): Brush {
  const mode = alt ? 'smooth' : ((shift ? OPPOSITES[options.brush] : undefined) ?? options.brush);
  return { mode, radius: options.brushRadius, depth: options.brushDepth };
}

/** Draws the lines between a ground's heights, where either end is chosen. */
function drawLattice(
  pen: Pen,
  ground: WrittenGround,
  isChosen: (point: Vec, row: number, column: number) => boolean,
): void {
  const points = groundPoints(ground);
  const lines = points.flatMap((line, row) =>
    line.flatMap((point, column) =>
      [
        [row + 1, column],
        [row, column + 1],
      ].flatMap(([nextRow, nextColumn]) => {
        const next = points.at(nextRow)?.at(nextColumn);
        return next && (isChosen(point, row, column) || isChosen(next, nextRow, nextColumn)) ? [[point, next]] : [];
      }),
    ),
  );
  pen.lines(lines, { ...SELECTED_STYLE, width: 1, strength: 0.7, behind: 1 });
}

function drawBrush(pen: Pen, at: Vec, { mode, radius }: Brush): void {
  const style = { ...HOVERED_STYLE, behind: 1 };
  pen.line(circlePoints(at, radius, vec(1, 0, 0), vec(0, 0, 1)), style);
  pen.label([at], { title: mode, detail: `y ${formatShortNumber(at.y)}` }, style, LABEL_PRIORITY.inspected);
}

export const sculptTool: EditorTool = {
  name: 'Sculpt',
  hint: () => 'Drag over a ground. Shift swaps raising and lowering, and Alt smooths.',
  press(toolContext) {
    const { workspace, model, hit: first } = toolContext;
    const subject = first.surface?.subject;
    const ground = subject && writtenGroundOf(model, subject);
    if (!subject || !ground || !first.support) {
      workspace.showError("Only a ground of the level's own can be sculpted. Draw one with the Solid tool.");
      return undefined;
    }
    const [brush, path] = [brushOf(toolContext), [first.support.point]];
    let heights = sculpted(ground, path, brush);
    return {
      move({ hit }) {
        const last = path[path.length - 1];
        const point = hit.surface?.subject.key === subject.key ? hit.support?.point : pointerOnPlane(hit, last, UP);
        const steps = point ? Math.floor((flatDistance(last, point) / brush.radius) * SAMPLES_PER_RADIUS) : 0;
        if (!point || steps === 0) return;
        for (let step = 1; step <= steps; step++) path.push(mix(last, point, step / steps));
        heights = sculpted(ground, path, brush);
      },
      draw(pen) {
        drawLattice(
          pen,
          { ...ground, heights },
          (_, row, column) => heights[row][column] !== ground.heights[row][column],
        );
        drawBrush(pen, path[path.length - 1], brush);
      },
      // The stroke is applied afresh, because the one before it may have been applied since it began.
      end: () =>
        workspace.edit('Sculpt', (now) => {
          const current = writtenGroundOf(now, subject);
          return current ? setHeights(now, subject, sculpted(current, path, brush)) : [];
        }),
    };
  },
  hover(pen, toolContext) {
    const { surface, support } = toolContext.hit;
    const ground = surface && writtenGroundOf(toolContext.model, surface.subject);
    if (!ground || !support) return;
    const brush = brushOf(toolContext);
    drawLattice(pen, ground, (point) => flatDistance(point, support.point) < brush.radius);
    drawBrush(pen, support.point, brush);
  },
};
