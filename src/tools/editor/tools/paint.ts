import { childLocation } from '../../../content/edit/edit.ts';
import { nameOfItem } from '../../../content/edit/editor-model.ts';
import { nameOfKey } from '../../../rules/names.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { HOVERED_STYLE } from '../viewport/draw-gizmos.ts';
import type { PickedSurface } from '../viewport/pointer-hit.ts';
import type { EditorTool, ToolContext } from './tool.ts';

/** The plan shows only floors, so Shift on a floor selects the room's walls. */
function surfaceOf({ hit: { surface }, shift }: ToolContext): PickedSurface | undefined {
  return surface?.side === 'floor' && shift ? { ...surface, side: 'walls' } : surface;
}

function materialOf({ model }: ToolContext, { subject, side }: PickedSurface): string {
  const { rooms, solids } = model.mission.terrain;
  const isIt = ({ id }: { id: string }): boolean => id === subject.key;
  return nameOfKey((side === 'material' ? solids.find(isIt)?.material : rooms.all.find(isIt)?.[side]) ?? '');
}

export const paintTool: EditorTool = {
  name: 'Paint',
  hint: () =>
    'Click a floor, a wall, a ceiling or a solid. Shift on a floor paints the walls around it, and Alt picks up a material.',
  press(toolContext) {
    const { workspace, model, alt } = toolContext;
    const surface = surfaceOf(toolContext);
    const home = surface && model.editLocationOf(surface.subject);
    const { material } = workspace.options;
    if (!surface) return undefined;
    if (alt) workspace.setOptions({ material: materialOf(toolContext, surface) });
    else if (material === '') workspace.showError('Choose a material on the left first.');
    else if (!home)
      workspace.showError(`${nameOfItem(surface.subject)} belongs to a group. Paint it in the group's definition.`);
    else workspace.edit('Paint', () => [{ ...childLocation(home, surface.side), value: material }]);
    return undefined;
  },
  hover(pen, toolContext) {
    const [surface, { support }] = [surfaceOf(toolContext), toolContext.hit];
    if (!surface || !support) return;
    const labelText = {
      title: nameOfItem(surface.subject),
      detail: `${surface.side}: ${materialOf(toolContext, surface)}`,
    };
    pen.label([support.point], labelText, { ...HOVERED_STYLE, behind: 1 }, LABEL_PRIORITY.inspected);
  },
};
