import { actionOf, keyName } from './bindings.ts';

/** The keys that work the map, a letter and the overlay's lists while the game runs. */
export const PANEL_KEYS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'PageUp', 'PageDown', 'Enter'];

const FIRST_CHOICES: Readonly<Record<string, string | undefined>> = {
  ArrowUp: 'KeyW',
  ArrowDown: 'KeyS',
  ArrowLeft: 'KeyA',
  ArrowRight: 'KeyD',
};

/** None of these is a shortcut of the overlay. */
const SPARE_KEYS = [
  ...'UJBOZ'.split('').map((letter) => `Key${letter}`),
  ...'Semicolon Quote Backslash Tab F3 F4 F6 F7 F8 F10'.split(' '),
  ...'ILNVRFXCQEWSAD'.split('').map((letter) => `Key${letter}`),
  ...'0123456789'.split('').map((digit) => `Numpad${digit}`),
];

/** A panel's own keys. One that the player has bound to an action stays that action's, and a spare key stands in. */
export class PanelKeys {
  constructor(private readonly defaults: readonly string[]) {}

  /** The default key that this one stands for, if any. */
  meaningOf(pressed: string): string | undefined {
    return this.defaults[this.assigned().indexOf(pressed)];
  }

  /** The name of the key that does the job of this default one. */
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
