import { Controls } from '../../rules/traps/properties.ts';
import type { Mention } from '../level/catalogue.ts';
import { subjectNamed, type Model, type Subject } from './model.ts';

export interface Wire {
  readonly from: Subject;
  readonly to: Subject;
  /** A `Controls` link; what sets an event off; what it asks about; what it acts on. */
  readonly kind: 'controls' | 'when' | 'if' | 'does';
}

const WIRED_SETS = ['entities', 'rooms', 'vars', 'events', 'objectives'];
const TESTS: readonly unknown[] = ['if', 'where', 'done', 'failed', 'take', 'reach'];

/** The named thing in whose text a mention stands. */
export function writerOf({ path: [set, name] }: Mention): Subject {
  return set === 'patches' ? { set: 'types', key: String(name) } : subjectNamed(String(set), String(name));
}

/** The trap network, and what the level's events and objectives have to do with the things that they name. */
export function wiresOf(model: Model): Wire[] {
  const controls = model.world.links(Controls);
  const links = controls.all().flatMap((link): Wire[] => {
    const [from, to] = [controls.source(link), controls.destination(link)].map((end) => model.subjectOf(end));
    return from.set === 'entities' ? [{ from, to, kind: 'controls' }] : [];
  });
  const named = model.catalogue.mentions.flatMap((mention): Wire[] => {
    const [writer, { set, key, path }] = [writerOf(mention), mention];
    const thing = { set, key };
    if (!WIRED_SETS.includes(set) || !model.definitionOf(thing) || !WIRED_SETS.includes(writer.set)) return [];
    if (path.includes('links')) return [];
    if (path[2] === 'when') return [{ from: thing, to: writer, kind: 'when' }];
    const isTest = path.slice(2).some((step) => TESTS.includes(step));
    return [isTest ? { from: thing, to: writer, kind: 'if' } : { from: writer, to: thing, kind: 'does' }];
  });
  return [...new Map([...links, ...named].map((wire) => [JSON.stringify(wire), wire])).values()];
}
