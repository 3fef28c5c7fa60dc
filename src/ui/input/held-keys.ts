import type { Action } from './actions.ts';
import { actionOf } from './bindings.ts';

/** The keys, mouse buttons and pad buttons that are physically down, in play or not. `Devices` keeps it. */
export const heldKeys = new Set<string>();

export function heldKeysOf(action: Action): string[] {
  return [...heldKeys].filter((code) => actionOf(code) === action);
}
