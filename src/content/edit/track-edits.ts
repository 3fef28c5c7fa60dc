import type { Vec } from '../../space/math/vector.ts';
import { nameOfItem, type EditorModel, type LevelItem } from './editor-model.ts';
import { addItem, type ItemEdits } from './item-edits.ts';
import { setLinks, writtenLinks } from './linking.ts';
import { tripleOf } from './written-shape.ts';

export const TRACK_FLAVOR = 'Track';

/** Adds a waypoint to a track, after a platform or one of its waypoints. What followed that now follows the new one. */
export function extendTrack(model: EditorModel, previous: LevelItem, at: Vec): ItemEdits {
  const onward = writtenLinks(model, previous, TRACK_FLAVOR);
  const written = {
    is: 'Waypoint',
    at: tripleOf(at),
    links: onward.length > 0 ? { [TRACK_FLAVOR]: onward } : undefined,
  };
  const { edits, made } = addItem(model, 'entities', 'stop', written, at);
  return { edits: [...edits, ...setLinks(model, previous, TRACK_FLAVOR, made.map(nameOfItem))], made };
}
