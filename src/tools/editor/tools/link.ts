import { link } from '../../../content/edit/linking.ts';
import { isSame, nameOfSubject, type Subject } from '../../../content/edit/model.ts';
import { colourOfName } from '../../drawing/palette.ts';
import { middleOf } from '../viewport/aim.ts';
import { drawHovered } from '../viewport/draw-marks.ts';
import type { Workspace } from '../workspace.ts';
import type { Tool } from './tool.ts';

/**
 * Handles one of the two clicks that make a link, in the viewport, the graph or a list.
 * @param chains The destination becomes the source of the next link.
 */
export function linkAt(workspace: Workspace, subject: Subject, chains: boolean): void {
  const { linkSource: source, options } = workspace;
  if (subject.set !== 'entities') return workspace.tell('Links join entities.');
  if (!source && !workspace.model?.homeOf(subject))
    return workspace.tell(`${nameOfSubject(subject)} belongs to a nested group. Link it in that group's definition.`);
  if (source && !isSame(source, subject))
    workspace.edit(`Link by ${options.flavor}`, (model) => link(model, options.flavor, source, subject));
  workspace.linkSource = !source || chains ? subject : undefined;
  workspace.select([workspace.linkSource ?? source ?? subject]);
}

export const linkTool: Tool = {
  name: 'Link',
  hint: 'Choose a flavor, and click the source and then the destination. With Shift, the next link starts at that destination.',
  press({ workspace, aim: hit, shift }) {
    if (hit.thing) linkAt(workspace, hit.thing, shift);
    return undefined;
  },
  hover(pen, { workspace: { linkSource, options }, model, aim: hit }) {
    const [from, end] = [middleOf(model, linkSource), middleOf(model, hit.thing) ?? hit.rest?.point];
    if (from && end)
      pen.line([from, end], { colour: colourOfName(options.flavor), behind: 0.7, width: 2, dashed: true });
    if (hit.thing) drawHovered(pen, model, hit, hit.thing);
  },
};
