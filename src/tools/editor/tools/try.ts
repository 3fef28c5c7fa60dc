import type { Subject } from '../../../content/edit/model.ts';
import type { Aim } from '../viewport/aim.ts';
import { drawHovered } from '../viewport/draw-marks.ts';
import type { Workspace } from '../workspace.ts';
import type { Tool } from './tool.ts';

/** Starts a trial that sends the chosen stimulus to an entity, or to every entity in a room. */
export function fireAt(workspace: Workspace, { set, key }: Subject): void {
  const { project, picture: preview, options } = workspace;
  const { stimulus, intensity } = options;
  if (stimulus === '') return workspace.tell('Choose a stimulus on the left first.');
  if (set !== 'entities' && set !== 'rooms')
    return workspace.tell('A stimulus can only be sent to an entity or a room.');
  if (project.hasErrors || !project.mission) return workspace.tell('Fix the errors first.');
  const target = set === 'rooms' ? { room: key } : key;
  preview.beginTrial(project.mission, `${stimulus} ${intensity} at ${set === 'rooms' ? 'all in ' : ''}${key}`, {
    stimulus,
    intensity,
    target,
  });
}

const targetOf = ({ thing, surface }: Aim): Subject | undefined => thing ?? surface?.subject;

export const tryTool: Tool = {
  name: 'Try',
  hint: 'Choose a stimulus, and click an entity or a room. A copy of the level plays out the result until you press Escape.',
  press({ workspace, aim: hit }) {
    const target = targetOf(hit);
    if (target) fireAt(workspace, target);
    return undefined;
  },
  hover(pen, { workspace, model, aim: hit }) {
    const target = targetOf(hit);
    if (target && !workspace.picture.trial) drawHovered(pen, model, hit, target);
  },
};
