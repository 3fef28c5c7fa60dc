import { compareText, type Flavor, type Property } from '../../ecs/index.ts';
import { VOCABULARY } from '../../game/vocabulary.ts';
import type { VariableSlot } from '../../rules/globals.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import { Site, nounOf, quote, type Scope, type TypeInfo } from '../../rules/language/site.ts';
import { levelKey } from '../../rules/names.ts';
import type { Behaviour } from '../../rules/stage.ts';
import { ART_SCHEMAS } from '../art/art.ts';
import type { Problem } from '../problems.ts';
import type { Part } from './parts.ts';

/** Sets of names that the stock library and a level can both add to. */
const NAME_SETS = [
  'properties',
  'flavors',
  'types',
  'vars',
  'behaviours',
  'appearances',
  'happenings',
  ...Object.keys(ART_SCHEMAS),
];
/** These share one set of ids (F2), and stand only in a level. */
const ID_SETS = ['rooms', 'solids', 'entities'];
const LIBRARY_KEYS = ['$schema', 'format', 'name', 'about', 'use', 'patches', 'moon', 'overlay', ...NAME_SETS];

/** One named thing, as it was written. */
export interface Definition {
  readonly name: string;
  readonly key: string;
  readonly written: unknown;
  readonly site: Site;
  readonly part: Part;
}

/** Every name in a level and its libraries, and what each has been made into so far. */
export class Catalogue {
  readonly types = new Map<string, TypeInfo>();
  readonly properties = new Map<string, Property>(VOCABULARY.properties);
  readonly flavors = new Map<string, Flavor>(VOCABULARY.flavors);
  readonly variables = new Map<string, VariableSlot>();
  /** Set once trees can be compiled, since one tree may use another. */
  behaviour: (key: string) => Behaviour | undefined = () => undefined;
  readonly stockScope = this.scope(false);
  readonly levelScope = this.scope(true);
  private readonly bySet = new Map<string, Map<string, Definition>>();

  constructor(
    readonly parts: readonly Part[],
    private readonly problems: Problem[],
  ) {
    for (const part of parts) this.collect(part);
  }

  /** Stock first, and each in the code-unit order of its names: the order of keys in a file means nothing (F2). */
  definitions(set: string): Definition[] {
    const isOwn = ({ part }: Definition): number => Number(part.kind !== 'stock');
    return [...(this.bySet.get(set)?.values() ?? [])].toSorted(
      (a, b) => isOwn(a) - isOwn(b) || compareText(a.name, b.name),
    );
  }

  siteOf({ kind, document, base }: Part): Site {
    return new Site(kind === 'stock' ? this.stockScope : this.levelScope, ({ path, message, atKey }) => {
      this.problems.push(document.problemAt([...base, ...path], message, atKey));
    });
  }

  /** The entries of one of a file's objects, in the code-unit order of their keys. */
  entries(part: Part, key: string): [string, unknown][] {
    const site = this.siteOf(part).at(key);
    const written = part.keys[key] === undefined ? {} : site.attempt(() => site.record(part.keys[key]));
    return Object.entries(written ?? {}).toSorted(([a], [b]) => compareText(a, b));
  }

  warn({ part, site }: Definition, message: string): void {
    this.problems.push(part.document.problemAt([...part.base, ...site.path], message, false, 'warning'));
  }

  private collect(part: Part): void {
    const top = this.siteOf(part);
    const known = part.kind === 'level' ? [...LIBRARY_KEYS, ...ID_SETS] : LIBRARY_KEYS;
    for (const key of Object.keys(part.keys).filter((each) => !known.includes(each))) {
      top
        .at(key)
        .complain(
          ID_SETS.includes(key) ? `A library cannot have ${key}; move them to the level.` : unknownKey(key, known),
          true,
        );
    }
    for (const set of known.filter((each) => NAME_SETS.includes(each) || ID_SETS.includes(each))) {
      const defined = this.bySet.get(set) ?? new Map<string, Definition>();
      this.bySet.set(set, defined);
      const isId = ID_SETS.includes(set);
      for (const [name, written] of this.entries(part, set)) {
        const site = top.at(set, name);
        const key = isId || part.kind === 'stock' ? name : levelKey(name);
        const rival = (isId ? ID_SETS : [set]).find((each) => this.bySet.get(each)?.has(key));
        if (name === '' || name.startsWith('$'))
          site.complain('An id or a name cannot be empty, or start with $.', true);
        else if (rival) {
          const { file } = this.bySet.get(rival)?.get(key)?.part.document ?? part.document;
          site.complain(
            `There is already a ${nounOf(rival)} ${quote(name)}${isId ? '. Rooms, solids and entities share one set of ids' : `, in ${file}`}.`,
            true,
          );
        } else defined.set(key, { name, key, written, site, part });
      }
    }
  }

  private scope(withLevel: boolean): Scope {
    const sets = new Map<string, Map<string, string>>();
    const gather = (set: string): Map<string, string> => {
      const coded = set === 'properties' || set === 'flavors' ? [...VOCABULARY[set].keys()] : [];
      const defined = this.definitions(set).filter(({ part }) => withLevel || part.kind === 'stock');
      return new Map([
        ...coded.map((name) => [name, name] as const),
        ...defined.map(({ name, key }) => [name, key] as const),
      ]);
    };
    const made = <T>(things: ReadonlyMap<string, T>, key: string): T => {
      const thing = things.get(key);
      if (thing === undefined) throw new Error(`${key} is used before it has been made.`);
      return thing;
    };
    return {
      vocabulary: VOCABULARY,
      keys(set) {
        const keys = sets.get(set) ?? gather(set);
        sets.set(set, keys);
        return keys;
      },
      type: (key) => made(this.types, key),
      property: (key) => made(this.properties, key),
      flavor: (key) => made(this.flavors, key),
      variable: (key) => made(this.variables, key),
      behaviour: (key) => this.behaviour(key),
    };
  }
}
