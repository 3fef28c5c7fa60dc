import { under } from '../../../content/edit/edit.ts';
import { nameOfSubject } from '../../../content/edit/model.ts';
import { nameOfKey } from '../../../rules/names.ts';
import { RANKS } from '../../drawing/labels.ts';
import type { Surface } from '../viewport/aim.ts';
import { HOVERED } from '../viewport/draw-marks.ts';
import type { Handling, Tool } from './tool.ts';

/** The plan shows only floors, so Shift on a floor selects the room's walls. */
function surfaceOf({ aim: { surface }, shift }: Handling): Surface | undefined {
  return surface?.side === 'floor' && shift ? { ...surface, side: 'walls' } : surface;
}

function materialOf({ model }: Handling, { subject, side }: Surface): string {
  const { rooms, solids } = model.mission.terrain;
  const isIt = ({ id }: { id: string }): boolean => id === subject.key;
  return nameOfKey((side === 'material' ? solids.find(isIt)?.material : rooms.all.find(isIt)?.[side]) ?? '');
}

export const paintTool: Tool = {
  name: 'Paint',
  hint: 'Click a floor, a wall, a ceiling or a solid. Shift on a floor paints the walls around it, and Alt picks up a material.',
  press(toolContext) {
    const { workspace, model, alt } = toolContext;
    const surface = surfaceOf(toolContext);
    const home = surface && model.homeOf(surface.subject);
    const { material } = workspace.options;
    if (!surface) return undefined;
    if (alt) workspace.set({ material: materialOf(toolContext, surface) });
    else if (material === '') workspace.tell('Choose a material on the left first.');
    else if (!home)
      workspace.tell(`${nameOfSubject(surface.subject)} belongs to a group. Paint it in the group's definition.`);
    else workspace.edit('Paint', () => [{ ...under(home, surface.side), value: material }]);
    return undefined;
  },
  hover(pen, toolContext) {
    const [surface, { rest }] = [surfaceOf(toolContext), toolContext.aim];
    if (!surface || !rest) return;
    const labelText = {
      title: nameOfSubject(surface.subject),
      detail: `${surface.side}: ${materialOf(toolContext, surface)}`,
    };
    pen.label([rest.point], labelText, { ...HOVERED, behind: 1 }, RANKS.inspected);
  },
};
