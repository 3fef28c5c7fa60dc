import { NOBODY, type Entity, type Field, type Flavor, type Property, type Value } from '../../ecs/index.ts';
import { pointFromFrame } from '../../space/math/frame.ts';
import { distance, vec, type Vec } from '../../space/math/vector.ts';
import { WORLD_EXTENT, positionOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { spendWork } from '../budget.ts';
import type { Root } from '../names.ts';
import type { Context } from '../stage.ts';
import { compileEach } from './compile-error.ts';
import { compileExpression, expectKind } from './expressions.ts';
import { either } from './form.ts';
import { compileArgs } from './keyed.ts';
import { didYouMean, isRecord, quote, wrongKind, type SourceContext } from './source-context.ts';
import type { Arg, Expression, Kind } from './vocabulary.ts';

/** A compiled reference to an entity: an id, a pronoun such as `$self`, or a step along a link. */
export type EntityRef = (context: Context) => Entity;
export type Selector = (context: Context) => readonly Entity[];
/** A compiled position. It gives undefined if it names an entity that has no position. */
export type PositionRef = (context: Context) => Vec | undefined;

const PRONOUNS = new Map<string, EntityRef>([
  ['$self', ({ self }) => self],
  ['$source', ({ source }) => source],
  ['$it', ({ it }) => it],
  ['$player', ({ stage }) => stage.player],
]);

const ROOT_NOUNS: Readonly<Record<Root, string>> = {
  Object: 'a type of object',
  Meta: 'a metaproperty',
  Stimulus: 'a stimulus',
};

function ofKind<T extends Value>(kind: Kind): Arg<Expression<T>> {
  return {
    shape: kind,
    form: { is: 'expression', gives: kind },
    compile(written, site) {
      const expression = compileExpression(written, site);
      expectKind(expression, kind, site);
      return expression as Expression<T>;
    },
  };
}

/** An argument that may be left out; it then stands for `fallback`, written as in a file. */
export function withDefault<T>(inner: Arg<T>, fallback: unknown): Arg<T> {
  const shape = `${inner.shape} (${JSON.stringify(fallback)})`;
  return {
    ...inner,
    shape,
    optional: true,
    fallback,
    compile: (written, site) => inner.compile(written === undefined ? fallback : written, site),
  };
}

export function optional<T>(inner: Arg<T>): Arg<T | undefined> {
  const compile = (written: unknown, site: SourceContext): T | undefined =>
    written === undefined ? undefined : inner.compile(written, site);
  return { ...inner, shape: `${inner.shape}, optional`, optional: true, compile };
}

/** Attaches help text to an argument, for the schema and the editor. */
export function explained<T>(help: string, inner: Arg<T>): Arg<T> {
  return { ...inner, help };
}

export function listOf<T>(inner: Arg<T>): Arg<T[]> {
  const compile = (written: unknown, site: SourceContext): T[] =>
    compileEach(site.list(written), (each, index) => inner.compile(each, site.at(index)));
  return { shape: `list of ${inner.shape}`, form: { is: 'list', of: inner.form }, compile };
}

export const expression: Arg<Expression> = {
  shape: 'expression',
  form: { is: 'expression' },
  compile: compileExpression,
};
export const number = ofKind<number>('number');
export const boolean = ofKind<boolean>('boolean');
export const text = ofKind<string>('text');

/** A number literal, where an expression is not allowed. */
export function constant(min = -Infinity, max = Infinity): Arg<number> {
  return {
    shape: 'plain number',
    form: { is: 'number', min, max },
    compile(written, site) {
      if (typeof written !== 'number' || !Number.isFinite(written)) return site.fail(wrongKind('a number', written));
      if (written < min) site.fail(`This must be ${min} or more, but is ${written}.`);
      if (written > max) site.fail(`This must be ${max} or less, but is ${written}.`);
      return written;
    },
  };
}

export function whole(min: number, max: number): Arg<number> {
  return {
    shape: 'whole number',
    form: { is: 'number', min, max, whole: true },
    compile(written, site) {
      const value = constant(min, max).compile(written, site);
      return Number.isInteger(value) ? value : site.fail(`This must be a whole number, but is ${value}.`);
    },
  };
}

export const flag: Arg<boolean> = {
  shape: 'true or false',
  form: { is: 'flag' },
  compile: (written, site) => (typeof written === 'boolean' ? written : site.fail(wrongKind('true or false', written))),
};

export const words: Arg<string> = {
  shape: 'plain text',
  form: { is: 'text' },
  compile: (written, site) => (typeof written === 'string' ? written : site.fail(wrongKind('text', written))),
};

const COLOUR = /^#[0-9a-fA-F]{6}$/;

export const colour: Arg<string> = {
  shape: '"#rrggbb"',
  form: { is: 'text', pattern: COLOUR.source },
  compile: (written, site) =>
    typeof written === 'string' && COLOUR.test(written)
      ? written
      : site.fail(wrongKind('a colour, as "#rrggbb"', written)),
};

export function choice<const C extends string>(...choices: C[]): Arg<C> {
  const shape = choices.map(quote).join(' or ');
  return {
    shape,
    form: { is: 'choice', choices },
    compile: (written, site) =>
      choices.find((each) => each === written) ??
      site.fail(wrongKind(shape, written) + (typeof written === 'string' ? didYouMean(written, choices) : '')),
  };
}

/** A name from one set, such as `sounds`. It compiles to the name's key. */
export function named(set: string): Arg<string> {
  return { shape: `name from ${set}`, form: { is: 'name', set }, compile: (written, site) => site.key(set, written) };
}

export function namedOrNone(set: string): Arg<string> {
  return {
    shape: `name from ${set}, or ""`,
    form: either({ is: 'name', set }, { is: 'choice', choices: [''] }),
    compile: (written, site) => (written === '' ? '' : site.key(set, written)),
  };
}

export function type(...roots: Root[]): Arg<Entity> {
  return {
    shape: roots.length === 1 && roots[0] !== 'Object' ? roots[0].toLowerCase() : 'type',
    form: { is: 'name', set: 'types', roots },
    compile(written, site) {
      const { entity, root } = site.scope.type(site.key('types', written));
      // A type with no root is broken, and has been reported where it is defined.
      if (root === undefined || roots.length === 0 || roots.includes(root)) return entity;
      return site.fail(
        `Expected ${roots.map((each) => ROOT_NOUNS[each]).join(' or ')}, but ${quote(written)} is ${ROOT_NOUNS[root]}.`,
      );
    },
  };
}

export const flavor: Arg<Flavor> = {
  shape: 'flavor',
  form: { is: 'name', set: 'flavors' },
  compile: (written, site) => site.scope.flavor(site.key('flavors', written)),
};

export const property: Arg<Property> = {
  shape: 'property',
  form: { is: 'name', set: 'properties' },
  compile: (written, site) => site.scope.property(site.key('properties', written)),
};

export function fieldOf(owner: Property | Flavor, name: unknown, site: SourceContext, atKey = false): Field {
  const names = owner.fields.map((each) => each.name);
  const found = owner.fields.find((each) => each.name === name);
  if (found) return found;
  const hint = didYouMean(String(name), names) || (names.length > 0 ? ` It has ${names.join(', ')}.` : ' It has none.');
  const message = `${owner.name} has no field ${quote(name)}.${hint}`;
  return atKey ? site.failAtKey(message) : site.fail(message);
}

export const propertyField: Arg<{ property: Property; field: Field }> = {
  shape: '"Property.field"',
  form: { is: 'field' },
  compile(written, site) {
    const dot = typeof written === 'string' ? written.lastIndexOf('.') : -1;
    if (typeof written !== 'string' || dot < 0)
      return site.fail(wrongKind('a field, such as "Health.points"', written));
    const owner = property.compile(written.slice(0, dot), site);
    return { property: owner, field: fieldOf(owner, written.slice(dot + 1), site) };
  },
};

/**
 * Whether this is a step along a link. `["follow", who, flavor]` is the destination of the first such link from `who`,
 * and `["back", who, flavor]` is the source of the first such link to `who`.
 */
export const isLinkStep = (written: unknown): written is unknown[] =>
  Array.isArray(written) && (written[0] === 'follow' || written[0] === 'back');

export const who: Arg<EntityRef> = {
  shape: 'who',
  form: { is: 'who' },
  compile(written, site) {
    if (isLinkStep(written)) {
      if (written.length !== 3) site.fail(`Write this as [${quote(written[0])}, who, flavor].`);
      const [from, along] = [who.compile(written[1], site.at(1)), flavor.compile(written[2], site.at(2))];
      const end = written[0] === 'follow' ? 'target' : 'origin';
      return (context) => Math.max(NOBODY, context.stage.world.links(along)[end](from(context)));
    }
    if (typeof written !== 'string') return site.fail(wrongKind('an id, $self, $source, $player or $it', written));
    if (written.startsWith('$')) return site.word(PRONOUNS, 'pronoun', written);
    if (!site.scope.keys('entities').has(written) && site.scope.keys('types').has(written)) {
      site.fail(
        `${quote(written)} is a type, but an entity's id is needed here. To match a type, write { "is": ${quote(written)} }.`,
      );
    }
    const id = site.key('entities', written);
    return ({ stage }) => stage.world.named(id);
  },
};

export const triple: Arg<Vec> = {
  shape: '[x, y, z]',
  form: { is: 'list', of: constant(-WORLD_EXTENT, WORLD_EXTENT).form, length: 3 },
  compile(written, site) {
    const parts = listOf(constant(-WORLD_EXTENT, WORLD_EXTENT)).compile(written, site);
    return parts.length === 3 ? vec(parts[0], parts[1], parts[2]) : site.fail(wrongKind('[x, y, z]', written));
  },
};

const withinWorld = ({ x, y, z }: Vec): boolean => [x, y, z].every((each) => Math.abs(each) <= WORLD_EXTENT);

/** A point, whose numbers may be expressions, or an entity's position. */
export const position: Arg<PositionRef> = {
  shape: 'who or [x, y, z]',
  form: either(who.form, { is: 'list', of: number.form, length: 3 }),
  compile(written, site) {
    if (typeof written === 'string' || isLinkStep(written)) {
      const entity = who.compile(written, site);
      return (context) => context.stage.space.bodies.of(entity(context))?.origin;
    }
    const parts = listOf(number).compile(written, site);
    if (parts.length !== 3) site.fail(wrongKind('[x, y, z]', written));
    return (context) => {
      const local = vec(parts[0].evaluate(context), parts[1].evaluate(context), parts[2].evaluate(context));
      const point = pointFromFrame(site.scope.frame, local);
      return withinWorld(point) ? point : undefined;
    };
  },
};

export const SELECTOR_ARGS = {
  is: explained('Matches entities with this type or metaproperty.', optional(type())),
  room: explained('Matches entities in this room.', optional(named('rooms'))),
  within: explained('Matches entities within this many metres of `$self`.', optional(number)),
  where: explained('Matches entities for which this is true, with each as `$it`.', optional(boolean)),
  nearest: explained('Keeps only this many matches, the nearest to `$self` first.', optional(constant(1))),
};

export const selector: Arg<Selector> = {
  shape: 'selector',
  form: { is: 'selector' },
  compile(written, site) {
    const keys = site.record(written, 'a selector, such as { "is": "Object" }');
    const { is, room, within, where, nearest } = compileArgs(SELECTOR_ARGS, keys, site);
    return (context) => {
      const { world, space, rules } = context.stage;
      const reach = within?.evaluate(context) ?? 0;
      const here = space.bodies.of(context.self) && positionOf(world, context.self);
      const metresTo = (entity: Entity): number =>
        here && space.bodies.of(entity) ? distance(here, positionOf(world, entity)) : Infinity;
      const candidates = context.stage.instances(is ?? rules.types.Object);
      if (!spendWork(context, COST.candidate * candidates.length, site.path)) return [];
      const matches = candidates.filter(
        (it) =>
          (room === undefined || space.roomOf(it)?.id === room) &&
          (!within || metresTo(it) <= reach) &&
          (!where || (spendWork(context, COST.candidate, site.path) && where.evaluate({ ...context, it }))),
      );
      // Sorting measures each match about ten times.
      if (nearest !== undefined && !spendWork(context, 10 * COST.candidate * matches.length, site.path)) return [];
      return nearest === undefined
        ? matches
        : matches.toSorted((a, b) => metresTo(a) - metresTo(b) || 0).slice(0, nearest);
    };
  },
};

/** A reference to an entity, or a selector, of which the first match is taken. */
export const someone: Arg<EntityRef> = {
  shape: 'who or selector',
  form: either(who.form, selector.form),
  compile(written, site) {
    if (!isRecord(written)) return who.compile(written, site);
    const matches = selector.compile(written, site);
    return (context) => matches(context)[0] ?? NOBODY;
  },
};
