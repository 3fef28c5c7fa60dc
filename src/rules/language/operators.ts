import { NO_LINK, type Entity, type Value } from '../../ecs/index.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import { distance } from '../../space/math/vector.ts';
import { DIFFICULTIES, Globals, globalsOf } from '../globals.ts';
import { rollAt } from '../random.ts';
import * as arg from './args.ts';
import { expectKind, logical, numeric, oneOf, textual } from './expressions.ts';
import { fieldExpression } from './values.ts';
import { defineOperator, kindOfValue, type Operator } from './vocabulary.ts';

/** The most characters in a computed text. A loop could otherwise keep doubling it. */
const MAX_TEXT_LENGTH = 2000;

const equality = (name: string, help: string, test: (a: Value, b: Value) => boolean): Operator =>
  defineOperator({
    name,
    help,
    args: [arg.expression, arg.expression],
    build([a, b], _, site) {
      // If the kinds differ, report the literal, which is the likelier mistake.
      if (typeof a.written === 'string') expectKind(a, b.kind, site.at(1));
      expectKind(b, a.kind, site.at(2));
      if (typeof a.written === 'string') b.checkLiteral?.(a.written, site.at(1));
      if (typeof b.written === 'string') a.checkLiteral?.(b.written, site.at(2));
      return logical((context) => test(a.evaluate(context), b.evaluate(context)));
    },
  });

const comparison = (name: string, help: string, test: (a: number, b: number) => boolean): Operator =>
  defineOperator({
    name,
    help,
    args: [arg.number, arg.number],
    build: ([a, b]) => logical((context) => test(a.evaluate(context), b.evaluate(context))),
  });

const arithmetic = (
  name: string,
  help: string,
  fold: (a: number, b: number) => number,
  unary = (a: number): number => a,
): Operator =>
  defineOperator({
    name,
    help,
    args: [arg.number],
    rest: arg.number,
    build: ([first], rest) =>
      numeric((context) =>
        rest.length === 0
          ? unary(first.evaluate(context))
          : rest.reduce((sum, each) => fold(sum, each.evaluate(context)), first.evaluate(context)),
      ),
  });

const LOGIC = [
  defineOperator({
    name: 'all',
    help: 'Whether every argument holds.',
    args: [],
    rest: arg.boolean,
    build: (_, tests) => logical((context) => tests.every((test) => test.evaluate(context))),
  }),
  defineOperator({
    name: 'any',
    help: 'Whether at least one argument holds.',
    args: [],
    rest: arg.boolean,
    build: (_, tests) => logical((context) => tests.some((test) => test.evaluate(context))),
  }),
  defineOperator({
    name: 'not',
    help: 'Whether the argument is false.',
    args: [arg.boolean],
    build: ([test]) => logical((context) => !test.evaluate(context)),
  }),
  defineOperator({
    name: 'if',
    help: 'The second argument if the first holds, and otherwise the third.',
    args: [arg.boolean, arg.expression, arg.expression],
    build([test, yes, no], _, site) {
      expectKind(no, yes.kind, site.at(3));
      return { kind: yes.kind, evaluate: (context) => (test.evaluate(context) ? yes : no).evaluate(context) };
    },
  }),
  equality('==', 'Whether two values of one kind are equal.', (a, b) => a === b),
  equality('!=', 'Whether two values of one kind differ.', (a, b) => a !== b),
  comparison('<', 'Whether the first is less than the second.', (a, b) => a < b),
  comparison('<=', 'Whether the first is less than or equal to the second.', (a, b) => a <= b),
  comparison('>', 'Whether the first is greater than the second.', (a, b) => a > b),
  comparison('>=', 'Whether the first is greater than or equal to the second.', (a, b) => a >= b),
  arithmetic('+', 'The sum.', (a, b) => a + b),
  arithmetic(
    '-',
    'The first minus the others. With one argument, its negative.',
    (a, b) => a - b,
    (a) => -a,
  ),
  arithmetic('*', 'The product.', (a, b) => a * b),
  arithmetic('/', 'The first divided by the others.', (a, b) => a / b),
  arithmetic('min', 'The smallest argument.', Math.min),
  arithmetic('max', 'The largest argument.', Math.max),
  defineOperator({
    name: 'near',
    help: 'Whether the first two numbers differ by no more than the third.',
    args: [arg.number, arg.number, arg.number],
    build: ([a, b, tolerance]) =>
      logical((context) => Math.abs(a.evaluate(context) - b.evaluate(context)) <= tolerance.evaluate(context)),
  }),
];

const STATE = [
  defineOperator({
    name: 'var',
    help: "A variable's value. For a variable that each entity has, the next argument names the entity, which defaults to `$self`.",
    args: [arg.named('vars')],
    rest: arg.who,
    build([key], owners, site) {
      const { id, field } = site.scope.variable(key);
      if (owners.length > (id === undefined ? 1 : 0))
        site.fail(
          id === undefined
            ? 'Write this as ["var", name, who].'
            : 'This variable belongs to no entity. Write ["var", name].',
        );
      const [owner = ({ self }): Entity => self] = owners;
      return {
        kind: kindOfValue(field.initial),
        evaluate: (context) =>
          context.stage.world.get(id === undefined ? owner(context) : context.stage.world.named(id), field),
      };
    },
  }),
  defineOperator({
    name: 'intensity',
    help: 'The current intensity of the delivery, or 1 outside a delivery.',
    args: [],
    build: () => numeric(({ delivery }) => delivery?.intensity ?? 1),
  }),
  defineOperator({
    name: 'time',
    help: 'Seconds of play so far.',
    args: [],
    build: () => numeric(({ stage }) => stage.tick / TICKS_PER_SECOND),
  }),
  defineOperator({
    name: 'tick',
    help: 'Ticks of play so far. The engine stores times in ticks.',
    args: [],
    build: () => numeric(({ stage }) => stage.tick),
  }),
  defineOperator({
    name: 'outcome',
    help: 'The mission\'s outcome: "playing", "won" or "lost".',
    args: [],
    build: () =>
      fieldExpression(Globals.outcome, ({ stage: { world } }) => world.get(globalsOf(world), Globals.outcome)),
  }),
  defineOperator({
    name: 'difficulty',
    help: 'The game\'s difficulty: "easy", "normal" or "hard".',
    args: [],
    build: () => oneOf(DIFFICULTIES, ({ stage: { world } }) => world.get(globalsOf(world), Globals.difficulty)),
  }),
  defineOperator({
    name: 'random',
    help: 'A random number from 0 up to 1, which is the same in every replay. It varies with the tick, `$self`, `$it` and its place in the file.',
    args: [],
    build: (_args, _rest, site) => numeric(rollAt(site.path)),
  }),
  defineOperator({
    name: 'chance',
    help: 'True with the given probability, from 0 to 1. It is seeded as `random` is.',
    args: [arg.number],
    build([share], _, site) {
      const draw = rollAt(site.path);
      return logical((context) => draw(context) < share.evaluate(context));
    },
  }),
  defineOperator({
    name: 'text',
    help: 'Joins its arguments into one text. A number is rounded to two decimals.',
    args: [],
    rest: arg.expression,
    build: (_, parts) =>
      textual((context) =>
        parts
          .map((part) => part.evaluate(context))
          .map((value) => (typeof value === 'number' ? Math.round(value * 100) / 100 : value))
          .join('')
          .slice(0, MAX_TEXT_LENGTH),
      ),
  }),
];

const OBJECTS = [
  defineOperator({
    name: 'get',
    help: "The value of an entity's field, or the field's default if the entity lacks the property.",
    args: [arg.who, arg.propertyField],
    build: ([who, { field }]) => fieldExpression(field, (context) => context.stage.world.get(who(context), field)),
  }),
  defineOperator({
    name: 'has',
    help: 'Whether the entity has the property.',
    args: [arg.who, arg.property],
    build: ([who, property]) => logical((context) => context.stage.world.has(who(context), property)),
  }),
  defineOperator({
    name: 'is',
    help: "Whether the type or metaproperty is in the entity's look-up order.",
    args: [arg.who, arg.type()],
    build: ([who, type]) => logical((context) => context.stage.world.is(who(context), type)),
  }),
  defineOperator({
    name: 'exists',
    help: 'Whether the entity exists.',
    args: [arg.who],
    build: ([who]) => logical((context) => context.stage.world.exists(who(context))),
  }),
  defineOperator({
    name: 'same',
    help: 'Whether both arguments are the same entity, and it exists.',
    args: [arg.who, arg.who],
    build: ([a, b]) => logical((context) => a(context) === b(context) && context.stage.world.exists(a(context))),
  }),
  defineOperator({
    name: 'count',
    help: 'How many entities match the selector.',
    args: [arg.selector],
    build: ([matches]) => numeric((context) => matches(context).length),
  }),
  defineOperator({
    name: 'linked',
    help: 'Whether a link of that flavor leads from the first entity to the second.',
    args: [arg.who, arg.flavor, arg.who],
    build: ([from, flavor, to]) =>
      logical((context) => context.stage.world.links(flavor).find(from(context), to(context)) !== NO_LINK),
  }),
  defineOperator({
    name: 'linkData',
    help: "A field of the link from the first entity to the second, or the field's default if there is no such link.",
    args: [arg.who, arg.flavor, arg.who, arg.words],
    build([from, flavor, to, name], _, site) {
      const field = arg.fieldOf(flavor, name, site.at(4));
      return fieldExpression(field, (context) => {
        const links = context.stage.world.links(flavor);
        return links.get(links.find(from(context), to(context)), field);
      });
    },
  }),
  defineOperator({
    name: 'distance',
    help: 'Metres between two places, or infinity if either is missing.',
    args: [arg.position, arg.position],
    build: ([from, to]) =>
      numeric((context) => {
        const [a, b] = [from(context), to(context)];
        return a && b ? distance(a, b) : Infinity;
      }),
  }),
];

export const OPERATORS: readonly Operator[] = [...LOGIC, ...STATE, ...OBJECTS];
