// Formats rules and expressions as one-line summaries.
import { isRecord } from '../../../rules/language/source-context.ts';

const JOINERS = new Map([
  ['all', 'and'],
  ['any', 'or'],
]);
/** Keys that are printed without their names, because the value is the tag or explains itself. */
const UNLABELLED = [
  'do',
  'trigger',
  'stimulus',
  'target',
  'meta',
  'type',
  'var',
  'field',
  'who',
  'text',
  'name',
  'what',
];

const isInfix = (operator: unknown): boolean => typeof operator === 'string' && /^\W+$/.test(operator);

/**
 * Formats a JSON value, rule or expression as one line.
 * @param isInner The value is nested in another expression, and may need parentheses.
 */
export function summariseValue(value: unknown, isInner = false): string {
  if (typeof value === 'string') return /^[\w$.#-]+$/.test(value) ? value : `“${value}”`;
  if (isRecord(value)) return isInner ? `(${summariseKeys(value)})` : summariseKeys(value);
  if (!Array.isArray(value)) return String(value);
  const [operator, ...operands] = value as unknown[];
  if (typeof operator !== 'string')
    return isRecord(operator)
      ? value.map((each) => summariseValue(each)).join('; ')
      : `[${value.map((each) => summariseValue(each)).join(', ')}]`;
  const text = operands.map((each) => summariseValue(each, true));
  const joiner = JOINERS.get(operator) ?? (isInfix(operator) ? operator : undefined);
  if (joiner && text.length > 1) return isInner ? `(${text.join(` ${joiner} `)})` : text.join(` ${joiner} `);
  if (operator === 'not') return `not ${text.join(' ')}`;
  if (operator === 'var' && text.length === 1) return text[0];
  if (operator === 'get') return text.join('.');
  if ((operator === 'is' || operator === 'in' || operator === 'has') && text.length === 2)
    return `${text[0]} ${operator} ${text[1]}`;
  return text.length === 0 ? operator : `${operator}(${operands.map((each) => summariseValue(each)).join(', ')})`;
}

function summariseKeys(keys: Record<string, unknown>): string {
  const rank = (key: string): number =>
    key === 'effects' ? 2 : key === 'if' ? 1 : UNLABELLED.includes(key) ? UNLABELLED.indexOf(key) - 100 : 0;
  return Object.entries(keys)
    .filter(([key]) => key !== 'id')
    .toSorted(([a], [b]) => rank(a) - rank(b))
    .map(([key, value]) => {
      if (key === 'effects')
        return `→ ${Array.isArray(value) && value.length === 0 ? 'nothing' : summariseValue(value)}`;
      const text = summariseValue(value, isRecord(value));
      return UNLABELLED.includes(key) ? text : value === true ? key : `${key} ${text}`;
    })
    .join(' ');
}
