import { under } from '../../../content/edit/edit.ts';
import { nameOfSubject } from '../../../content/edit/model.ts';
import { nameOfKey } from '../../../rules/names.ts';
import { RANKS } from '../../drawing/labels.ts';
import type { Surface } from '../viewport/aim.ts';
import { HOVERED } from '../viewport/draw-marks.ts';
import type { Handling, Tool } from './tool.ts';

/** The plan shows only floors, so there Shift stands for the walls. */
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
  hint: 'Click a floor, a wall, a ceiling or a solid. Shift on a floor paints the walls round it, and Alt picks up a material.',
  press(handling) {
    const { workspace, model, alt } = handling;
    const surface = surfaceOf(handling);
    const home = surface && model.homeOf(surface.subject);
    const { material } = workspace.options;
    if (!surface) return undefined;
    if (alt) workspace.set({ material: materialOf(handling, surface) });
    else if (material === '') workspace.tell('Choose a material on the left first.');
    else if (!home)
      workspace.tell(`${nameOfSubject(surface.subject)} belongs to a group, and is painted where that is written.`);
    else workspace.edit('Paint', () => [{ ...under(home, surface.side), value: material }]);
    return undefined;
  },
  hover(pen, handling) {
    const [surface, { rest }] = [surfaceOf(handling), handling.aim];
    if (!surface || !rest) return;
    const wording = {
      title: nameOfSubject(surface.subject),
      detail: `${surface.side}: ${materialOf(handling, surface)}`,
    };
    pen.label([rest.point], wording, { ...HOVERED, behind: 1 }, RANKS.inspected);
  },
};
