// The gizmos that both views draw over the level: markers, links and outlines.
import { asRecord } from '../../../content/edit/edit.ts';
import { nameOfItem, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { writableFlavors } from '../../../content/edit/linking.ts';
import { pointFromShape, writtenShapeOf, type WrittenShape } from '../../../content/edit/written-shape.ts';
import { typeOf } from '../../../ecs/index.ts';
import { isMadeOfCells } from '../../../game/fluids/matter.ts';
import { nameOf } from '../../../rules/names.ts';
import { centreOf, sizeOf, type Box } from '../../../space/math/box.ts';
import { mix, vec, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { needsMarker } from '../../drawing/needs-marker.ts';
import { TOOL_COLOURS, colourOfName, colourOfStimulus } from '../../drawing/palette.ts';
import type { Pen, PenStyle } from '../../drawing/pen.ts';
import { boxEdges, extrusionEdges, hullEdges } from '../../drawing/polylines.ts';
import { formatShortNumber } from '../../format.ts';
import type { Workspace } from '../workspace.ts';
import { centreOfSubject, placedBodies, type PointerHit } from './pointer-hit.ts';

export const SELECTED_STYLE: PenStyle = { colour: TOOL_COLOURS.live, behind: 0.4, width: 1.75 };
export const HOVERED_STYLE: PenStyle = { colour: TOOL_COLOURS.plain, behind: 0.3, strength: 0.8 };
export const REFUSED_STYLE: PenStyle = { colour: TOOL_COLOURS.blocked, behind: 1, width: 1.75 };

/** A solid of more pieces than this is outlined by its box. */
const MAX_OUTLINED_PIECES = 64;

/** The edges of a shape as it is written. A hull has none until it is built, so its box stands in. */
function shapeEdges(shape: WrittenShape): Vec[][] {
  if (shape.form === 'box' || shape.form === 'hull') return boxEdges(shape.box, shape.rotation);
  return extrusionEdges(shape.points, shape.box).map((line) => line.map((point) => pointFromShape(shape, point)));
}

function edgesOf(model: EditorModel, item: LevelItem, bounds: Box): Vec[][] {
  const [room, pieces] = [model.roomOf(item), model.piecesOf(item)];
  const hull = model.analysis.space.bodies.of(model.holderOf(item))?.hull;
  if (room) return extrusionEdges(room.outline, bounds);
  if (item.set === 'entities') return hull ? hullEdges(hull) : [];
  const { shape: kind = 'box', repeat } = asRecord(model.writtenOf(item));
  const shape = writtenShapeOf(model.writtenOf(item));
  if (shape && !repeat && (kind === 'box' || kind === 'ground')) return shapeEdges(shape);
  return pieces.length === 0 || pieces.length > MAX_OUTLINED_PIECES ? boxEdges(bounds) : pieces.flatMap(hullEdges);
}

/** @param moved Gives where each point is drawn, while the item is being dragged. */
export function drawOutline(
  pen: Pen,
  model: EditorModel,
  subject: LevelItem,
  style: PenStyle,
  moved = (point: Vec): Vec => point,
): void {
  for (const part of model.contentsOf(subject)) {
    const bounds = model.boundsOf(part);
    if (!bounds) continue;
    const edges = edgesOf(model, part, bounds).map((edge) => edge.map(moved));
    if (edges.length === 0) pen.glyph(moved(bounds.min), 'ring', 9, style);
    else pen.lines(edges, style);
  }
}

/**
 * Draws a room or a solid that is being drawn or reshaped, from its JSON, with its size.
 * @param refusal Why it cannot have this shape.
 */
export function drawMeasuredShape(pen: Pen, written: unknown, refusal?: string): void {
  const shape = writtenShapeOf(written);
  if (!shape) return;
  const { box, form, points } = shape;
  const { x, y, z } = sizeOf(box);
  const style = refusal ? REFUSED_STYLE : { ...SELECTED_STYLE, behind: 0.7 };
  pen.lines(shapeEdges(shape), style);
  if (form === 'hull') for (const point of points) pen.glyph(pointFromShape(shape, point), 'cross', 4, style);
  const size =
    form === 'round' ? `radius ${formatShortNumber(x / 2)} m` : `${[x, z].map(formatShortNumber).join(' × ')} m`;
  const labelText = refusal ? { title: refusal } : { title: size, detail: `${formatShortNumber(y)} high` };
  pen.label([centreOf(box), box.min, box.max], labelText, style, LABEL_PRIORITY.inspected + 1);
}

function drawName(pen: Pen, model: EditorModel, subject: LevelItem, style: PenStyle, at?: Vec): void {
  const place = at ?? centreOfSubject(model, subject);
  const type = typeOf(model.world, model.holderOf(subject));
  const labelText = { title: nameOfItem(subject), detail: type ? nameOf(model.world, type) : undefined };
  if (place) pen.label([place], labelText, { ...style, behind: 1 }, LABEL_PRIORITY.inspected);
}

/** Outlines and names the hovered item. A room surrounds the pointer, so its name is drawn at the point that was hit. */
export function drawHovered(
  pen: Pen,
  model: EditorModel,
  { entity, support }: PointerHit,
  subject: LevelItem,
  outlined = true,
): void {
  if (outlined) drawOutline(pen, model, subject, HOVERED_STYLE);
  drawName(pen, model, subject, HOVERED_STYLE, entity ? undefined : support?.point);
}

export function drawGizmos(pen: Pen, workspace: Workspace, model: EditorModel): void {
  const { plan, inPlan, selection } = workspace;
  for (const body of placedBodies(model)) {
    const isLogic = needsMarker(model.world, body);
    // A film or a thin gas is easy to miss in the picture.
    if (body.hull && !inPlan && isMadeOfCells(model.world, body.entity))
      pen.lines(hullEdges(body.hull), {
        colour: colourOfStimulus(model.world, body.entity),
        strength: 0.6,
        behind: 0,
        width: 1,
      });
    if ((body.hull && !isLogic) || (inPlan && !plan.includesBody(body.bounds))) continue;
    pen.glyph(body.middle, isLogic ? 'diamond' : 'dot', isLogic ? 5 : 1.5, { colour: TOOL_COLOURS.idle, behind: 0 });
  }
  drawLinks(pen, workspace, model);
  for (const subject of selection) drawOutline(pen, model, subject, SELECTED_STYLE);
  if (selection.length === 1) drawName(pen, model, selection[0], SELECTED_STYLE);
}

/** Draws links in their flavor's colour. The selection's links show through walls, and are labelled. */
function drawLinks(pen: Pen, workspace: Workspace, model: EditorModel): void {
  const selected = new Set(workspace.selection.map((subject) => model.holderOf(subject)));
  for (const [name, flavor] of writableFlavors(model)) {
    const links = model.world.links(flavor);
    for (const link of links.all()) {
      const ends = [links.source(link), links.destination(link)];
      const [from, to] = ends.map((end) => centreOfSubject(model, model.itemOf(end)));
      const isSelected = ends.some((end) => selected.has(end));
      if (!from || !to || (!isSelected && [from, to].every((end) => pen.projection.isOccluded(end)))) continue;
      const style = {
        colour: colourOfName(name),
        strength: isSelected ? 1 : 0.6,
        behind: isSelected ? 0.6 : 0.15,
        width: isSelected ? 2 : 1.25,
      };
      pen.line([from, to], style);
      pen.arrow([from, to], 0.6, style);
      if (isSelected) pen.label([mix(from, to, 0.5)], { title: name }, style, LABEL_PRIORITY.feature);
    }
  }
}

/** Draws a small patch of the grid around a point, because the 3D view has no grid of its own. */
export function drawGridPatch(pen: Pen, { x, y, z }: Vec, grid: number): void {
  const steps = [-3, -2, -1, 0, 1, 2, 3].map((step) => step * grid);
  const reach = 3.5 * grid;
  const lines = steps.flatMap((step) => [
    [vec(x + step, y, z - reach), vec(x + step, y, z + reach)],
    [vec(x - reach, y, z + step), vec(x + reach, y, z + step)],
  ]);
  pen.lines(lines, { colour: TOOL_COLOURS.idle, strength: 0.35, behind: 0, width: 0.75 });
}
