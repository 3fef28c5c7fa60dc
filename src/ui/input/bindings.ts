import { BUTTONS, type Button } from '../../game/core/command.ts';
import { settings } from '../settings/store.ts';
import { INPUT_ACTIONS, PAD_COLUMN, STICK_KEYS, TOOL_KEYS, type InputAction } from './actions.ts';
import { keyboardLayout } from './keyboard-layout.ts';

/** Whether the player last used the gamepad. Hints name the keys of the device that was used last. */
export const lastUsed = { pad: false };

export function actionOf(code: string): InputAction | undefined {
  if (code === '') return undefined;
  return INPUT_ACTIONS.find((action) => settings.current.keys[action].includes(code) || STICK_KEYS[action] === code);
}

export function buttonOf(code: string): Button | undefined {
  const action = actionOf(code);
  return BUTTONS.find((button) => button === action);
}

/** Returns an action's hold-or-toggle setting, or undefined if it has none. */
function modeOf(action: InputAction): 'hold' | 'toggle' | undefined {
  const { run, creep, crouch, lean, glass, map } = settings.current;
  const modes: Partial<Record<InputAction, typeof run>> = {
    run,
    creep,
    crouch,
    leanLeft: lean,
    leanRight: lean,
    glass,
    map,
  };
  return modes[action];
}

/** Whether the action is set to toggle: one press turns it on, and the next turns it off. */
export function isToggled(action: InputAction): boolean {
  return modeOf(action) === 'toggle';
}

/**
 * Returns the verb that a hint should use for an action's key. Undefined if the action has no hold-or-toggle setting.
 */
export function verbFor(action: InputAction): 'hold' | 'press' | undefined {
  if (!modeOf(action)) return undefined;
  return isToggled(action) && !codeFor(action).startsWith('Stick') ? 'press' : 'hold';
}

const PAD_NAMES = 'A,B,X,Y,LB,RB,LT,RT,Back,Start,L3,R3,D-pad ↑,D-pad ↓,D-pad ←,D-pad →'.split(',');

const NAMES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(PAD_NAMES.map((name, button) => [`Pad${button}`, name])),
  StickUp: 'Stick ↑',
  StickDown: 'Stick ↓',
  StickLeft: 'Stick ←',
  StickRight: 'Stick →',
  StickSoft: 'Stick, gently',
  Mouse0: 'Left button',
  Mouse1: 'Middle button',
  Mouse2: 'Right button',
  ShiftLeft: 'Shift',
  ShiftRight: 'Right Shift',
  Mouse3: 'Back button',
  Mouse4: 'Forward button',
  Escape: 'Esc',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
};

/** Names for characters that are too small to read on a key cap. */
const CHARACTER_NAMES: Readonly<Record<string, string | undefined>> = { '-': '−', '`': 'Backquote `', '´': 'Accent ´' };

export function keyName(code: string): string {
  const character = keyboardLayout.characterOf(code);
  // These two stay in lower case, because the capital of ß is two letters and that of µ is Greek.
  if (character) return CHARACTER_NAMES[character] ?? ('ßµ'.includes(character) ? character : character.toUpperCase());
  const spaced = code.replace(/^(Key|Digit)/, '').replace(/([a-z])([A-Z\d])/g, '$1 $2');
  return Object.hasOwn(NAMES, code) ? NAMES[code] : spaced;
}

function codeFor(action: InputAction): string {
  const binding = settings.current.keys[action];
  return (lastUsed.pad && (binding[PAD_COLUMN] || STICK_KEYS[action])) || binding[0] || binding[1];
}

/** Returns the name of an action's first key, or of its gamepad button if the gamepad was used last and has one. */
export function keyFor(action: InputAction): string {
  const code = codeFor(action);
  if (code) return keyName(code);
  return action === 'nextTool' || action === 'previousTool' ? 'Wheel' : 'no key';
}

/**
 * Returns the name of the key that selects the tool at this index. A gamepad has no digits, so it gets the next-tool
 * button.
 */
export function keyForTool(slot: number): string {
  return lastUsed.pad || slot >= TOOL_KEYS.length ? keyFor('nextTool') : keyName(TOOL_KEYS[slot]);
}
