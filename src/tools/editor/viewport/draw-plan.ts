import type { EditorModel } from '../../../content/edit/editor-model.ts';
import type { Hull } from '../../../space/collision/hull.ts';
import { CYLINDER } from '../../../space/collision/polyhedra.ts';
import { centreOf, sizeOf } from '../../../space/math/box.ts';
import { polygonArea } from '../../../space/math/polygon.ts';
import { middleOfPrism } from '../../../space/math/prism.ts';
import { forwardOf } from '../../../space/math/quaternion.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { UP, addScaled } from '../../../space/math/vector.ts';
import type { HeightField } from '../../../space/terrain/height-field.ts';
import { envelopeOf, isBuilding } from '../../../space/terrain/buildings.ts';
import type { Extrusion, Room } from '../../../space/terrain/room.ts';
import { polyline } from '../../drawing/canvas.ts';
import { needsMarker } from '../../drawing/needs-marker.ts';
import { EYE_HEIGHT, type PlanView } from './plan-view.ts';
import { placedBodies } from './pointer-hit.ts';

const COLOURS = {
  rock: '#0b0e17',
  otherStorey: '#9db0d416',
  indoors: '#2a2c35',
  outdoors: '#1c2b3d',
  wall: '#cdbf9c',
  solid: '#6b6457',
  entity: '#b98f55',
  grid: '#9db0d414',
  metres: '#9db0d42b',
  name: '#e9e2d0b0',
};
/** The least spacing in pixels at which a grid is drawn. */
const MIN_GRID_PIXELS = 7;
const FONT = '12px system-ui, sans-serif';

const reliefImages = new WeakMap<HeightField, HTMLCanvasElement>();

/** Draws the plan's background: rooms, solids, the grid and the footprints of entities. */
export function drawPlanView(
  context: CanvasRenderingContext2D,
  plan: PlanView,
  model: EditorModel,
  grid: number,
): void {
  const { rooms, pieces, grounds } = model.mission.terrain;
  const pathOf = ({ outline }: Extrusion): Path2D => {
    const path = polyline(plan.projectPolygon(outline));
    path.closePath();
    return path;
  };
  Object.assign(context, { globalAlpha: 1, fillStyle: COLOURS.rock, strokeStyle: COLOURS.otherStorey, lineWidth: 1 });
  context.setLineDash([]);
  context.fillRect(0, 0, plan.width, plan.height);
  const here = rooms.all.filter(({ bounds }) => plan.includesRoom(bounds)).toReversed();
  for (const room of rooms.all) context.stroke(pathOf(room));
  // Each floor covers the inner half of every outline, which leaves a line only where there is a wall.
  Object.assign(context, { strokeStyle: COLOURS.wall, lineWidth: 3, lineJoin: 'miter' });
  for (const room of here) context.stroke(pathOf(room));
  const buildings = here.filter(isBuilding);
  const fill = (room: Room): void => {
    context.fillStyle = room.sky ? COLOURS.outdoors : COLOURS.indoors;
    context.fill(pathOf(room));
  };
  for (const room of here) fill(room);
  for (const field of grounds)
    if (field.bottom < plan.floor + EYE_HEIGHT && field.bounds.max.y > plan.floor - EYE_HEIGHT)
      drawGround(context, plan, field);
  // A building's wall covers the open air that it stands in, and then its rooms and doorways cover the wall.
  for (const building of buildings) {
    context.fillStyle = COLOURS.rock;
    context.stroke(pathOf(envelopeOf(building)));
    context.fill(pathOf(envelopeOf(building)));
    context.stroke(pathOf(building));
  }
  for (const room of here) if (buildings.length > 0 && (!room.sky || room.exterior)) fill(room);
  drawGrid(context, plan, grid, COLOURS.grid);
  drawGrid(context, plan, plan.scale >= MIN_GRID_PIXELS ? Math.max(1, grid) : 10, COLOURS.metres);

  for (const { hull } of pieces)
    if (plan.includesRoom(hull.bounds) || Math.abs(hull.bounds.max.y - plan.floor) < 0.06)
      drawHull(context, plan, hull, COLOURS.solid);
  for (const body of placedBodies(model).toSorted((a, b) => a.bounds.max.y - b.bounds.max.y)) {
    if (!body.hull || !plan.includesBody(body.bounds) || needsMarker(model.world, body)) continue;
    drawHull(context, plan, body.hull, COLOURS.entity);
    const nose = addScaled(body.middle, forwardOf(body.rotation), body.hull.half.z + 3 / plan.scale);
    context.stroke(polyline(plan.projectPolygon([body.middle, nose])));
  }

  Object.assign(context, { font: FONT, fillStyle: COLOURS.name, globalAlpha: 1, textBaseline: 'top' });
  for (const { id, bounds: box, outline, parts } of here) {
    // The name goes under the north wall of a room that fills its bounds, and otherwise into its largest part.
    const fillsBounds = polygonArea(outline) > 0.99 * sizeOf(box).x * sizeOf(box).z;
    const largest = parts.reduce((a, b) => (polygonArea(b.corners) > polygonArea(a.corners) ? b : a));
    const { x, y } = plan.project(fillsBounds ? { x: centreOf(box).x, z: box.min.z } : middleOfPrism(largest));
    const { width } = context.measureText(id);
    if (width + 8 < sizeOf(box).x * plan.scale && sizeOf(box).z * plan.scale > 24)
      context.fillText(id, x - width / 2, y + 6);
  }
}

function drawGrid(context: CanvasRenderingContext2D, plan: PlanView, step: number, colour: string): void {
  const pixels = step * plan.scale;
  if (pixels < MIN_GRID_PIXELS) return;
  const origin = plan.project({ x: 0, z: 0 });
  context.fillStyle = colour;
  for (let x = origin.x % pixels; x < plan.width; x += pixels) context.fillRect(Math.round(x), 0, 1, plan.height);
  for (let y = origin.y % pixels; y < plan.height; y += pixels) context.fillRect(0, Math.round(y), plan.width, 1);
}

/** Draws a height field with a pixel for each height, shaded as if lit from the north-west, so that its relief shows. */
function drawGround(context: CanvasRenderingContext2D, plan: PlanView, field: HeightField): void {
  const { columns, rows } = field;
  const image = reliefImages.get(field) ?? shadeRelief(field);
  reliefImages.set(field, image);
  const [origin, across, down] = plan.projectPolygon([field.pointAt(0, 0), field.pointAt(1, 0), field.pointAt(0, 1)]);
  context.save();
  context.transform(across.x - origin.x, across.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y);
  context.globalAlpha = 0.6;
  context.drawImage(image, 0.5, 0.5, columns - 1, rows - 1, 0, 0, columns - 1, rows - 1);
  context.restore();
}

function shadeRelief(field: HeightField): HTMLCanvasElement {
  const { columns, rows, bounds } = field;
  const pixels = new ImageData(columns, rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const at = field.pointAt(column, row);
      const { x, z } = field.surfaceAt(at)?.normal ?? UP;
      const height = (at.y - bounds.min.y) / Math.max(2, sizeOf(bounds).y);
      const light = clamp(0.35 + 0.5 * height - 0.35 * (x + z), 0.1, 1.2);
      pixels.data.set([125 * light, 150 * light, 100 * light, 255], 4 * (row * columns + column));
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), { width: columns, height: rows });
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return canvas;
}

/** Draws a hull's upward faces. */
function drawHull(
  context: CanvasRenderingContext2D,
  plan: PlanView,
  { form, vertices, planes }: Hull,
  colour: string,
): void {
  const path = new Path2D();
  form.faces.forEach((face, index) => {
    if (planes[index].normal.y < (form === CYLINDER ? 0.05 : 0.01)) return;
    polyline(plan.projectPolygon(face.map((corner) => vertices[corner])), path).closePath();
  });
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1, globalAlpha: 0.35 });
  context.fill(path);
  context.globalAlpha = 0.9;
  context.stroke(path);
}
