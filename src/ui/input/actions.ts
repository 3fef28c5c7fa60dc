import { BUTTONS } from '../../game/core/command.ts';

/** All that a key can be bound to. Those after the buttons do not go through a `Command` as they are. */
export const ACTIONS = [
  ...BUTTONS,
  'nextTool',
  'previousTool',
  'glass',
  'rewind',
  'map',
  'notebook',
  'quicksave',
  'quickload',
  'overlay',
] as const;

export type Action = (typeof ACTIONS)[number];

/**
 * A key is a `KeyboardEvent.code`, which names its place and so suits any layout. Mouse buttons are `Mouse0` and so on,
 * and those of a standard pad `Pad0` and so on. An empty one is not bound.
 */
type Binding = readonly [first: string, second: string, pad: string];

export type Keymap = Readonly<Record<Action, Binding>>;

export const PAD_PLACE = 2;

export const STOCK_KEYS: Keymap = {
  forward: ['KeyW', '', ''],
  back: ['KeyS', '', ''],
  left: ['KeyA', '', ''],
  right: ['KeyD', '', ''],
  run: ['ShiftLeft', 'ShiftRight', 'Pad10'],
  creep: ['KeyX', '', ''],
  crouch: ['KeyC', '', 'Pad1'],
  jump: ['Space', '', 'Pad0'],
  leanLeft: ['KeyQ', '', 'Pad4'],
  leanRight: ['KeyE', '', 'Pad5'],
  use: ['KeyF', 'Mouse2', 'Pad2'],
  attack: ['Mouse0', '', 'Pad7'],
  nextTool: ['', '', 'Pad15'],
  previousTool: ['', '', 'Pad14'],
  glass: ['KeyV', '', 'Pad6'],
  rewind: ['KeyR', '', 'Pad3'],
  map: ['Tab', '', 'Pad8'],
  notebook: ['KeyN', '', 'Pad12'],
  quicksave: ['F5', 'KeyI', 'Pad13'],
  quickload: ['F9', 'KeyL', ''],
  overlay: ['Backquote', '', 'Pad11'],
};

/** The left stick presses these. They cannot be bound, and never toggle. */
export const STICK_KEYS: Readonly<Partial<Record<Action, string>>> = {
  forward: 'StickUp',
  back: 'StickDown',
  left: 'StickLeft',
  right: 'StickRight',
  creep: 'StickSoft',
};

/** The top row, in the order of the tools. */
export const TOOL_KEYS = [...[1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((digit) => `Digit${digit}`), 'Minus', 'Equal'];
export const PAUSE_KEY = 'Escape';
export const EDITOR_KEY = 'F2';
/** The pad's buttons that mean the same in every menu. `pause` does in play too. */
export const PAD = {
  choose: 'Pad0',
  back: 'Pad1',
  pause: 'Pad9',
  up: 'Pad12',
  down: 'Pad13',
  left: 'Pad14',
  right: 'Pad15',
} as const;

/** Ctrl, Alt and Meta stay free: a page cannot stop Ctrl+W from closing it. */
export function isBindable(code: string, place: number): boolean {
  if (code.startsWith('Pad') !== (place === PAD_PLACE)) return false;
  const isTaken =
    [PAUSE_KEY, EDITOR_KEY, PAD.pause, ...TOOL_KEYS].includes(code) || /^(Control|Alt|Meta|Stick)/.test(code);
  return !isTaken && /^\w{1,24}$/.test(code);
}

/** A key does one thing, so whatever had this one gets the key that it replaces. */
export function rebound(keys: Keymap, action: Action, place: number, code: string): Keymap {
  const old = keys[action][place];
  const keyAt = (each: Action, at: number): string =>
    each === action && at === place ? code : code !== '' && keys[each][at] === code ? old : keys[each][at];
  const changed = { ...keys };
  for (const each of ACTIONS) changed[each] = [keyAt(each, 0), keyAt(each, 1), keyAt(each, PAD_PLACE)];
  return changed;
}
