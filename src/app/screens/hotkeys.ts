import type { InputAction } from '../../ui/input/actions.ts';
import { actionOf } from '../../ui/input/bindings.ts';

/** Actions that work both in play and in menus. Each entry returns its handler, or false if it has none right now. */
export type Hotkeys = Readonly<Partial<Record<InputAction, () => (() => unknown) | false>>>;

/** Runs a key's handler, and returns whether it had one. A key with no handler is left to the browser. */
export function pressHotkey(hotkeys: Hotkeys, code: string, repeat: boolean): boolean {
  const action = actionOf(code);
  const handler = action && hotkeys[action]?.();
  if (handler && !repeat) handler();
  return !!handler;
}
