import { Track } from '../../game/movers/properties.ts';
import type { Vec } from '../../space/math/vector.ts';
import { nameOfItem, type EditorModel, type LevelItem } from './editor-model.ts';
import { addItem, type ItemEdits } from './item-edits.ts';
import { setLinks, writtenLinks } from './linking.ts';
import { tripleOf } from './written-shape.ts';

/** Adds a waypoint to a track, after a platform or one of its waypoints. What followed that now follows the new one. */
export function extendTrack(model: EditorModel, previous: LevelItem, at: Vec): ItemEdits {
  const onward = writtenLinks(model, previous, Track.name);
  const written = { is: 'Waypoint', at: tripleOf(at), links: onward.length > 0 ? { [Track.name]: onward } : undefined };
  const { edits, made } = addItem(model, 'entities', 'stop', written, at);
  return { edits: [...edits, ...setLinks(model, previous, Track.name, made.map(nameOfItem))], made };
}
