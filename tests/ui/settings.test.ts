import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, it } from 'vitest';
import { DEFAULT_KEYS } from '../../src/ui/input/actions.ts';
import { Buttons } from '../../src/ui/input/buttons.ts';
import { readPads } from '../../src/ui/input/pad.ts';
import { DEFAULT_SETTINGS } from '../../src/ui/settings/schema.ts';
import { DAMAGED_KEY, STORE_KEY, SettingsStore, settings } from '../../src/ui/settings/store.ts';
import { start } from '../play.ts';
import { tap, ticksOf } from './keys.ts';
import { watch } from './watch.ts';

const FIXTURE = readFileSync('tests/fixtures/settings-1.json', 'utf8');

function opened(text?: string, storage = new Map(text === undefined ? [] : [[STORE_KEY, text]])) {
  const store = new SettingsStore();
  store.open(() => ({ getItem: (key) => storage.get(key) ?? null, setItem: (key, value) => storage.set(key, value) }));
  return { store, storage, stored: () => JSON.parse(storage.get(STORE_KEY)) };
}

afterEach(() => settings.change(DEFAULT_SETTINGS));

describe('the store', () => {
  it('opens every value of version 1', () => {
    const { version: _, keys, ...rest } = JSON.parse(FIXTURE);
    expect(opened(FIXTURE).store.current).toMatchObject({ ...rest, keys: { ...DEFAULT_KEYS, ...keys } });
  });

  it('keeps a change for the next page load, without losing a change from another tab', () => {
    const { store, storage, stored } = opened();
    const other = opened(undefined, storage).store;
    store.change({ brightness: 150 });
    other.change({ music: 20 });
    expect(stored()).toEqual({ version: 2, brightness: 150, music: 20 });
    expect(opened(undefined, storage).store.current).toEqual({ ...DEFAULT_SETTINGS, brightness: 150, music: 20 });
  });

  it('reads what it can of settings from a newer version, and writes the rest back unchanged', () => {
    const newer = { version: 7, quality: 'ultra', scent: 3, volume: 40, keys: { whistle: ['KeyZ'] } };
    const { store, stored } = opened(JSON.stringify(newer));
    expect(store.current).toEqual({ ...DEFAULT_SETTINGS, volume: 40 });
    store.change({ keys: DEFAULT_KEYS });
    expect(stored()).toEqual({ ...newer, keys: { ...newer.keys, ...DEFAULT_KEYS } });
  });

  it('salvages truncated JSON, and backs it up before it writes', () => {
    const truncated = FIXTURE.slice(0, FIXTURE.indexOf('"deadZone"') + 5);
    const { store, storage, stored } = opened(truncated);
    expect(store.current).toMatchObject({ mouseSpeed: 150, stickSpeed: 80, deadZone: DEFAULT_SETTINGS.deadZone });
    store.change({ music: 5 });
    expect(stored()).toMatchObject({ mouseSpeed: 150, music: 5 });
    expect(storage.get(DAMAGED_KEY)).toBe(truncated);
  });

  it.each(['', 'null', '[1]', '\0', '{"fieldOfView":1e9,"run":7,"keys":{"use":["Escape",4,"KeyA"],"jump":"x"}}'])(
    'ignores the invalid stored text %j',
    (text) => expect(opened(text).store.current).toEqual(DEFAULT_SETTINGS),
  );

  it('leaves no key with two actions', () => {
    const { keys } = opened('{"keys":{"jump":["KeyW"]}}').store.current;
    expect([keys.jump[0], keys.forward[0]]).toEqual(['KeyW', 'Space']);
  });

  it('keeps working when storage is denied', () => {
    const store = new SettingsStore();
    store.open(() => {
      throw new DOMException('Denied.', 'SecurityError');
    });
    store.change({ brightness: 120 });
    expect([store.current.brightness, store.isStorageUnavailable]).toEqual([120, true]);
  });
});

describe('keys that version 1 stored', () => {
  const V1_KEYS = { ...DEFAULT_KEYS, quicksave: ['F5', '', 'Pad13'], quickload: ['F9', '', ''] };
  const stored = (keys: object) => opened(JSON.stringify({ version: 1, keys }));

  it('gain the second keys of quicksave and quickload', () => {
    expect(stored(V1_KEYS).store.current.keys).toEqual(DEFAULT_KEYS);
  });

  it('do not lose an existing binding to the new second keys', () => {
    const keys = { ...V1_KEYS, forward: ['KeyI', '', ''], quickload: ['F9', 'Mouse4', ''] };
    expect(stored(keys).store.current.keys).toEqual(keys);
    const { use, quickload } = stored({ use: ['KeyL', 'Mouse2', 'Pad2'] }).store.current.keys;
    expect([use[0], quickload]).toEqual(['KeyL', ['F9', '', '']]);
  });

  it('keep the second keys through another change, and do not regain them once they are cleared', () => {
    const { store, storage } = stored(V1_KEYS);
    store.change({ music: 5 });
    expect(opened(undefined, storage).store.current.keys).toEqual(DEFAULT_KEYS);
    store.change({ keys: V1_KEYS });
    expect(opened(undefined, storage).store.current.keys).toEqual(V1_KEYS);
  });
});

describe('hold or toggle', () => {
  it('holds a toggled button until it or its opposite is pressed, and never toggles by the stick', () => {
    settings.change({ run: 'toggle', creep: 'toggle', crouch: 'hold' });
    const buttons = new Buttons();
    const afterTap = (code: string): string => {
      buttons.press(code);
      buttons.nextMask();
      buttons.release(code);
      return ticksOf(buttons, 1)[0];
    };
    const taps = ['ShiftLeft', 'KeyC', 'KeyX', 'KeyX', 'StickSoft'];
    expect(taps.map(afterTap)).toEqual(['run', 'run', 'creep', '', '']);
  });

  it('keeps a toggled prediction view on until the next press', async () => {
    settings.change({ glass: 'toggle' });
    const { controls } = await watch({ entities: { start: start([0, 0, 0]) } });
    const afterTap = (): boolean => {
      tap(controls, 'KeyV');
      return controls.holds('glass');
    };
    expect([afterTap(), afterTap()]).toEqual([true, false]);
  });
});

it('gives a subtitle the bearing of its speaker, or none, or hides it and keeps the hints', async () => {
  const { run, read } = await watch({ entities: { start: start([0, 0, 0]), box: { is: 'Crate', at: [3, 0.5, 0] } } });
  run(1, { do: 'say', target: 'box', text: 'Over here.' }, { do: 'say', target: '$player', text: 'A hint.' });
  const shown = (subtitles) => {
    settings.change({ subtitles });
    return Object.fromEntries(read().captions.map(({ kind, bearing }) => [kind, bearing && Math.round(bearing)]));
  };
  expect(shown('with direction')).toStrictEqual({ subtitle: 90, hint: undefined });
  expect(shown('plain')).toStrictEqual({ subtitle: undefined, hint: undefined });
  expect(shown('off')).toStrictEqual({ hint: undefined });
});

describe('the pad', () => {
  const pad = (axes: number[], trigger = 0) => [
    { axes, buttons: [{ value: trigger, pressed: trigger > 0, touched: false }] },
  ];

  it.each([
    [[0.1, -0.1], ''],
    [[0, -0.4], 'StickUp,StickSoft'],
    [[0.2, -1], 'StickUp'],
    [[-0.7, 0.7], 'StickDown,StickLeft'],
    [[Number.NaN, 0], ''],
  ])('reads the stick at %j as %j', (axes, keys) => expect([...readPads(pad(axes)).down].join()).toBe(keys));

  it('takes its dead zone from the settings', () => {
    settings.change({ deadZone: 50 });
    expect([0.45, 0.75].map((axis) => readPads(pad([0, 0, axis, 0])).look.push)).toEqual([0, 0.5]);
  });

  it('keeps a trigger down through a tremble', () => {
    let state = readPads([]);
    const downs = [0.3, 0.4, 0.3, 0.1].map((value) => (state = readPads(pad([], value), state)).down.has('Pad0'));
    expect(downs).toEqual([false, true, true, false]);
  });
});
