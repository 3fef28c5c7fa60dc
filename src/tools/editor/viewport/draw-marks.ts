// The gizmos that both views draw over the level: markers, links and outlines.
import { openFlavors } from '../../../content/edit/linking.ts';
import { nameOfSubject, type Model, type Subject } from '../../../content/edit/model.ts';
import { typeOf } from '../../../ecs/index.ts';
import { nameOf } from '../../../rules/names.ts';
import { ZERO, add, mix, vec, type Vec } from '../../../space/math/vector.ts';
import { boxEdges, hullEdges } from '../../drawing/figures.ts';
import { RANKS } from '../../drawing/labels.ts';
import { INK, colourOfName } from '../../drawing/palette.ts';
import type { Ink, Pen } from '../../drawing/pen.ts';
import { isUnseen } from '../../drawing/unseen.ts';
import type { Workspace } from '../workspace.ts';
import { middleOf, placedBodies, type Aim } from './aim.ts';

export const CHOSEN: Ink = { colour: INK.live, behind: 0.4, width: 1.75 };
export const HOVERED: Ink = { colour: INK.plain, behind: 0.3, strength: 0.8 };

export function drawOutline(pen: Pen, model: Model, subject: Subject, style: Ink, by: Vec = ZERO): void {
  for (const part of model.partsOf(subject)) {
    const bounds = model.boundsOf(part);
    const hull = model.survey.space.bodies.of(model.holderOf(part))?.hull;
    if (!bounds) continue;
    if (!hull && part.set === 'entities') pen.glyph(add(bounds.min, by), 'ring', 9, style);
    else
      pen.lines(
        (hull ? hullEdges(hull) : boxEdges(bounds, model.turnOf(part))).map((edge) => edge.map((end) => add(end, by))),
        style,
      );
  }
}

function drawName(pen: Pen, model: Model, subject: Subject, style: Ink, at?: Vec): void {
  const place = at ?? middleOf(model, subject);
  const type = typeOf(model.world, model.holderOf(subject));
  const labelText = { title: nameOfSubject(subject), detail: type ? nameOf(model.world, type) : undefined };
  if (place) pen.label([place], labelText, { ...style, behind: 1 }, RANKS.inspected);
}

/** Outlines and names the hovered item. A room surrounds the pointer, so its name is drawn at the point that was hit. */
export function drawHovered(pen: Pen, model: Model, { thing, rest }: Aim, subject: Subject, outlined = true): void {
  if (outlined) drawOutline(pen, model, subject, HOVERED);
  drawName(pen, model, subject, HOVERED, thing ? undefined : rest?.point);
}

export function drawMarks(pen: Pen, workspace: Workspace, model: Model): void {
  const { plan, inPlan, selection } = workspace;
  for (const body of placedBodies(model)) {
    const isLogic = isUnseen(model.world, body);
    if ((body.hull && !isLogic) || (inPlan && !plan.bears(body.bounds))) continue;
    pen.glyph(body.middle, isLogic ? 'diamond' : 'dot', isLogic ? 5 : 1.5, { colour: INK.idle, behind: 0 });
  }
  drawLinks(pen, workspace, model);
  for (const subject of selection) drawOutline(pen, model, subject, CHOSEN);
  if (selection.length === 1) drawName(pen, model, selection[0], CHOSEN);
}

/** Draws links in their flavor's colour. The selection's links show through walls, and are labelled. */
function drawLinks(pen: Pen, workspace: Workspace, model: Model): void {
  const selected = new Set(workspace.selection.map((subject) => model.holderOf(subject)));
  for (const [name, flavor] of openFlavors(model)) {
    const links = model.world.links(flavor);
    for (const link of links.all()) {
      const ends = [links.source(link), links.destination(link)];
      const [from, to] = ends.map((end) => middleOf(model, model.subjectOf(end)));
      const isSelected = ends.some((end) => selected.has(end));
      if (!from || !to || (!isSelected && [from, to].every((end) => pen.lens.hides(end)))) continue;
      const style = {
        colour: colourOfName(name),
        strength: isSelected ? 1 : 0.6,
        behind: isSelected ? 0.6 : 0.15,
        width: isSelected ? 2 : 1.25,
      };
      pen.line([from, to], style);
      pen.arrow([from, to], 0.6, style);
      if (isSelected) pen.label([mix(from, to, 0.5)], { title: name }, style, RANKS.feature);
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
  pen.lines(lines, { colour: INK.idle, strength: 0.35, behind: 0, width: 0.75 });
}
