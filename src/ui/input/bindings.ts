import { BUTTONS, type Button } from '../../game/core/command.ts';
import { settings } from '../settings/store.ts';
import { ACTIONS, PAD_PLACE, STICK_KEYS, TOOL_KEYS, type Action } from './actions.ts';
import { keyboardLayout } from './keyboard-layout.ts';

/** What the player touched last. Hints name its keys. */
export const lastUsed = { pad: false };

export function actionOf(code: string): Action | undefined {
  if (code === '') return undefined;
  return ACTIONS.find((action) => settings.now.keys[action].includes(code) || STICK_KEYS[action] === code);
}

export function buttonOf(code: string): Button | undefined {
  const action = actionOf(code);
  return BUTTONS.find((button) => button === action);
}

/** Undefined for an action that has no such setting. */
function modeOf(action: Action): 'hold' | 'toggle' | undefined {
  const { run, creep, crouch, lean, glass, map } = settings.now;
  const modes: Partial<Record<Action, typeof run>> = {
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

/** One press holds it down, and the next lets it go. */
export function isToggled(action: Action): boolean {
  return modeOf(action) === 'toggle';
}

/** What a hint tells the player to do with an action's key. Undefined if the settings cannot change that. */
export function verbFor(action: Action): 'hold' | 'press' | undefined {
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

/** These would be mere specks on a key cap. */
const CHARACTER_NAMES: Readonly<Record<string, string | undefined>> = { '-': '−', '`': 'Backquote `', '´': 'Accent ´' };

export function keyName(code: string): string {
  const character = keyboardLayout.characterOf(code);
  // The capital of ß is two letters, and that of µ is Greek.
  if (character) return CHARACTER_NAMES[character] ?? ('ßµ'.includes(character) ? character : character.toUpperCase());
  const spaced = code.replace(/^(Key|Digit)/, '').replace(/([a-z])([A-Z\d])/g, '$1 $2');
  return Object.hasOwn(NAMES, code) ? NAMES[code] : spaced;
}

function codeFor(action: Action): string {
  const binding = settings.now.keys[action];
  return (lastUsed.pad && (binding[PAD_PLACE] || STICK_KEYS[action])) || binding[0] || binding[1];
}

/** The name of an action's first key; or of its button, if the pad was used last and has one. */
export function keyFor(action: Action): string {
  const code = codeFor(action);
  if (code) return keyName(code);
  return action === 'nextTool' || action === 'previousTool' ? 'Wheel' : 'no key';
}

/** What takes the tool at this place in the list. The pad has no digits, so it goes through them in turn. */
export function keyForTool(slot: number): string {
  return lastUsed.pad || slot >= TOOL_KEYS.length ? keyFor('nextTool') : keyName(TOOL_KEYS[slot]);
}
