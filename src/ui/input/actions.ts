import { BUTTONS } from '../../game/core/command.ts';

/** Every action that a key can be bound to. Only the `BUTTONS` go directly into a `Command`. */
export const INPUT_ACTIONS = [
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

export type InputAction = (typeof INPUT_ACTIONS)[number];

/**
 * The inputs bound to one action. A key is a `KeyboardEvent.code`, which names a physical position and so suits any
 * layout. Mouse buttons are `Mouse0` and so on, and buttons of a standard gamepad are `Pad0` and so on. An empty string
 * is unbound.
 */
type Binding = readonly [first: string, second: string, pad: string];

export type Keymap = Readonly<Record<InputAction, Binding>>;

export const PAD_COLUMN = 2;

export const DEFAULT_KEYS: Keymap = {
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

/** The virtual keys that the left stick presses. They cannot be rebound, and never toggle. */
export const STICK_KEYS: Readonly<Partial<Record<InputAction, string>>> = {
  forward: 'StickUp',
  back: 'StickDown',
  left: 'StickLeft',
  right: 'StickRight',
  creep: 'StickSoft',
};

/** The keys of the top row, which select tools in order. */
export const TOOL_KEYS = [...[1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((digit) => `Digit${digit}`), 'Minus', 'Equal'];
export const PAUSE_KEY = 'Escape';
export const EDITOR_KEY = 'F2';
/** The gamepad buttons that have a fixed meaning in menus. `pause` is fixed in play too. */
export const PAD = {
  choose: 'Pad0',
  back: 'Pad1',
  pause: 'Pad9',
  up: 'Pad12',
  down: 'Pad13',
  left: 'Pad14',
  right: 'Pad15',
} as const;

/**
 * Whether a key may go in a column of a binding. Ctrl, Alt and Meta may not, because a page cannot stop Ctrl+W from
 * closing it.
 */
export function isBindable(code: string, column: number): boolean {
  if (code.startsWith('Pad') !== (column === PAD_COLUMN)) return false;
  const isTaken =
    [PAUSE_KEY, EDITOR_KEY, PAD.pause, ...TOOL_KEYS].includes(code) || /^(Control|Alt|Meta|Stick)/.test(code);
  return !isTaken && /^\w{1,24}$/.test(code);
}

/**
 * Returns the keymap with one binding changed. A key has one action, so an action that loses this key gets the replaced
 * key.
 */
export function rebindKey(keys: Keymap, action: InputAction, column: number, code: string): Keymap {
  const old = keys[action][column];
  const keyAt = (each: InputAction, at: number): string =>
    each === action && at === column ? code : code !== '' && keys[each][at] === code ? old : keys[each][at];
  const changed = { ...keys };
  for (const each of INPUT_ACTIONS) changed[each] = [keyAt(each, 0), keyAt(each, 1), keyAt(each, PAD_COLUMN)];
  return changed;
}
