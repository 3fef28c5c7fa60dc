// The gizmos that both views draw over the level: markers, links and outlines.
import { nameOfItem, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { writableFlavors } from '../../../content/edit/linking.ts';
import { typeOf } from '../../../ecs/index.ts';
import { nameOf } from '../../../rules/names.ts';
import { ZERO, add, mix, vec, type Vec } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { needsMarker } from '../../drawing/needs-marker.ts';
import { TOOL_COLOURS, colourOfName } from '../../drawing/palette.ts';
import type { Pen, PenStyle } from '../../drawing/pen.ts';
import { boxEdges, hullEdges } from '../../drawing/polylines.ts';
import type { Workspace } from '../workspace.ts';
import { centreOfSubject, placedBodies, type PointerHit } from './pointer-hit.ts';

export const SELECTED_STYLE: PenStyle = { colour: TOOL_COLOURS.live, behind: 0.4, width: 1.75 };
export const HOVERED_STYLE: PenStyle = { colour: TOOL_COLOURS.plain, behind: 0.3, strength: 0.8 };

export function drawOutline(pen: Pen, model: EditorModel, subject: LevelItem, style: PenStyle, by: Vec = ZERO): void {
  for (const part of model.contentsOf(subject)) {
    const bounds = model.boundsOf(part);
    const hull = model.analysis.space.bodies.of(model.holderOf(part))?.hull;
    if (!bounds) continue;
    if (!hull && part.set === 'entities') pen.glyph(add(bounds.min, by), 'ring', 9, style);
    else
      pen.lines(
        (hull ? hullEdges(hull) : boxEdges(bounds, model.rotationOf(part))).map((edge) =>
          edge.map((end) => add(end, by)),
        ),
        style,
      );
  }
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
