import { compareText, type Flavor, type Property } from '../../ecs/index.ts';
import { VOCABULARY } from '../../game/vocabulary.ts';
import type { Behaviour } from '../../rules/behaviour/behaviour.ts';
import type { VariableSlot } from '../../rules/globals.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import {
  SourceContext,
  closestWord,
  didYouMean,
  isRecord,
  nounOf,
  quote,
  withArticle,
  type CompileError,
  type NameUse,
  type Scope,
  type TypeInfo,
} from '../../rules/language/source-context.ts';
import { levelKey } from '../../rules/names.ts';
import { IDENTITY_FRAME, type Frame } from '../../space/math/frame.ts';
import { addProblem, hasErrors, type Problem } from '../problems.ts';
import { LayeredMap } from './layered-map.ts';
import { LEVEL_KEYS } from './level-keys.ts';
import { problemIn, warningIn, type LevelPart } from './parts.ts';
import { entriesUnder } from './read-keys.ts';

/** The sets that only a level may have, and not a library. Their keys are ids (F2). */
export const ID_SETS = ['rooms', 'solids', 'entities', 'places'];
const LIBRARY_KEYS = Object.keys(LEVEL_KEYS).filter((key) => !ID_SETS.includes(key));
/** The sets of names that the stock library and a level can both add to. A patch defines no name. */
export const NAME_SETS = LIBRARY_KEYS.filter((key) => LEVEL_KEYS[key].form.is === 'table' && key !== 'patches');

/** Only this many problems get a "did you mean" hint, since each hint compares a name with its whole set. */
const MAX_HINTED = 200;

type Names = ReadonlyMap<string, string>;

/** A JSON value, with its position and its file. */
export interface SourceValue {
  readonly written: unknown;
  readonly site: SourceContext;
  readonly part: LevelPart;
}

/** The uncompiled definition of one name, such as a type, a room or an entity. */
export interface Definition extends SourceValue {
  readonly name: string;
  readonly key: string;
  /** True for a variable of which each entity has its own value. */
  readonly perEntity?: boolean;
  /** For a copy from a group: the entry of `places` that made it, and that entry's `changes` to it. */
  readonly placedBy?: { readonly site: SourceContext; readonly change: SourceValue | undefined };
}

/** A use of a name in one of the level's files. */
export interface NameReference extends NameUse {
  readonly part: LevelPart;
}

export const isStock = ({ part, placedBy }: Definition): boolean => part.kind === 'stock' && !placedBy;

/**
 * The symbol table of a level: every name that it, its libraries and the stock define, and what each has been compiled
 * to so far.
 */
export class Catalogue {
  readonly types = new Map<string, TypeInfo>();
  readonly properties = new Map<string, Property>(VOCABULARY.properties);
  readonly flavors = new Map<string, Flavor>(VOCABULARY.flavors);
  readonly variables = new Map<string, VariableSlot>();
  /** All patches, with the libraries' before the level's. `name` is the stock type that is patched. */
  readonly patches: (SourceValue & { readonly name: string })[] = [];
  /** Compiles a behaviour tree on demand, since one tree may use another. `readBehaviours` sets it. */
  behaviour: (key: string) => Behaviour | undefined = () => undefined;
  readonly scopes = new Map<string, Scope>();
  /** Types whose `is` and `with` are ignored, because their inheritance is cyclic or too deep. */
  readonly cutTypes = new Set<string>();
  /** Placements that could not be expanded. An unknown id under one of them is not reported again. */
  readonly failedPlaces = new Set<string>();
  /** Sets that could not be read completely. An unknown name in one of them is not reported again. */
  private readonly incompleteSets = new Set<string>();
  private readonly sorted = new Map<string, Definition[]>();
  private readonly namesByScope = new Map<string, Map<Scope, Names>>();
  readonly stockScope = this.scope(false);
  readonly levelScope = this.scope(true);
  private readonly referencesByPath = new Map<string, NameReference>();
  private readonly bySet = new Map<string, Map<string, Definition>>();

  /** @param whole False if a library could not be read. */
  constructor(
    readonly parts: readonly LevelPart[],
    private readonly problems: Problem[],
    whole: boolean,
  ) {
    for (const set of whole ? [] : NAME_SETS) this.incompleteSets.add(set);
    for (const part of parts) this.collect(part);
  }

  get hasErrors(): boolean {
    return hasErrors(this.problems);
  }

  /**
   * Every use of a name outside the stock. A use inside a group is listed once for each definition that it resolves to.
   */
  get references(): NameReference[] {
    return [...this.referencesByPath.values()];
  }

  find(set: string, key: string): Definition | undefined {
    return this.bySet.get(set)?.get(key);
  }

  /**
   * The definitions in a set: stock first, then in code-unit order of name, so the order in a file does not matter
   * (F2).
   */
  definitions(set: string): readonly Definition[] {
    const order = (a: Definition, b: Definition): number =>
      Number(isStock(b)) - Number(isStock(a)) || compareText(a.name, b.name);
    const sorted = this.sorted.get(set) ?? [...(this.bySet.get(set)?.values() ?? [])].toSorted(order);
    this.sorted.set(set, sorted);
    return sorted;
  }

  /**
   * The definitions that are not shadowed. In sets that nothing refers to by name, a level's definition replaces the
   * stock one.
   */
  visibleDefinitions(set: string): Definition[] {
    const visible = new Set(this.levelScope.keys(set).values());
    return this.definitions(set).filter(({ key }) => visible.has(key));
  }

  /** Adds a definition. If its name is invalid or taken, reports an error and returns false. */
  define(set: string, definition: Definition): boolean {
    const { name, key, site, part } = definition;
    const isId = ID_SETS.includes(set);
    const sharedSets = set === 'places' || !isId ? [set] : ID_SETS.filter((each) => each !== 'places');
    const clashingSet = sharedSets.find((each) => this.bySet.get(each)?.has(key));
    if (name === '' || name.startsWith('$'))
      site.reportError('An id or a name cannot be empty, or start with $.', true);
    else if (clashingSet) {
      const { file } = this.bySet.get(clashingSet)?.get(key)?.part.document ?? part.document;
      const why = isId ? '. Rooms, solids and entities share one set of ids' : `, in ${file}`;
      site.reportError(`There is already ${withArticle(nounOf(clashingSet))} ${quote(name)}${why}.`, true);
    } else {
      this.bySet.set(set, (this.bySet.get(set) ?? new Map<string, Definition>()).set(key, definition));
      this.sorted.delete(set);
      this.namesByScope.delete(set);
      return true;
    }
    return false;
  }

  /** Makes a nested scope, whose names shadow those of `outer`. */
  childScope(outer: Scope, tag: string, frame: Frame, inner: (set: string) => [string, string][]): Scope {
    const keys = (set: string): Names =>
      this.keysOf(scope, set, () => {
        const own = inner(set);
        return own.length === 0 ? outer.keys(set) : new LayeredMap(new Map(own), outer.keys(set));
      });
    const scope: Scope = { ...outer, tag, frame, keys };
    this.scopes.set(tag, scope);
    return scope;
  }

  /** The source context at the top of a file, which reports errors and records references to names. */
  siteOf(part: LevelPart): SourceContext {
    const report = ({ path, message, atKey }: CompileError): void => {
      if (message !== '') addProblem(this.problems, problemIn(part, path, message, atKey));
    };
    if (part.kind === 'stock') return new SourceContext(this.stockScope, report);
    return new SourceContext(this.levelScope, report, [], (naming) =>
      this.referencesByPath.set(JSON.stringify([part.pathInFolder, naming.path, naming.key]), { ...naming, part }),
    );
  }

  warn({ part, site }: Definition, message: string): void {
    this.problems.push(warningIn(part, site.path, message));
  }

  private collect(part: LevelPart): void {
    const top = this.siteOf(part);
    const known = part.kind === 'level' ? [...LIBRARY_KEYS, ...ID_SETS] : LIBRARY_KEYS;
    for (const key of Object.keys(part.keys).filter((each) => !known.includes(each))) {
      const meant = ID_SETS.includes(key) ? key : closestWord(key, known);
      for (const set of meant === 'use' ? NAME_SETS : [meant ?? key]) this.incompleteSets.add(set);
      top
        .at(key)
        .reportError(
          ID_SETS.includes(key) ? `A library cannot have ${key}; move them to the level.` : unknownKey(key, known),
          true,
        );
    }
    for (const set of known.filter((each) => NAME_SETS.includes(each) || ID_SETS.includes(each))) {
      if (part.keys[set] !== undefined && !isRecord(part.keys[set])) this.incompleteSets.add(set);
      for (const [name, written] of entriesUnder({ keys: part.keys, site: top }, set)) {
        const key = ID_SETS.includes(set) || part.kind === 'stock' ? name : levelKey(name);
        this.define(set, { name, key, written, site: top.at(set, name), part });
      }
    }
    for (const [name, written] of entriesUnder({ keys: part.keys, site: top }, 'patches'))
      this.patches.push({ name, written, site: top.at('patches', name), part });
  }

  /** The message for an unknown name. It is empty if an earlier error explains why the name is missing. */
  private unknown(set: string, name: string, known: Names): string {
    const steps = name.split('.', 20);
    const isPlaced = steps.some((_, count) => this.failedPlaces.has(steps.slice(0, count).join('.')));
    if (this.incompleteSets.has(set) || isPlaced || (steps.length > 1 && this.incompleteSets.has('places'))) return '';
    const hint = this.problems.length < MAX_HINTED ? didYouMean(name, known.keys()) : '';
    return `There is no ${nounOf(set)} ${quote(name)}.${hint}`;
  }

  private keysOf(scope: Scope, set: string, gather: () => Names): Names {
    const byScope = this.namesByScope.get(set) ?? new Map<Scope, Names>();
    const keys = byScope.get(scope) ?? gather();
    this.namesByScope.set(set, byScope.set(scope, keys));
    return keys;
  }

  private scope(withLevel: boolean): Scope {
    const gather = (set: string): Map<string, string> => {
      const builtIn = set === 'properties' || set === 'flavors' ? [...VOCABULARY[set].keys()] : [];
      const defined = this.definitions(set).filter((each) => withLevel || isStock(each));
      return new Map([
        ...builtIn.map((name) => [name, name] as const),
        ...defined.map(({ name, key }) => [name, key] as const),
      ]);
    };
    const compiled = <T>(values: ReadonlyMap<string, T>, key: string): T => {
      const value = values.get(key);
      if (value === undefined) throw new Error(`${key} is used before it has been made.`);
      return value;
    };
    const scope: Scope = {
      tag: withLevel ? 'level' : 'stock',
      frame: IDENTITY_FRAME,
      vocabulary: VOCABULARY,
      keys: (set) => this.keysOf(scope, set, () => gather(set)),
      unknown: (set, name, known) => this.unknown(set, name, known),
      type: (key) => compiled(this.types, key),
      property: (key) => compiled(this.properties, key),
      flavor: (key) => compiled(this.flavors, key),
      variable: (key) => compiled(this.variables, key),
      behaviour: (key) => this.behaviour(key),
    };
    this.scopes.set(scope.tag, scope);
    return scope;
  }
}
