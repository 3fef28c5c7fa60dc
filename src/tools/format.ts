import { NOBODY, type Entity, type Field, type ReadonlyWorld, type Value } from '../ecs/index.ts';
import { nameOf, nameOfKey } from '../rules/names.ts';
import { TICK, TICKS_PER_SECOND } from '../space/math/time.ts';

const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

/** Formats a number for a label: three significant figures, or the whole integer part if that is longer. */
export function formatShortNumber(number: number): string {
  if (!Number.isFinite(number)) return String(number);
  return String(Math.abs(number) >= 100 ? Math.round(number) : Number(Number(number.toFixed(3)).toPrecision(3)) + 0);
}

/**
 * Formats a field's value with its unit.
 * @param exact Prints every digit of a number.
 */
export function valueText({ unit = '', refersTo }: Field, value: Value, exact = false): string {
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return `“${refersTo ? nameOfKey(value) : value}”`;
  return `${exact ? value : formatShortNumber(value)}${unit === '' || unit === '°' ? '' : '\u00a0'}${unit}`;
}

/** Formats a field's name and value with non-breaking spaces, so that a list of them wraps between fields. */
export function fieldText(field: Field, value: Value): string {
  return `${field.name}\u00a0${valueText(field, value)}`;
}

/** Names the holder that an entity gets a value or a rule from: `own`, `default` or a type. */
export function originName(world: ReadonlyWorld, entity: Entity, holder: Entity): string {
  return holder === NOBODY ? 'default' : holder === entity ? 'own' : nameOf(world, holder);
}

/** Formats a tick as minutes and seconds, precisely enough to tell consecutive ticks apart. */
export function clockText(tick: number): string {
  return `${Math.floor(tick / TICKS_PER_MINUTE)}:${((tick % TICKS_PER_MINUTE) * TICK).toFixed(2).padStart(5, '0')}`;
}

export function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
}

/** Joins the non-empty parts with middle dots. */
export function joinWithDots(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
