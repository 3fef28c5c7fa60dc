import { distance } from '../../../space/math/vector.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { colourOfName } from '../../drawing/palette.ts';
import type { Pen } from '../../drawing/pen.ts';
import { extrusionEdges } from '../../drawing/polylines.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';

/** Distance in metres within which a portal gets a label. */
const LABEL_DISTANCE = 8;

/** Builds the layer that outlines the room that the camera is in, and its portals to other rooms. */
export function roomLayer({ game }: OverlayFrame): OverlayLayer {
  const { rooms } = game.space.terrain;
  const colour = colourOfName('portals');
  const draw = (pen: Pen): void => {
    const { eye } = pen.projection;
    for (const room of rooms.intersecting({ min: eye, max: eye })) {
      pen.lines(extrusionEdges(room.outline, room.bounds), { colour, strength: 0.5, width: 1, dashed: true });
      for (const { corners, bounds, centre, rooms: sides } of rooms.portalsOf(room)) {
        pen.lines(extrusionEdges(corners, bounds), { colour });
        const title = `→ ${sides[sides[0] === room ? 1 : 0].id}`;
        if (distance(eye, centre) < LABEL_DISTANCE) pen.label([centre], { title }, { colour }, LABEL_PRIORITY.scenery);
      }
    }
  };
  return { name: 'portals', group: 'features', colour, onByDefault: false, count: () => rooms.portals.length, draw };
}
