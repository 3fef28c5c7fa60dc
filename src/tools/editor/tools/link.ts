import { isSameItem, nameOfItem, type LevelItem } from '../../../content/edit/editor-model.ts';
import { addLink } from '../../../content/edit/linking.ts';
import { colourOfName } from '../../drawing/palette.ts';
import { drawHovered } from '../viewport/draw-gizmos.ts';
import { centreOfSubject } from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import type { EditorTool } from './tool.ts';

/**
 * Handles one of the two clicks that make a link, in the viewport, the graph or a list.
 * @param chains The destination becomes the source of the next link.
 */
export function linkAt(workspace: Workspace, subject: LevelItem, chains: boolean): void {
  const { linkSource: source, options } = workspace;
  if (subject.set !== 'entities') return workspace.showError('Links join entities.');
  if (!source && !workspace.model?.editLocationOf(subject))
    return workspace.showError(`${nameOfItem(subject)} belongs to a nested group. Link it in that group's definition.`);
  if (source && !isSameItem(source, subject))
    workspace.edit(`Link by ${options.flavor}`, (model) => addLink(model, options.flavor, source, subject));
  workspace.linkSource = !source || chains ? subject : undefined;
  workspace.select([workspace.linkSource ?? source ?? subject]);
}

export const linkTool: EditorTool = {
  name: 'Link',
  hint: () =>
    'Choose a flavor, and click the source and then the destination. With Shift, the next link starts at that destination.',
  press({ workspace, hit, shift }) {
    if (hit.entity) linkAt(workspace, hit.entity, shift);
    return undefined;
  },
  hover(pen, { workspace: { linkSource, options }, model, hit }) {
    const [from, end] = [centreOfSubject(model, linkSource), centreOfSubject(model, hit.entity) ?? hit.support?.point];
    if (from && end)
      pen.line([from, end], { colour: colourOfName(options.flavor), behind: 0.7, width: 2, dashed: true });
    if (hit.entity) drawHovered(pen, model, hit, hit.entity);
  },
};
