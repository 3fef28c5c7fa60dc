import type { HTMLAttributes } from 'preact';
import { clamp } from '../../space/math/scalar.ts';

/** Returns `value / max`, clamped from 0 to 1. NaN becomes 0, because a level's expression may give anything. */
export const gaugeFraction = (value: number, max = 1): number => clamp(value / max || 0, 0, 1);

export const cssPercent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Returns the ARIA attributes of a meter from 0 to `max`. */
export function meterAttributes(
  label: string,
  value: number,
  max: number,
  words?: string,
): HTMLAttributes<HTMLDivElement> {
  return {
    role: 'meter',
    'aria-label': label,
    'aria-valuemin': 0,
    'aria-valuemax': max,
    'aria-valuenow': value,
    'aria-valuetext': words,
  };
}
