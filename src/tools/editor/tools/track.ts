import { isSameItem, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { addItem, type ItemEdits } from '../../../content/edit/item-edits.ts';
import { setLinks } from '../../../content/edit/linking.ts';
import { extendTrack } from '../../../content/edit/track-edits.ts';
import { tripleOf } from '../../../content/edit/written-shape.ts';
import { Waypoint } from '../../../game/core/waypoint.ts';
import { Mover, Track } from '../../../game/movers/properties.ts';
import { DEFAULT_MOVER } from '../../../rules/names.ts';
import { UP, raise, type Vec } from '../../../space/math/vector.ts';
import { Position, positionOf } from '../../../space/placement.ts';
import { LABEL_PRIORITY } from '../../drawing/labels.ts';
import { colourOfName } from '../../drawing/palette.ts';
import { HOVERED_STYLE, REFUSED_STYLE, drawHovered } from '../viewport/draw-gizmos.ts';
import { pointerOnPlane } from '../viewport/pointer-hit.ts';
import type { Workspace } from '../workspace.ts';
import type { EditorTool, ToolContext } from './tool.ts';

/** The clearance in metres above a track at which it is tested for walls. */
const CLEARANCE = 0.1;

function placeOf({ world }: EditorModel, item: LevelItem | undefined): Vec | undefined {
  const entity = item && world.named(item.key);
  return entity && world.has(entity, Position) ? positionOf(world, entity) : undefined;
}

/** The mover or waypoint under the pointer. */
function stopAt({ model, hit: { entity } }: ToolContext): LevelItem | undefined {
  const isStop = entity && [Mover, Waypoint].some((property) => model.world.has(model.holderOf(entity), property));
  return isStop && model.editLocationOf(entity) ? entity : undefined;
}

/** Where a click would put the next stop: level with the last or, with Shift, on the surface under the pointer. */
function nextPlace({ workspace, model, hit, shift }: ToolContext): Vec | undefined {
  const last = placeOf(model, workspace.linkSource);
  const point = last && !shift ? pointerOnPlane(hit, last, UP) : hit.support?.point;
  return point && workspace.snapFlat(point);
}

/** Makes an edit, and goes on from the entity that it adds. */
function lay(workspace: Workspace, label: string, plan: (model: EditorModel) => ItemEdits): void {
  workspace.editAndSelect(label, (model) => {
    const result = plan(model);
    [workspace.linkSource] = result.made;
    return result;
  });
}

export const trackTool: EditorTool = {
  name: 'Track',
  hint: ({ linkSource }) =>
    linkSource
      ? 'Click to add a stop at the same height, or with Shift on the surface. Click a waypoint to join it. Escape ends the track.'
      : 'Click to place a Platform, or click a platform or a waypoint to go on from it.',
  press(toolContext) {
    const { workspace } = toolContext;
    const [last, stop, at] = [workspace.linkSource, stopAt(toolContext), nextPlace(toolContext)];
    if (stop) {
      if (last && !isSameItem(last, stop))
        workspace.edit('Join a track', (model) => setLinks(model, last, Track.name, [stop.key]));
      workspace.linkSource = last ? undefined : stop;
      workspace.select([stop]);
    } else if (at)
      lay(workspace, 'Lay a track', (model) => {
        // The source is read now, because a quick second click comes before the first has been applied.
        const previous = workspace.linkSource;
        return previous && model.definitionOf(previous)
          ? extendTrack(model, previous, at)
          : addItem(model, 'entities', 'platform', { is: DEFAULT_MOVER, at: tripleOf(at) }, at);
      });
    return undefined;
  },
  hover(pen, toolContext) {
    const { workspace, model, hit } = toolContext;
    const [from, stop] = [placeOf(model, workspace.linkSource), stopAt(toolContext)];
    const to = placeOf(model, stop) ?? nextPlace(toolContext);
    if (stop) drawHovered(pen, model, hit, stop);
    if (!to) return;
    const isBlocked = from && model.analysis.space.ray(raise(from, CLEARANCE), raise(to, CLEARANCE));
    const style = { ...(isBlocked ? REFUSED_STYLE : { colour: colourOfName(Track.name) }), behind: 0.7, width: 2 };
    if (from) pen.line([from, to], { ...style, dashed: true });
    if (stop) return;
    pen.glyph(to, 'diamond', 5, style);
    const labelText = {
      title: isBlocked ? 'Through rock' : from ? 'Waypoint' : DEFAULT_MOVER,
      detail: tripleOf(to).join(', '),
    };
    pen.label([to], labelText, { ...HOVERED_STYLE, behind: 1 }, LABEL_PRIORITY.inspected);
  },
};
