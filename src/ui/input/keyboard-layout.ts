import { settings } from '../settings/store.ts';

/** The character that each key types, by `KeyboardEvent.code`. */
type Characters = Readonly<Record<string, string | undefined>>;

const letters = (row: string): string[] => row.split('').map((letter) => `Key${letter}`);

/** The keys whose names depend on the layout. Digits are left out, because even AZERTY prints them on the same keys. */
const CODES = [
  ['Backquote', 'Minus', 'Equal'],
  [...letters('QWERTYUIOP'), 'BracketLeft', 'BracketRight', 'Backslash'],
  [...letters('ASDFGHJKL'), 'Semicolon', 'Quote'],
  ['IntlBackslash', ...letters('ZXCVBNM'), 'Comma', 'Period', 'Slash'],
].flat();

const layoutOf = (typed: string): Characters => Object.fromEntries(CODES.map((code, index) => [code, typed[index]]));

const QWERTY = layoutOf("`-=qwertyuiop[]\\asdfghjkl;'\\zxcvbnm,./");
const AZERTY = layoutOf('²)=azertyuiop^$*qsdfghjklmù<wxcvbn,;:!');
const QWERTZ = layoutOf('^ß´qwertzuiopü+#asdfghjklöä<yxcvbnm,.-');
const DVORAK = layoutOf("`[]',.pyfgcrl/=\\aoeuidhtns-\\;qjkxbmwvz");
const COLEMAK = layoutOf("`-=qwfpgjluy;[]\\arstdhneio'\\zxcvbkm,./");
const LAYOUTS = [QWERTY, AZERTY, QWERTZ, DVORAK, COLEMAK];

function usualLayout(language: string): Characters {
  if (/^(de|cs|sk|hu|sl|hr|fr-CH|fr-LU|it-CH)\b/i.test(language)) return QWERTZ;
  return /^(fr(?!-CA)|nl-BE)\b/i.test(language) ? AZERTY : QWERTY;
}

/** Keyboards for other scripts also print Latin letters, so only Latin characters and symbols are used to name keys. */
const isLatin = (character: string): boolean => /^[\p{Script=Latin}\p{P}\p{S}\p{No}]$/u.test(character);

type KeyPress = Pick<KeyboardEvent, 'code' | 'key' | 'shiftKey' | 'altKey' | 'ctrlKey' | 'metaKey'>;

/**
 * What is printed on the player's keys. Only Chromium has the Keyboard Map API. Elsewhere the layout is guessed from the
 * language, and corrected by each key that types something else.
 */
export class KeyboardLayout {
  language = '';
  private reported: Characters = {};

  /** Takes the result of `navigator.keyboard.getLayoutMap()`. */
  report(map: Iterable<readonly [code: string, character: string]>): void {
    this.reported = Object.fromEntries([...map].filter(([, character]) => isLatin(character)));
  }

  /** Returns the character on a key, or undefined if the key has the same name on every layout. */
  characterOf(code: string): string | undefined {
    if (!CODES.includes(code)) return undefined;
    return this.reported[code] ?? settings.current.typedKeys[code] ?? this.bestGuess()[code];
  }

  /** Corrects the layout from a key press. Returns whether any key's name has changed. */
  learn({ code, key, shiftKey, altKey, ctrlKey, metaKey }: KeyPress): boolean {
    const typed = key.toLowerCase();
    // Shift is allowed with a letter, because players hold it to run and it changes only the letter's case.
    const isModified = altKey || ctrlKey || metaKey || (shiftKey && !/^[a-z]$/.test(typed));
    if (isModified || !isLatin(typed) || (this.characterOf(code) ?? typed) === typed) return false;
    // The player may have switched layouts, so drop the learnt keys that belong to a different one.
    const fitting = LAYOUTS.filter((layout) => layout[code] === typed);
    const isStale = ([other, character]: [string, string]): boolean =>
      fitting.length > 0 &&
      LAYOUTS.some((layout) => layout[other] === character) &&
      !fitting.some((layout) => layout[other] === character);
    const kept = Object.entries(settings.current.typedKeys).filter((entry) => !isStale(entry));
    this.reported = {};
    settings.change({ typedKeys: { ...Object.fromEntries(kept), [code]: typed } });
    return true;
  }

  private bestGuess(): Characters {
    const typed = Object.entries(settings.current.typedKeys);
    const matches = (layout: Characters): number => typed.filter(([code, key]) => layout[code] === key).length;
    return LAYOUTS.reduce((best, each) => (matches(each) > matches(best) ? each : best), usualLayout(this.language));
  }
}

export const keyboardLayout = new KeyboardLayout();
