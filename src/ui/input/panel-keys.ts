import { actionOf, keyName } from './bindings.ts';

/** The keys that operate the map, a letter and the overlay's lists while the game runs. */
export const PANEL_KEYS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'PageUp', 'PageDown', 'Enter'];

const FIRST_CHOICES: Readonly<Record<string, string | undefined>> = {
  ArrowUp: 'KeyW',
  ArrowDown: 'KeyS',
  ArrowLeft: 'KeyA',
  ArrowRight: 'KeyD',
};

/** Substitute keys, in order of preference. None is a shortcut of the overlay. */
const SPARE_KEYS = [
  ...'UJBOZ'.split('').map((letter) => `Key${letter}`),
  ...'Semicolon Quote Backslash Tab F3 F4 F6 F7 F8 F10'.split(' '),
  ...'ILNVRFXCQEWSAD'.split('').map((letter) => `Key${letter}`),
  ...'0123456789'.split('').map((digit) => `Numpad${digit}`),
];

/**
 * Assigns a panel's keys. If the player has bound one of its default keys to an action, the panel gets a spare key in
 * its place.
 */
export class PanelKeys {
  constructor(private readonly defaults: readonly string[]) {}

  /** Returns the default key that a pressed key stands for, if any. */
  meaningOf(pressed: string): string | undefined {
    return this.defaults[this.assigned().indexOf(pressed)];
  }

  /** Returns the name of the key that is assigned in place of a default key. */
  nameOf(code: string): string {
    return keyName(this.assigned()[this.defaults.indexOf(code)] ?? code);
  }

  private assigned(): (string | undefined)[] {
    const assigned: (string | undefined)[] = [];
    const isFree = (code: string | undefined): boolean => !!code && !actionOf(code) && !assigned.includes(code);
    for (const code of this.defaults)
      assigned.push(isFree(code) ? code : [FIRST_CHOICES[code], ...SPARE_KEYS].find(isFree));
    return assigned;
  }
}

export const panelKeys = new PanelKeys(PANEL_KEYS);
