import type { Subject } from '../../../content/edit/model.ts';
import type { Aim } from '../viewport/aim.ts';
import { drawHovered } from '../viewport/draw-marks.ts';
import type { Workspace } from '../workspace.ts';
import type { Tool } from './tool.ts';

/** At an entity, or at all that is in a room. */
export function fireAt(workspace: Workspace, { set, key }: Subject): void {
  const { project, picture, options } = workspace;
  const { stimulus, intensity } = options;
  if (stimulus === '') return workspace.tell('Choose a stimulus on the left first.');
  if (set !== 'entities' && set !== 'rooms')
    return workspace.tell('Only an entity, or all that is in a room, can be fired at.');
  if (project.hasErrors || !project.mission) return workspace.tell('Mend the errors first.');
  const target = set === 'rooms' ? { room: key } : key;
  picture.beginTrial(project.mission, `${stimulus} ${intensity} at ${set === 'rooms' ? 'all in ' : ''}${key}`, {
    stimulus,
    intensity,
    target,
  });
}

const targetOf = ({ thing, surface }: Aim): Subject | undefined => thing ?? surface?.subject;

export const tryTool: Tool = {
  name: 'Try',
  hint: 'Choose a stimulus, and click a thing or a room. A fork of the level plays it out, and Escape ends that.',
  press({ workspace, aim }) {
    const target = targetOf(aim);
    if (target) fireAt(workspace, target);
    return undefined;
  },
  hover(pen, { workspace, model, aim }) {
    const target = targetOf(aim);
    if (target && !workspace.picture.trial) drawHovered(pen, model, aim, target);
  },
};
