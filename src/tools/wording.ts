import { NOBODY, type Entity, type Field, type ReadonlyWorld, type Value } from '../ecs/index.ts';
import { nameOf, nameOfKey } from '../rules/names.ts';
import { TICK, TICKS_PER_SECOND } from '../space/math/time.ts';

const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

/** Short enough for a label: three figures, or all of a whole part. */
export function figure(number: number): string {
  if (!Number.isFinite(number)) return String(number);
  return String(Math.abs(number) >= 100 ? Math.round(number) : Number(Number(number.toFixed(3)).toPrecision(3)) + 0);
}

/** @param exact With every digit of a number. */
export function valueText({ unit = '', refersTo }: Field, value: Value, exact = false): string {
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return `“${refersTo ? nameOfKey(value) : value}”`;
  return `${exact ? value : figure(value)}${unit === '' || unit === '°' ? '' : '\u00a0'}${unit}`;
}

/** Its spaces do not break, so a list of these wraps between fields. */
export function fieldText(field: Field, value: Value): string {
  return `${field.name}\u00a0${valueText(field, value)}`;
}

/** Who in an entity's look-up order something came from. */
export function originName(world: ReadonlyWorld, entity: Entity, holder: Entity): string {
  return holder === NOBODY ? 'default' : holder === entity ? 'own' : nameOf(world, holder);
}

/** Minutes and seconds, finely enough to tell one tick from the next. */
export function clockText(tick: number): string {
  return `${Math.floor(tick / TICKS_PER_MINUTE)}:${((tick % TICKS_PER_MINUTE) * TICK).toFixed(2).padStart(5, '0')}`;
}

export function clipped(text: string, mostLetters: number): string {
  return text.length > mostLetters ? `${text.slice(0, mostLetters - 1)}…` : text;
}

/** Those of the parts that there are, on one line. */
export function dotted(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
