import type { Field, Value } from '../../ecs/index.ts';
import { nameOfKey } from '../../rules/names.ts';

/** Short enough for a label: three figures, or all of a whole part. */
export function figure(number: number): string {
  if (!Number.isFinite(number)) return String(number);
  return String(Math.abs(number) >= 100 ? Math.round(number) : Number(Number(number.toFixed(3)).toPrecision(3)) + 0);
}

/** Its spaces do not break, so a list of these wraps between fields. */
export function fieldText({ name, unit = '', refersTo }: Field, value: Value): string {
  const words =
    typeof value === 'number'
      ? [figure(value) + (unit === '°' ? unit : ''), unit === '°' ? '' : unit]
      : [typeof value === 'string' ? `“${refersTo ? nameOfKey(value) : value}”` : String(value)];
  return [name, ...words].filter(Boolean).join('\u00a0');
}
