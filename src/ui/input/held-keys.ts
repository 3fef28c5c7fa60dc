import type { InputAction } from './actions.ts';
import { actionOf } from './bindings.ts';

/**
 * The keys, mouse buttons and gamepad buttons that are physically down, in play or not. `InputRouter` and `PadDriver`
 * update it.
 */
export const heldKeys = new Set<string>();

export function heldKeysOf(action: InputAction): string[] {
  return [...heldKeys].filter((code) => actionOf(code) === action);
}
