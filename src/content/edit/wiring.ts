import { Controls } from '../../rules/traps/properties.ts';
import type { NameReference } from '../level/catalogue.ts';
import { itemNamed, type EditorModel, type LevelItem } from './editor-model.ts';

/** An edge in the editor's graph of traps, events and objectives. */
export interface Wire {
  readonly from: LevelItem;
  readonly to: LevelItem;
  /** A `Controls` link, or a reference in a trigger (`when`), a condition (`if`) or an effect (`does`). */
  readonly kind: 'controls' | 'when' | 'if' | 'does';
}

const WIRED_SETS = ['entities', 'rooms', 'vars', 'events', 'objectives'];
const TESTS: readonly unknown[] = ['if', 'where', 'done', 'failed', 'take', 'reach'];

/** The item whose JSON contains a reference. */
export function itemContaining({ path: [set, name] }: NameReference): LevelItem {
  return set === 'patches' ? { set: 'types', key: String(name) } : itemNamed(String(set), String(name));
}

/**
 * The `Controls` links between entities, and the edges between events or objectives and the items that they refer to.
 */
export function wiresOf(model: EditorModel): Wire[] {
  const controls = model.world.links(Controls);
  const links = controls.all().flatMap((link): Wire[] => {
    const [from, to] = [controls.source(link), controls.destination(link)].map((end) => model.itemOf(end));
    return from.set === 'entities' ? [{ from, to, kind: 'controls' }] : [];
  });
  const named = model.catalogue.references.flatMap((mention): Wire[] => {
    const [container, { set, key, path }] = [itemContaining(mention), mention];
    const referenced = { set, key };
    if (!WIRED_SETS.includes(set) || !model.definitionOf(referenced) || !WIRED_SETS.includes(container.set)) return [];
    if (path.includes('links')) return [];
    if (path[2] === 'when') return [{ from: referenced, to: container, kind: 'when' }];
    const isTest = path.slice(2).some((step) => TESTS.includes(step));
    return [
      isTest ? { from: referenced, to: container, kind: 'if' } : { from: container, to: referenced, kind: 'does' },
    ];
  });
  return [...new Map([...links, ...named].map((wire) => [JSON.stringify(wire), wire])).values()];
}
