import type { HTMLAttributes } from 'preact';
import { clamp } from '../../space/math/scalar.ts';

/** A level's expression may give anything, even 0 / 0. */
export const shareOf = (value: number, max = 1): number => clamp(value / max || 0, 0, 1);

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** What tells a screen reader of a value from 0 to `max`. */
export function meter(label: string, value: number, max: number, words?: string): HTMLAttributes<HTMLDivElement> {
  return {
    role: 'meter',
    'aria-label': label,
    'aria-valuemin': 0,
    'aria-valuemax': max,
    'aria-valuenow': value,
    'aria-valuetext': words,
  };
}
