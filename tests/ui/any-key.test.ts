import { afterEach, describe, expect, it } from 'vitest';
import { SHORTCUTS, overlayKeys } from '../../src/tools/debugger/keys.ts';
import { DEFAULT_KEYS, INPUT_ACTIONS, rebindKey, type InputAction } from '../../src/ui/input/actions.ts';
import { actionOf, lastUsed } from '../../src/ui/input/bindings.ts';
import { expandKeyPlaceholders } from '../../src/ui/input/key-placeholders.ts';
import { PANEL_KEYS, panelKeys } from '../../src/ui/input/panel-keys.ts';
import { DEFAULT_SETTINGS } from '../../src/ui/settings/schema.ts';
import { settings } from '../../src/ui/settings/store.ts';
import { start, use } from '../play.ts';
import { tap } from './keys.ts';
import { watch } from './watch.ts';

afterEach(() => {
  settings.change(DEFAULT_SETTINGS);
  lastUsed.pad = false;
});

function bind(place: number, codes: Partial<Record<InputAction, string>>): void {
  for (const [action, code] of Object.entries(codes))
    settings.change({ keys: rebindKey(settings.current.keys, action as InputAction, place, code) });
}

const note = { is: 'Letter', at: [0, 1.2, -1], props: { Writing: { text: 'Dear Dob' }, Physics: null } };
const ARROWS = { forward: 'ArrowUp', back: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };
const OVERLAY_KEYS = [...new Set([...PANEL_KEYS, ...SHORTCUTS.map(({ code }) => code)])];

describe("a panel's keys", () => {
  it('are their defaults under the stock bindings', () => {
    expect(OVERLAY_KEYS.map((code) => overlayKeys.meaningOf(code))).toEqual(OVERLAY_KEYS);
  });

  it('change places with WASD for a player who walks on the arrows', () => {
    bind(0, ARROWS);
    expect(Object.values(ARROWS).map((code) => panelKeys.nameOf(code))).toEqual(['W', 'S', 'A', 'D']);
    expect(['ArrowUp', 'KeyW', 'PageUp'].map((code) => panelKeys.meaningOf(code))).toEqual([
      undefined,
      'ArrowUp',
      'PageUp',
    ]);
  });

  it('each keep a key of their own when every action takes one of them', () => {
    bind(1, Object.fromEntries(INPUT_ACTIONS.map((action, index) => [action, OVERLAY_KEYS[index]])));
    expect(OVERLAY_KEYS.filter((code) => actionOf(code) && overlayKeys.meaningOf(code))).toEqual([]);
    const names = OVERLAY_KEYS.map((code) => overlayKeys.nameOf(code));
    expect(new Set(names).size).toBe(OVERLAY_KEYS.length);
    expect(PANEL_KEYS.map((code) => panelKeys.nameOf(code))).toEqual(names.slice(0, PANEL_KEYS.length));
  });
});

describe('in a question', () => {
  async function asked() {
    const watched = await watch({ vars: { said: 0 }, entities: { me: start([0, 0, 0]) } });
    const options = [1, 2].map((to) => ({ text: `${to}`, effects: [{ do: 'set', var: 'said', to }] }));
    watched.run(2, { do: 'ask', text: 'Well?', options });
    return watched;
  }

  it.each(['Enter', 'ArrowLeft', 'Numpad1', 'Pad13'])('a rewind on %s still rewinds', async (code) => {
    bind(code.startsWith('Pad') ? 2 : 0, { rewind: code });
    const { controls } = await asked();
    controls.press(code);
    expect([controls.holds('rewind'), controls.question?.marked, controls.isAwaitingAnswer]).toEqual([
      true,
      undefined,
      true,
    ]);
  });

  it('`use` on an arrow answers', async () => {
    bind(0, { use: 'ArrowRight' });
    const { controls, run, game } = await asked();
    tap(controls, 'ArrowDown', 'ArrowRight');
    run(2);
    expect(game.evaluate(['var', 'said'])).toBe(1);
  });
});

it('closes a toggled map, then a letter, then a toggled glass, and then has nothing to close', async () => {
  settings.change({ map: 'toggle', glass: 'toggle' });
  const { controls, run } = await watch({ entities: { me: start([0, 0, 0]), note } }, [...use('note'), { wait: 0.1 }]);
  tap(controls, 'Tab', 'KeyV');
  const afterEscape = (): unknown[] => {
    const closed = controls.closePanel();
    const { map, interaction } = run(3);
    return [closed, !!map, !!interaction.page, controls.holds('glass')];
  };
  expect(Array.from({ length: 4 }, afterEscape)).toEqual([
    [true, false, true, true],
    [true, false, false, true],
    [true, false, false, false],
    [false, false, false, false],
  ]);
});

it('pauses at the second Escape if no tick has put the letter down', async () => {
  const { controls } = await watch({ entities: { me: start([0, 0, 0]), note } }, [...use('note'), { wait: 0.1 }]);
  expect([controls.closePanel(), controls.closePanel()]).toEqual([true, false]);
});

describe('a hint', () => {
  const shown = (text: string): string =>
    expandKeyPlaceholders(text)
      .map((part) => (typeof part === 'string' ? part : `[${part.key}]`))
      .join('');
  const HINT = 'Hold {map}, hold down {run}, HOLD {glass}, press {crouch}, hold {rewind}, press {use}, uphold {creep}.';

  it('is left as written where it is right', () => {
    expect(shown(HINT)).toBe('Hold [Tab], hold down [Shift], HOLD [V], press [C], hold [R], press [F], uphold [X].');
  });

  it('says "press" for a toggle, and "hold" for what is held', () => {
    settings.change({ map: 'toggle', run: 'toggle', glass: 'toggle', creep: 'toggle', crouch: 'hold' });
    expect(shown(HINT)).toBe('Press [Tab], press [Shift], PRESS [V], hold [C], hold [R], press [F], uphold [X].');
  });

  it('says "hold" for the stick, which never toggles', () => {
    settings.change({ creep: 'toggle' });
    lastUsed.pad = true;
    expect(shown('Hold {creep}')).toBe('Hold [Stick, gently]');
  });
});

it('gives quicksave and quickload second keys that need no Fn', () => {
  expect([DEFAULT_KEYS.quicksave[1], DEFAULT_KEYS.quickload[1]].map(actionOf)).toEqual(['quicksave', 'quickload']);
});
