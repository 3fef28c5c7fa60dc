import type { LevelItem } from '../../../content/edit/editor-model.ts';
import { drawHovered } from '../viewport/draw-gizmos.ts';
import type { PointerHit } from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import type { EditorTool } from './tool.ts';

/** Starts a trial that sends the chosen stimulus to an entity, or to every entity in a room. */
export function startTrialAt(workspace: Workspace, { set, key }: LevelItem): void {
  const { project, preview, options } = workspace;
  const { stimulus, intensity } = options;
  if (stimulus === '') return workspace.showError('Choose a stimulus on the left first.');
  if (set !== 'entities' && set !== 'rooms')
    return workspace.showError('A stimulus can only be sent to an entity or a room.');
  if (project.hasErrors || !project.mission) return workspace.showError('Fix the errors first.');
  const target = set === 'rooms' ? { room: key } : key;
  preview.beginTrial(project.mission, `${stimulus} ${intensity} at ${set === 'rooms' ? 'all in ' : ''}${key}`, {
    stimulus,
    intensity,
    target,
  });
}

const targetOf = ({ entity, surface }: PointerHit): LevelItem | undefined => entity ?? surface?.subject;

export const tryTool: EditorTool = {
  name: 'Try',
  hint: () =>
    'Choose a stimulus, and click an entity or a room. A copy of the level plays out the result until you press Escape.',
  press({ workspace, hit }) {
    const target = targetOf(hit);
    if (target) startTrialAt(workspace, target);
    return undefined;
  },
  hover(pen, { workspace, model, hit }) {
    const target = targetOf(hit);
    if (target && !workspace.preview.trial) drawHovered(pen, model, hit, target);
  },
};
