import type { Field, Value } from '../../ecs/index.ts';
import { clamp } from '../../space/math/scalar.ts';
import { COST } from '../../space/work/work-meter.ts';
import { nameOfKey } from '../names.ts';
import type { Context } from '../stage.ts';
import { choice, constant, flag, words } from './args.ts';
import { expectKind, oneOf } from './expressions.ts';
import type { SourceContext } from './source-context.ts';
import { kindOfValue, type Expression } from './vocabulary.ts';

/** Checks a value that a file gives to a field, and turns a name into its key. */
export function checkValue(field: Field, written: unknown, site: SourceContext): Value {
  if (typeof field.initial === 'number') return constant(field.min, field.max).compile(written, site);
  if (typeof field.initial === 'boolean') return flag.compile(written, site);
  if (field.choices) return choice(...field.choices).compile(written, site);
  return field.refersTo && written !== '' ? site.key(field.refersTo, written) : words.compile(written, site);
}

/** A field's value as a level would write it. */
export function asWritten(field: Field, value: Value): Value {
  return field.refersTo && typeof value === 'string' ? nameOfKey(value) : value;
}

/** An expression that gives what is stored in a field, as a level would write it. */
export function fieldExpression(field: Field, stored: (context: Context) => Value): Expression {
  const { choices, refersTo } = field;
  if (choices) return oneOf(choices, (context) => String(stored(context)));
  return {
    kind: kindOfValue(field.initial),
    evaluate: (context) => asWritten(field, stored(context)),
    checkLiteral: refersTo === undefined ? undefined : (text, site) => void checkValue(field, text, site),
  };
}

/**
 * Coerces a computed value to a field, clamping numbers to its range. Returns undefined, with a warning, if it cannot.
 */
export type FieldCoercion = (value: Value, context: Context) => Value | undefined;

export function compileCoercion(field: Field, expression: Expression, site: SourceContext): FieldCoercion {
  expectKind(expression, kindOfValue(field.initial), site);
  if (typeof expression.written === 'string') checkValue(field, expression.written, site);
  const keys = field.refersTo === undefined ? undefined : site.scope.keys(field.refersTo);
  const coerce = (value: Value): Value | undefined => {
    if (typeof value === 'boolean') return value;
    if (typeof value === 'number') {
      return Number.isFinite(value) ? clamp(value, field.min ?? -Infinity, field.max ?? Infinity) : undefined;
    }
    if (field.choices) return field.choices.includes(value) ? value : undefined;
    return keys && value !== '' ? keys.get(value) : value;
  };
  const isComputedText =
    expression.kind === 'text' && !keys && !field.choices && typeof expression.written !== 'string';
  return (value, { stage }) => {
    const coerced = coerce(value);
    if (isComputedText) stage.space.budget.charge(COST.storedText + COST.storedCharacter * String(value).length);
    if (coerced === undefined)
      stage.record.warn(`The effect at ${site.path.join('.')} gave ${value}, which was not stored.`);
    return coerced;
  };
}
