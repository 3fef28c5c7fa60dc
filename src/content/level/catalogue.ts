import { compareText, type Flavor, type Property } from '../../ecs/index.ts';
import { VOCABULARY } from '../../game/vocabulary.ts';
import type { Behaviour } from '../../rules/behaviour/behaviour.ts';
import type { VariableSlot } from '../../rules/globals.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import {
  SourceContext,
  closest,
  didYouMean,
  isRecord,
  nounOf,
  quote,
  withArticle,
  type CompileError,
  type Naming,
  type Scope,
  type TypeInfo,
} from '../../rules/language/source-context.ts';
import { levelKey } from '../../rules/names.ts';
import { UNMOVED, type Frame } from '../../space/math/frame.ts';
import { hasErrors, note, type Problem } from '../problems.ts';
import { LEVEL_KEYS } from '../schema/level-keys.ts';
import { entriesUnder } from './keys.ts';
import { Layered } from './layered.ts';
import { problemIn, warningIn, type Part } from './parts.ts';

/** The sets that only a level may have, and not a library. Their keys are ids (F2). */
export const ID_SETS = ['rooms', 'solids', 'entities', 'places'];
const LIBRARY_KEYS = Object.keys(LEVEL_KEYS).filter((key) => !ID_SETS.includes(key));
/** The sets of names that the stock library and a level can both add to. A patch defines no name. */
export const NAME_SETS = LIBRARY_KEYS.filter((key) => LEVEL_KEYS[key].form.is === 'table' && key !== 'patches');

/** A hint compares a name with all of its set, which is too slow for thousands of mistakes. */
const MAX_HINTED = 200;

type Names = ReadonlyMap<string, string>;

/** A value in a file. */
export interface Passage {
  readonly written: unknown;
  readonly site: SourceContext;
  readonly part: Part;
}

/** One named thing, as it was written. */
export interface Definition extends Passage {
  readonly name: string;
  readonly key: string;
  /** Set for a variable of which each entity has its own. */
  readonly ofEach?: boolean;
  /** Set for what stands in a group: the entry of `places` that put it here, and what that changes of it. */
  readonly placedBy?: { readonly site: SourceContext; readonly change: Passage | undefined };
}

export interface Mention extends Naming {
  readonly part: Part;
}

export const isStock = ({ part, placedBy }: Definition): boolean => part.kind === 'stock' && !placedBy;

/** Every name in a level and its libraries, and what each has been made into so far. */
export class Catalogue {
  readonly types = new Map<string, TypeInfo>();
  readonly properties = new Map<string, Property>(VOCABULARY.properties);
  readonly flavors = new Map<string, Flavor>(VOCABULARY.flavors);
  readonly variables = new Map<string, VariableSlot>();
  /** Those of libraries before the level's own. `name` is the stock type. */
  readonly patches: (Passage & { readonly name: string })[] = [];
  /** Set once trees can be compiled, since one tree may use another. */
  behaviour: (key: string) => Behaviour | undefined = () => undefined;
  readonly scopes = new Map<string, Scope>();
  /** Types whose `is` and `with` are ignored, because they run in a circle or too deep. */
  readonly severed = new Set<string>();
  /** Places that could not be filled, and sets that could not be read whole. A name missing from these is no news. */
  readonly emptyPlaces = new Set<string>();
  private readonly doubted = new Set<string>();
  private readonly sorted = new Map<string, Definition[]>();
  private readonly gathered = new Map<string, Map<Scope, Names>>();
  readonly stockScope = this.scope(false);
  readonly levelScope = this.scope(true);
  private readonly mentioned = new Map<string, Mention>();
  private readonly bySet = new Map<string, Map<string, Definition>>();

  /** @param whole Whether every library could be read. */
  constructor(
    readonly parts: readonly Part[],
    private readonly problems: Problem[],
    whole: boolean,
  ) {
    for (const set of whole ? [] : NAME_SETS) this.doubted.add(set);
    for (const part of parts) this.collect(part);
  }

  get isFaulty(): boolean {
    return hasErrors(this.problems);
  }

  /** Where the level's own files use a name. What a group holds is listed once for each meaning that it has. */
  get mentions(): Mention[] {
    return [...this.mentioned.values()];
  }

  find(set: string, key: string): Definition | undefined {
    return this.bySet.get(set)?.get(key);
  }

  /** Stock first, and each in the code-unit order of its names: the order of keys in a file means nothing (F2). */
  definitions(set: string): readonly Definition[] {
    const order = (a: Definition, b: Definition): number =>
      Number(isStock(b)) - Number(isStock(a)) || compareText(a.name, b.name);
    const sorted = this.sorted.get(set) ?? [...(this.bySet.get(set)?.values() ?? [])].toSorted(order);
    this.sorted.set(set, sorted);
    return sorted;
  }

  /** For sets to which nothing refers: a stock one that the level hides is simply replaced. */
  unhidden(set: string): Definition[] {
    const visible = new Set(this.levelScope.keys(set).values());
    return this.definitions(set).filter(({ key }) => visible.has(key));
  }

  /** False, with a complaint, if the name cannot be had. */
  define(set: string, definition: Definition): boolean {
    const { name, key, site, part } = definition;
    const isId = ID_SETS.includes(set);
    const rivals = set === 'places' || !isId ? [set] : ID_SETS.filter((each) => each !== 'places');
    const rival = rivals.find((each) => this.bySet.get(each)?.has(key));
    if (name === '' || name.startsWith('$')) site.complain('An id or a name cannot be empty, or start with $.', true);
    else if (rival) {
      const { file } = this.bySet.get(rival)?.get(key)?.part.document ?? part.document;
      const why = isId ? '. Rooms, solids and entities share one set of ids' : `, in ${file}`;
      site.complain(`There is already ${withArticle(nounOf(rival))} ${quote(name)}${why}.`, true);
    } else {
      this.bySet.set(set, (this.bySet.get(set) ?? new Map<string, Definition>()).set(key, definition));
      this.sorted.delete(set);
      this.gathered.delete(set);
      return true;
    }
    return false;
  }

  /** A scope with further names, which hide those of the one round it. */
  narrow(outer: Scope, tag: string, frame: Frame, inner: (set: string) => [string, string][]): Scope {
    const keys = (set: string): Names =>
      this.keysOf(scope, set, () => {
        const own = inner(set);
        return own.length === 0 ? outer.keys(set) : new Layered(new Map(own), outer.keys(set));
      });
    const scope: Scope = { ...outer, tag, frame, keys };
    this.scopes.set(tag, scope);
    return scope;
  }

  siteOf(part: Part): SourceContext {
    const report = ({ path, message, atKey }: CompileError): void => {
      if (message !== '') note(this.problems, problemIn(part, path, message, atKey));
    };
    if (part.kind === 'stock') return new SourceContext(this.stockScope, report);
    return new SourceContext(this.levelScope, report, [], (naming) =>
      this.mentioned.set(JSON.stringify([part.inner, naming.path, naming.key]), { ...naming, part }),
    );
  }

  warn({ part, site }: Definition, message: string): void {
    this.problems.push(warningIn(part, site.path, message));
  }

  private collect(part: Part): void {
    const top = this.siteOf(part);
    const known = part.kind === 'level' ? [...LIBRARY_KEYS, ...ID_SETS] : LIBRARY_KEYS;
    for (const key of Object.keys(part.keys).filter((each) => !known.includes(each))) {
      const meant = ID_SETS.includes(key) ? key : closest(key, known);
      for (const set of meant === 'use' ? NAME_SETS : [meant ?? key]) this.doubted.add(set);
      top
        .at(key)
        .complain(
          ID_SETS.includes(key) ? `A library cannot have ${key}; move them to the level.` : unknownKey(key, known),
          true,
        );
    }
    for (const set of known.filter((each) => NAME_SETS.includes(each) || ID_SETS.includes(each))) {
      if (part.keys[set] !== undefined && !isRecord(part.keys[set])) this.doubted.add(set);
      for (const [name, written] of entriesUnder({ keys: part.keys, site: top }, set)) {
        const key = ID_SETS.includes(set) || part.kind === 'stock' ? name : levelKey(name);
        this.define(set, { name, key, written, site: top.at(set, name), part });
      }
    }
    for (const [name, written] of entriesUnder({ keys: part.keys, site: top }, 'patches'))
      this.patches.push({ name, written, site: top.at('patches', name), part });
  }

  private unknown(set: string, name: string, known: Names): string {
    const steps = name.split('.', 20);
    const isPlaced = steps.some((_, count) => this.emptyPlaces.has(steps.slice(0, count).join('.')));
    if (this.doubted.has(set) || isPlaced || (steps.length > 1 && this.doubted.has('places'))) return '';
    const hint = this.problems.length < MAX_HINTED ? didYouMean(name, known.keys()) : '';
    return `There is no ${nounOf(set)} ${quote(name)}.${hint}`;
  }

  private keysOf(scope: Scope, set: string, gather: () => Names): Names {
    const byScope = this.gathered.get(set) ?? new Map<Scope, Names>();
    const keys = byScope.get(scope) ?? gather();
    this.gathered.set(set, byScope.set(scope, keys));
    return keys;
  }

  private scope(withLevel: boolean): Scope {
    const gather = (set: string): Map<string, string> => {
      const coded = set === 'properties' || set === 'flavors' ? [...VOCABULARY[set].keys()] : [];
      const defined = this.definitions(set).filter((each) => withLevel || isStock(each));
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
    const scope: Scope = {
      tag: withLevel ? 'level' : 'stock',
      frame: UNMOVED,
      vocabulary: VOCABULARY,
      keys: (set) => this.keysOf(scope, set, () => gather(set)),
      unknown: (set, name, known) => this.unknown(set, name, known),
      type: (key) => made(this.types, key),
      property: (key) => made(this.properties, key),
      flavor: (key) => made(this.flavors, key),
      variable: (key) => made(this.variables, key),
      behaviour: (key) => this.behaviour(key),
    };
    this.scopes.set(scope.tag, scope);
    return scope;
  }
}
