import { afterEach, expect, it } from 'vitest';
import { keyName } from '../../src/ui/input/bindings.ts';
import { keyboardLayout } from '../../src/ui/input/keyboard-layout.ts';
import { DEFAULT_SETTINGS, settingsSchema } from '../../src/ui/settings/schema.ts';
import { settings } from '../../src/ui/settings/store.ts';

afterEach(() => {
  settings.change(DEFAULT_SETTINGS);
  keyboardLayout.report([]);
  keyboardLayout.language = '';
});

const names = (): string => 'KeyW KeyA KeyQ KeyY KeyM Minus Digit1'.split(' ').map(keyName).join(' ');
const [QWERTY, AZERTY, QWERTZ] = ['W A Q Y M − 1', 'Z Q A Y , ) 1', 'W A Q Z M ß 1'];
const type = (code: string, key: string, modifiers = {}): boolean => keyboardLayout.learn({ code, key, ...modifiers });

it('names keys as the Keyboard Map API reports them', () => {
  keyboardLayout.report(Object.entries({ KeyW: 'é', KeyA: 'a', KeyQ: 'b', KeyY: '^', KeyM: 'q', Digit1: '"' }));
  expect(names()).toBe('É A B ^ Q − 1');
});

it.each([
  ['en-GB', QWERTY],
  ['fr', AZERTY],
  ['fr-CA', QWERTY],
  ['nl-BE', AZERTY],
  ['de-AT', QWERTZ],
  ['fr-CH', QWERTZ],
])('guesses from the language %s without it', (language, expected) => {
  keyboardLayout.language = language;
  expect(names()).toBe(expected);
});

it('knows the whole layout from one key, and follows a switch', () => {
  expect([type('KeyW', 'Z', { shiftKey: true }), names()]).toEqual([true, AZERTY]);
  expect([type('KeyA', 'q'), names()]).toEqual([false, AZERTY]);
  expect([type('KeyZ', 'y'), names()]).toEqual([true, QWERTZ]);
  expect([type('KeyY', 'y'), names()]).toEqual([true, QWERTY]);
});

it('corrects a wrong guess, in a form that is stored', () => {
  keyboardLayout.language = 'fr-FR';
  type('KeyW', 'w');
  expect([keyName('KeyA'), keyName('KeyY')]).toEqual(['A', 'Y']);
  expect(settingsSchema.shape.typedKeys.parse(settings.current.typedKeys)).toEqual({ KeyW: 'w' });
});

it('learns nothing from modifiers, dead keys, digits or another script', () => {
  type('Minus', '_', { shiftKey: true });
  type('KeyQ', '@', { altKey: true });
  type('KeyM', 'Dead');
  type('Digit1', '&');
  type('KeyW', 'ц');
  keyboardLayout.report([['KeyA', 'ф']]);
  expect(names()).toBe(QWERTY);
});
