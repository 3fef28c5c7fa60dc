// The types that the package publishes for plugins. At run time a plugin gets the engine's own objects; these types
// expose only the members that docs/modding/plugins.md lists, so that the rest of the engine is free to change.
import type { Entity } from '../ecs/entity.ts';
import type { Field, FieldSpecs, FieldsOf, NumberSpecs, Value, ValuesOf } from '../ecs/fields.ts';
import type { Vec } from '../space/math/vector.ts';

interface Named {
  /** The name by which a level refers to it. */
  readonly name: string;
  /** A description, for the schema and the editor. */
  readonly help: string;
}

/** The argument of `defineProperty`. */
export interface PluginPropertySpec<S extends FieldSpecs> extends Named {
  readonly fields: S;
  /** `sparse`, the default, suits rare properties; `packed` common ones; `direct` those that nearly all entities have. */
  readonly storage?: 'direct' | 'packed' | 'sparse';
  /** Whether an entity can inherit it from its type and metaproperties. The default is true. */
  readonly inherited?: boolean;
  /** Whether writes are logged for the engine's caches. The default is false. */
  readonly watched?: boolean;
}

/** A declared property. */
export interface PluginProperty<S extends FieldSpecs = FieldSpecs> extends Named {
  readonly specs: S;
}

/** A list of entities for bulk access to the raw columns of a property that is `direct` and not inherited. */
export interface PluginBatch {
  readonly members: readonly Entity[];
  /** The members' indexes in the columns, as ranges that include `from` and exclude `to`. */
  readonly runs: readonly { readonly from: number; readonly to: number }[];
  read<S extends NumberSpecs>(property: PluginProperty<S>): { readonly [K in keyof S]: ArrayLike<number> };
  write<S extends NumberSpecs>(property: PluginProperty<S>): { readonly [K in keyof S]: Float64Array };
}

/** The entities and their properties. A destroyed entity has no properties, and writes to it are ignored. */
export interface PluginWorld {
  exists(entity: Entity): boolean;
  /** Whether the entity has this type or metaproperty, directly or by inheritance. */
  is(entity: Entity, type: Entity): boolean;
  has(entity: Entity, property: PluginProperty): boolean;
  /** Every entity that has the property, oldest first. */
  all(property: PluginProperty): readonly Entity[];
  /** The entity's own value, else the inherited one, else the default. */
  get<T extends Value>(entity: Entity, field: Field<T>): T;
  /** Reads all of a property's fields. */
  read<S extends FieldSpecs>(entity: Entity, property: PluginProperty<S>): ValuesOf<S>;
  /** Writes the entity's own value of one field. */
  set<T extends Value>(entity: Entity, field: Field<T>, value: T): void;
  /** Writes the leading fields of a property, in the order of their declaration. */
  setNumbers(entity: Entity, property: PluginProperty<NumberSpecs>, numbers: readonly number[]): void;
  /** Gives the entity the property, with these own values. */
  add<S extends FieldSpecs>(entity: Entity, property: PluginProperty<S>, values?: Partial<ValuesOf<S>>): void;
  /** Drops the entity's own values. What it inherits stays. */
  remove(entity: Entity, property: PluginProperty): void;
  /** @param members It must never be mutated. The result of `all` is safe. */
  batch(members: readonly Entity[]): PluginBatch;
}

/** A running game. */
export interface PluginStage {
  readonly world: PluginWorld;
  /** The number of the current tick. There are 60 in a second. */
  readonly tick: number;
  readonly player: Entity;
}

/** What an effect runs in: the game, and the entities that `$self`, `$source` and `$it` stand for. */
export interface PluginContext {
  readonly stage: PluginStage;
  readonly self: Entity;
  readonly source: Entity;
  readonly it: Entity;
}

/** A compiled expression of the level. */
export interface PluginExpression<T extends Value> {
  evaluate(context: PluginContext): T;
}

/** A compiled reference to an entity. It is typed as a method so that the engine's function is assignable to it. */
type EntityResolver = { resolve(context: PluginContext): Entity }['resolve'];

/** The declaration of one key of an effect or a propagator. `T` is what `build` receives for it. */
export interface PluginArg<T> {
  /** Only the engine calls this. */
  compile(written: never, site: never): T;
}

export type PluginArgs = Readonly<Record<string, PluginArg<unknown>>>;
type CompiledArgs<A> = { -readonly [K in keyof A]: A[K] extends PluginArg<infer T> ? T : never };

/** The members of `arg`. */
export interface PluginArgKinds {
  readonly number: PluginArg<PluginExpression<number>>;
  readonly boolean: PluginArg<PluginExpression<boolean>>;
  readonly text: PluginArg<PluginExpression<string>>;
  readonly flag: PluginArg<boolean>;
  readonly who: PluginArg<EntityResolver>;
  constant(this: void, min?: number, max?: number): PluginArg<number>;
  choice<const C extends string>(this: void, ...choices: C[]): PluginArg<C>;
  type(this: void, ...roots: ('Object' | 'Meta' | 'Stimulus')[]): PluginArg<Entity>;
  optional<T>(this: void, inner: PluginArg<T>): PluginArg<T | undefined>;
  withDefault<T>(this: void, inner: PluginArg<T>, fallback: unknown): PluginArg<T>;
}

/** An effect, which a level names with `do`. `build` runs when the level loads, and its result at each use. */
export interface PluginEffect<A extends PluginArgs = PluginArgs> extends Named {
  readonly args: A;
  build(args: CompiledArgs<A>): (context: PluginContext, target: Entity) => void;
}

/** How one source finds its receivers. */
export interface PluginPropagation {
  /** The shape that the overlay draws for the source. */
  readonly extent:
    | { readonly kind: 'sphere'; readonly radius: number }
    | { readonly kind: 'box'; readonly size: Vec }
    | { readonly kind: 'room' | 'body' | 'none' };
  /** Lists the receivers of one firing, each with the fraction of the intensity that arrives. */
  reach(
    stage: PluginStage,
    bearer: Entity,
    intensity: number,
    stimulus: Entity,
  ): { readonly entity: Entity; readonly share: number }[];
}

/** A propagator, which a level names with `via`. `build` runs when the level loads. */
export interface PluginPropagator<A extends PluginArgs = PluginArgs> extends Named {
  readonly args: A;
  build(args: CompiledArgs<A>): PluginPropagation;
}

/** The default export of a plugin. It is published as `Words`. */
export interface PluginWords {
  readonly properties?: readonly PluginProperty[];
  readonly effects?: readonly PluginEffect[];
  readonly propagators?: readonly PluginPropagator[];
}

/** The functions that the package exports. */
export interface PluginFunctions {
  defineProperty<S extends FieldSpecs>(this: void, spec: PluginPropertySpec<S>): PluginProperty<S> & FieldsOf<S>;
  defineEffect<A extends PluginArgs>(this: void, effect: PluginEffect<A>): PluginEffect;
  definePropagator<A extends PluginArgs>(this: void, propagator: PluginPropagator<A>): PluginPropagator;
  positionOf(this: void, world: PluginWorld, entity: Entity): Vec;
}
