import { DEBUG_DRAW_LAYERS, type DebugShape } from '../../../game/debug-draw-layers.ts';
import { addScaled, distance, heading, raise, type Vec } from '../../../space/math/vector.ts';
import type { Space } from '../../../space/space.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { colourOfName } from '../../drawing/palette.ts';
import type { Pen, PenStyle } from '../../drawing/pen.ts';
import { pointOnPolyline } from '../../drawing/polylines.ts';
import { MAX_DRAW_DISTANCE } from '../../drawing/projector.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

type Cone = Extract<DebugShape, { kind: 'cone' }>;

const DEGREES_PER_WEDGE = 4;
/** Distances in metres for cones: a fill cell's length, how far down the floor is sought, and the offset above it. */
const CELL = 1;
const MAX_DROP = 2.5;
const ABOVE_FLOOR = 0.03;
/** The opacity of a cone's fill. It is low because each watcher has two cones, and several watchers' cones overlap. */
const FILL = 0.1;

/** Builds one layer for each `DebugDrawLayer`. */
export function debugDrawLayers({ game }: OverlayFrame): OverlayLayer[] {
  return DEBUG_DRAW_LAYERS.map((source) => {
    const colour = colourOfName(source.name);
    return {
      name: source.name,
      group: 'features',
      colour,
      onByDefault: true,
      count: () => source.draw(game).length,
      draw: (pen) => source.draw(game).forEach((shape) => drawShape(pen, game.space, shape, colour)),
    };
  });
}

function drawShape(pen: Pen, space: Space, shape: DebugShape, colour: string): void {
  if (shape.kind === 'label')
    return pen.label([shape.at], { title: shape.text }, { colour, behind: 0.5 }, LABEL_PRIORITY.feature);
  const style: PenStyle = { colour, strength: 0.35 + 0.6 * (shape.strength ?? 1), behind: 0.3, width: 1.5 };
  if (shape.kind === 'cone') return drawCone(pen, space, shape, { ...style, behind: 0.15, width: 1.25 });
  const end = shape.points.at(-1);
  if (!end) return;
  pen.line(shape.points, style);
  pen.glyph(end, 'ring', 4, style);
  const places = [0.5, 0.2, 0.8].map((fraction) => pointOnPolyline(shape.points, fraction));
  if (shape.label) pen.label(places, { title: shape.label }, style, LABEL_PRIORITY.feature);
}

/** At eye height a vision cone would be seen edge on, so it is projected onto the floor and clipped by walls. */
function drawCone(pen: Pen, space: Space, { apex, yaw, pitch, angle, range }: Cone, style: PenStyle): void {
  if (distance(pen.projection.eye, apex) > range + MAX_DRAW_DISTANCE) return;
  const floor = space.ray(apex, raise(apex, -MAX_DROP))?.point;
  const foot = floor ? raise(floor, ABOVE_FLOOR) : apex;
  const wedges = Math.max(1, Math.ceil(angle / DEGREES_PER_WEDGE));
  const spokes = Array.from({ length: wedges + 1 }, (_, index) => {
    const direction = heading(yaw + angle * (index / wedges - 0.5));
    const free =
      space.ray(apex, addScaled(apex, direction, range), ({ opaque, barrier }) => opaque && barrier)?.fraction ?? 1;
    return {
      metres: free * range,
      at: (metres: number): Vec => addScaled(foot, direction, Math.min(metres, free * range)),
    };
  });
  const cells: Vec[][] = [];
  spokes.slice(1).forEach((left, index) => {
    const right = spokes[index];
    for (let out = 0; out < Math.min(2 * MAX_DRAW_DISTANCE, Math.max(left.metres, right.metres)); out += CELL) {
      cells.push([right.at(out), right.at(out + CELL), left.at(out + CELL), left.at(out)]);
    }
  });
  pen.fillPolygons(cells, { ...style, behind: 0 }, FILL);
  pen.line([foot, ...spokes.map(({ at }) => at(range)), foot], style);
  pen.line([apex, addScaled(apex, heading(yaw, pitch), 0.8)], style);
}
