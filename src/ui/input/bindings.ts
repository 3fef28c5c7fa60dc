import { BUTTONS, type Button } from '../../game/command.ts';
import { settings } from '../settings/store.ts';
import { ACTIONS, PAD_PLACE, STICK_KEYS, TOOL_KEYS, type Action } from './actions.ts';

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

/** One press holds it down, and the next lets it go. */
export function isToggled(action: Action): boolean {
  const { run, creep, crouch, lean, glass, map } = settings.now;
  const grips: Partial<Record<Action, string>> = { run, creep, crouch, leanLeft: lean, leanRight: lean, glass, map };
  return grips[action] === 'toggle';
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
  Minus: '−',
  Equal: '=',
  Escape: 'Esc',
  Backquote: 'Backquote `',
};

export function keyName(code: string): string {
  const spaced = code.replace(/^(Key|Digit)/, '').replace(/([a-z])([A-Z\d])/g, '$1 $2');
  return Object.hasOwn(NAMES, code) ? NAMES[code] : spaced;
}

/** The name of an action's first key; or of its button, if the pad was used last and has one. */
export function keyFor(action: Action): string {
  const binding = settings.now.keys[action];
  const code = (lastUsed.pad && (binding[PAD_PLACE] || STICK_KEYS[action])) || binding[0] || binding[1];
  if (code) return keyName(code);
  return action === 'nextTool' || action === 'previousTool' ? 'Wheel' : 'no key';
}

/** What takes the tool at this place in the list. The pad has no digits, so it goes through them in turn. */
export function keyForTool(slot: number): string {
  return lastUsed.pad || slot >= TOOL_KEYS.length ? keyFor('nextTool') : keyName(TOOL_KEYS[slot]);
}
