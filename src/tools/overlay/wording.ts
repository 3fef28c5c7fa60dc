import type { Field, Value } from '../../ecs/index.ts';

/** Short enough for a label: three figures, or all of a whole part. */
export function figure(number: number): string {
  if (!Number.isFinite(number)) return String(number);
  return String(Math.abs(number) >= 100 ? Math.round(number) : Number(Number(number.toFixed(3)).toPrecision(3)) + 0);
}

export function valueText(value: Value, { unit = '' }: Field): string {
  if (typeof value !== 'number') return typeof value === 'string' ? `“${value}”` : String(value);
  return unit === '' || unit === '°' ? figure(value) + unit : `${figure(value)} ${unit}`;
}
