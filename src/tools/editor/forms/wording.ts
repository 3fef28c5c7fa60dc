// Rules as short lines to read.
import { isRecord } from '../../../rules/language/source-context.ts';

const JOINERS = new Map([
  ['all', 'and'],
  ['any', 'or'],
]);
/** Keys that say what a phrase is, and those whose values speak for themselves. */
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

/** @param isInner It stands inside another expression, and may need brackets. */
export function tell(value: unknown, isInner = false): string {
  if (typeof value === 'string') return /^[\w$.#-]+$/.test(value) ? value : `“${value}”`;
  if (isRecord(value)) return isInner ? `(${tellKeys(value)})` : tellKeys(value);
  if (!Array.isArray(value)) return String(value);
  const [operator, ...operands] = value as unknown[];
  if (typeof operator !== 'string')
    return isRecord(operator)
      ? value.map((each) => tell(each)).join('; ')
      : `[${value.map((each) => tell(each)).join(', ')}]`;
  const told = operands.map((each) => tell(each, true));
  const joiner = JOINERS.get(operator) ?? (isInfix(operator) ? operator : undefined);
  if (joiner && told.length > 1) return isInner ? `(${told.join(` ${joiner} `)})` : told.join(` ${joiner} `);
  if (operator === 'not') return `not ${told.join(' ')}`;
  if (operator === 'var' && told.length === 1) return told[0];
  if (operator === 'get') return told.join('.');
  if ((operator === 'is' || operator === 'in' || operator === 'has') && told.length === 2)
    return `${told[0]} ${operator} ${told[1]}`;
  return told.length === 0 ? operator : `${operator}(${operands.map((each) => tell(each)).join(', ')})`;
}

function tellKeys(keys: Record<string, unknown>): string {
  const rank = (key: string): number =>
    key === 'effects' ? 2 : key === 'if' ? 1 : UNLABELLED.includes(key) ? UNLABELLED.indexOf(key) - 100 : 0;
  return Object.entries(keys)
    .filter(([key]) => key !== 'id')
    .toSorted(([a], [b]) => rank(a) - rank(b))
    .map(([key, value]) => {
      if (key === 'effects') return `→ ${Array.isArray(value) && value.length === 0 ? 'nothing' : tell(value)}`;
      const told = tell(value, isRecord(value));
      return UNLABELLED.includes(key) ? told : value === true ? key : `${key} ${told}`;
    })
    .join(' ');
}
