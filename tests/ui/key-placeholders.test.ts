import { afterEach, expect, it } from 'vitest';
import { DEFAULT_KEYS, rebindKey } from '../../src/ui/input/actions.ts';
import { lastUsed } from '../../src/ui/input/bindings.ts';
import { expandKeyPlaceholders } from '../../src/ui/input/key-placeholders.ts';
import { settings } from '../../src/ui/settings/store.ts';
import { play, start } from '../play.ts';

const shown = (text: string, game?): string =>
  expandKeyPlaceholders(text, game)
    .map((part) => (typeof part === 'string' ? part : `[${part.key}]`))
    .join('');

afterEach(() => {
  settings.change({ keys: DEFAULT_KEYS });
  lastUsed.pad = false;
});

it('names the bound key, or the button of a pad that was used last', () => {
  const text = '{use}, {jump}, {glass}, {map}, {forward}, {quickload}';
  expect(shown(text)).toBe('[F], [Space], [V], [Tab], [W], [F9]');
  settings.change({ keys: rebindKey(DEFAULT_KEYS, 'use', 0, 'KeyV') });
  expect(shown(text)).toBe('[V], [Space], [F], [Tab], [W], [F9]');
  lastUsed.pad = true;
  expect(shown(text)).toBe('[X], [A], [LT], [Back], [Stick ↑], [F9]');
});

it('names the digit of a tool that the player has or could have, and leaves other braces as typed', async () => {
  const give = ['WaterArrow', 'Sword'].map((type) => ({ do: 'give', type }));
  const game = await play({ entities: { start: start([0, 0, 0]) } }, give);
  expect(shown('{tool:Sword} {tool:WaterArrow} {tool:BroadheadArrow}', game)).toBe('[1] [2] [2]');
  const others = '{Use} {} {tool:Crate} {tool:Nothing} {constructor} { use } {use';
  expect(shown(others, game)).toBe(others);
  expect(shown('{{use}}', game)).toBe('{[F]}');
});
