import type { Action } from '../../ui/input/actions.ts';
import { actionOf } from '../../ui/input/bindings.ts';

/** What an action does whether or not the game has the keyboard: nothing just now, if it gives no deed. */
export type Hotkeys = Readonly<Partial<Record<Action, () => (() => unknown) | false>>>;

/** True if the key was taken. One that has no deed just now is left to the browser. */
export function pressHotkey(hotkeys: Hotkeys, code: string, repeat: boolean): boolean {
  const action = actionOf(code);
  const deed = action && hotkeys[action]?.();
  if (deed && !repeat) deed();
  return !!deed;
}
