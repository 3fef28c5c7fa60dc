import type { Flavor, Property, Value } from '../../ecs/index.ts';
import type { Entity } from '../../ecs/index.ts';
import type { NodeProgress, NodeStatus } from '../behaviour/behaviour.ts';
import type { Propagation } from '../react/rule.ts';
import type { EventChannel } from '../rulebook.ts';
import type { Context } from '../stage.ts';
import type { Key, Kind } from './form.ts';
import type { SourceContext } from './source-context.ts';

export type { Kind };

export function kindOfValue(value: Value): Kind {
  return typeof value === 'string' ? 'text' : typeof value === 'number' ? 'number' : 'boolean';
}

/** A compiled expression. Its kind is known on load, so type errors are compile errors. */
export interface Expression<T extends Value = Value> {
  readonly kind: Kind;
  readonly evaluate: (context: Context) => T;
  /** What was written, and the expressions inside it, for showing why a test failed. */
  readonly written?: unknown;
  readonly operands?: readonly Expression[];
  /** How many of its nodes are not charged to the work budget when it is evaluated. */
  readonly unmeteredNodes?: number;
  /** For text: fails at `site` if the expression can never equal this literal. */
  readonly checkLiteral?: (text: string, site: SourceContext) => void;
}

/** One argument of an operator, effect, propagator or action. */
export interface Arg<T> extends Key {
  /** What to write there, for the reference. */
  readonly shape: string;
  /** An optional argument that was left out is compiled from `undefined`. */
  compile(written: unknown, site: SourceContext): T;
}

export type Args = Readonly<Record<string, Arg<unknown>>>;
export type Compiled<A> = { -readonly [K in keyof A]: A[K] extends Arg<infer T> ? T : never };

interface Word {
  readonly name: string;
  readonly help: string;
}

/** A vocabulary entry whose arguments are the other keys of its JSON object. */
export interface KeyedWord<Built, A extends Args = Args> extends Word {
  readonly args: A;
  build(args: Compiled<A>, site: SourceContext): Built;
}

export interface Operator<A extends readonly Arg<unknown>[] = readonly Arg<unknown>[], R = unknown> extends Word {
  readonly args: A;
  /** Any number of further arguments. */
  readonly rest?: Arg<R>;
  build(args: Compiled<A>, rest: R[], site: SourceContext): Expression;
}

export interface EffectWord<A extends Args = Args> extends KeyedWord<(context: Context, target: Entity) => void, A> {
  /** The effect runs even when it names no target and there is no `$self`. */
  readonly needsNoTarget?: boolean;
  /** The effect handles `Context.dryRun` itself. Any other effect is skipped in a dry run. */
  readonly supportsDryRun?: boolean;
}

export type Propagator<A extends Args = Args> = KeyedWord<Propagation, A>;
export type ActionWord<A extends Args = Args> = KeyedWord<(context: Context, progress: NodeProgress) => NodeStatus, A>;

/** A trigger listens on a channel, and builds a test of each occurrence there. `$self` is the subject. */
export interface Trigger<A extends Args = Args, Detail = unknown> extends Word {
  readonly channel: EventChannel<Detail>;
  readonly args: A;
  build(
    args: Compiled<A>,
    site: SourceContext,
  ): { readonly stimulus?: Entity; matches(context: Context, detail: Detail): boolean };
}

// These only tie the types of the arguments to those that `build` receives.
export const defineOperator = <const A extends readonly Arg<unknown>[], R>(word: Operator<A, R>): Operator => word;
export const defineEffect = <A extends Args>(word: EffectWord<A>): EffectWord => word;
export const definePropagator = <A extends Args>(word: Propagator<A>): Propagator => word;
export const defineTrigger = <A extends Args, Detail>(word: Trigger<A, Detail>): Trigger => word;
export const defineAction = <A extends Args>(word: ActionWord<A>): ActionWord => word;

/** What one part of the engine adds to the language. */
export interface Words {
  readonly properties?: readonly Property[];
  /** Properties that are kept in the World, but that a level cannot name. */
  readonly privateProperties?: readonly Property[];
  readonly flavors?: readonly Flavor[];
  readonly operators?: readonly Operator[];
  readonly effects?: readonly EffectWord[];
  readonly propagators?: readonly Propagator[];
  readonly actions?: readonly ActionWord[];
  readonly triggers?: readonly Trigger[];
}

export type Vocabulary = { readonly [K in keyof Words]-?: ReadonlyMap<string, NonNullable<Words[K]>[number]> };

export function gatherVocabulary(parts: readonly Words[]): Vocabulary {
  const gather = <T extends Word>(pick: (part: Words) => readonly T[] | undefined): Map<string, T> => {
    const words = new Map<string, T>();
    for (const word of parts.flatMap((part) => pick(part) ?? [])) {
      if (words.has(word.name)) throw new Error(`"${word.name}" is declared twice.`);
      words.set(word.name, word);
    }
    return words;
  };
  return {
    properties: gather((part) => part.properties),
    privateProperties: gather((part) => part.privateProperties),
    flavors: gather((part) => part.flavors),
    operators: gather((part) => part.operators),
    effects: gather((part) => part.effects),
    propagators: gather((part) => part.propagators),
    actions: gather((part) => part.actions),
    triggers: gather((part) => part.triggers),
  };
}
