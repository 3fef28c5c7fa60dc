import type { Button } from '../../game/command.ts';

/**
 * By `KeyboardEvent.code`, which names a key's place and so suits any layout. Mouse buttons are `Mouse0` and so on.
 * Ctrl and Alt stay free: a page cannot stop Ctrl+W from closing it.
 */
export const BINDINGS: ReadonlyMap<string, Button> = new Map([
  ['KeyW', 'forward'],
  ['KeyS', 'back'],
  ['KeyA', 'left'],
  ['KeyD', 'right'],
  ['ShiftLeft', 'run'],
  ['ShiftRight', 'run'],
  ['KeyX', 'creep'],
  ['KeyC', 'crouch'],
  ['Space', 'jump'],
  ['KeyQ', 'leanLeft'],
  ['KeyE', 'leanRight'],
  ['KeyF', 'use'],
  ['Mouse2', 'use'],
  ['Mouse0', 'attack'],
]);

/** What the player does to time. Neither goes through a `Command`. */
export type Power = 'glass' | 'rewind';

export const POWER_KEYS: Readonly<Record<Power, string>> = { glass: 'KeyV', rewind: 'KeyR' };

/** One press holds these down, and the next lets them go. */
export const TOGGLES: ReadonlySet<Button> = new Set(['crouch']);

/** The top row, in the order of the tools. */
export const TOOL_KEYS = [...[1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((digit) => `Digit${digit}`), 'Minus', 'Equal'];
export const PAUSE_KEY = 'Escape';
export const OBJECTIVES_KEY = 'Tab';
export const NOTEBOOK_KEY = 'KeyN';
export const QUICKSAVE_KEY = 'F5';
export const QUICKLOAD_KEY = 'F9';
export const OVERLAY_KEY = 'Backquote';

const NAMES: Readonly<Record<string, string>> = {
  Mouse0: 'Left button',
  Mouse2: 'Right button',
  ShiftLeft: 'Shift',
  Minus: '−',
  Equal: '=',
  Escape: 'Esc',
  Backquote: 'Backquote `',
};

export function keyName(code: string): string {
  return NAMES[code] ?? code.replace(/^(Key|Digit)/, '');
}

/** The name of the first key that is bound to a button. */
export function keyFor(button: Button): string {
  return keyName([...BINDINGS].find(([, bound]) => bound === button)?.[0] ?? '');
}
