import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PATTERNS } from '../../src/content/art/materials.ts';
import { appearanceOf } from '../../src/rules/appearance/appearance.ts';
import { ROOTS } from '../../src/rules/names.ts';
import { equal, get, play, problemsIn, stimulate } from '../play.ts';

const appearance = (game, id) => appearanceOf(game, game.world.named(id));
const addMeta = (meta) => ({ do: 'add', target: 'it', meta });

test('wet, charred and frozen combine with no rule for all three', async () => {
  const game = await play({ entities: { it: { is: 'Crate' } } }, [addMeta('Wet'), addMeta('Charred')]);
  expect(appearance(game, 'it')).toMatchObject({
    tints: ['#686060', '#a4b4d0'],
    particles: ['drips'],
    material: undefined,
  });
  game.step({ buttons: 0, effects: [addMeta('Frozen')] });
  expect(appearance(game, 'it')).toMatchObject({ tints: ['#686060'], particles: ['frostMist'], material: 'ice' });
});

test('where overlays disagree, the higher priority wins, whichever state came first', async () => {
  const appearances = {
    low: { with: ['#a'], priority: 1, icon: 'a', show: ['lid'], hide: ['band'] },
    high: { with: ['#b'], without: ['#c'], priority: 2, icon: 'b', hide: ['lid'] },
  };
  const label = (name) => ({ do: 'label', target: 'it', name });
  const game = await play({ appearances, entities: { it: { is: 'Object' } } }, [label('#b'), label('#a')]);
  expect(appearance(game, 'it')).toMatchObject({
    icon: 'b',
    parts: new Map([
      ['lid', false],
      ['band', false],
    ]),
  });
  game.step({ buttons: 0, effects: [label('#c')] });
  expect(appearance(game, 'it')).toMatchObject({
    icon: 'a',
    parts: new Map([
      ['lid', true],
      ['band', false],
    ]),
  });
});

test('one variable lights every window, with light that guards see by', async () => {
  const level = {
    vars: { evening: false },
    types: { Window: { is: 'Decor' } },
    appearances: { lit: { with: ['Window'], if: ['var', 'evening'], light: { radius: 4 }, animation: 'glimmer' } },
    entities: {
      a: { is: 'Window', at: [0, 1, 0] },
      b: { is: 'Window', at: [8, 1, 0] },
      probe: { is: 'Object', at: [8, 1, 1] },
    },
  };
  const evening = (to) => ({ do: 'set', var: 'evening', to });
  const dark = { expect: ['<', ['light', 'probe'], 0.1] };
  await play(level, [
    dark,
    evening(true),
    equal(['count', { where: get('$it', 'Light.on') }], 2),
    equal(['light', 'probe'], 1),
    equal(get('a', 'Pose.stance'), 'glimmer'),
    evening(false),
    dark,
  ]);
});

test('a stimulus shows as it travels, as it lands, and as it is resisted', async () => {
  const shows = {
    travels: { radius: { particles: 'embers', spacing: 1 } },
    lands: { particles: 'dust', sound: 'zap' },
    resisted: { particles: 'fizzle' },
  };
  const entities = {
    bell: { is: 'Object', at: [0, 1, 0], sources: [{ stimulus: 'Ping', via: 'radius', radius: 5 }] },
    open: { is: 'Object', at: [3, 1, 0], receptrons: [{ stimulus: 'Ping', effects: [] }] },
    proof: { is: 'Object', at: [-2, 1, 0], receptrons: [{ stimulus: 'Ping', effects: [{ do: 'abort' }] }] },
  };
  const game = await play({ types: { Ping: { is: 'Stimulus', shows } }, entities });
  expect(game.record.cues.map(({ asset, at }) => `${asset} ${at.x}`)).toEqual([
    'embers 0.5',
    'embers 1.5',
    'embers 2.5',
    'dust 3',
    'zap 3',
    'embers -0.5',
    'embers -1.5',
    'fizzle -2',
  ]);
});

test('check warns of a stimulus that does not say how it shows, unless it inherits that', async () => {
  const types = { Acid: { is: 'Stimulus' }, Hush: { is: 'Stimulus', shows: {} }, Witchfire: { is: 'Fire' } };
  expect(await problemsIn({ format: 1, types })).toEqual([
    expect.stringMatching(/warning: Nobody can see or hear Acid/),
  ]);
});

test('the medium propagator reaches all in one connected spill, and no other kind', async () => {
  const pool = (east, kind, more = {}) => ({ is: 'Puddle', at: [east, 0, 0], props: { Medium: { kind } }, ...more });
  const source = { is: 'Meta', sources: [{ stimulus: 'Bash', via: 'medium', intensity: 10 }] };
  const person = (east) => ({ is: 'Person', at: [east, 0, 0] });
  const entities = {
    a: pool(0, 'tar'),
    b: pool(1, 'tar'),
    c: pool(2, 'tar'),
    d: pool(3, 'ale'),
    e: pool(4, 'tar'),
    joined: person(2),
    cutOff: person(4),
  };
  await play({ types: { Quaking: source }, entities }, [
    { do: 'add', target: 'a', meta: 'Quaking' },
    stimulate('a', 'Use'),
    equal(get('joined', 'Health.points'), 90),
    equal(get('cutOff', 'Health.points'), 100),
  ]);
});

test('only rules/names.ts names a stock type or material in the source', async () => {
  const { level } = await play({});
  // Some stock things share their name with a root, a property or a pattern, which code declares.
  const declared = new Set([
    ...ROOTS,
    ...PATTERNS,
    ...['properties', 'flavors'].flatMap((set) => [...level.scope.keys(set).keys()]),
  ]);
  const stock = ['types', 'materials']
    .flatMap((set) => [...level.scope.keys(set).keys()])
    .filter((name) => !declared.has(name));
  const named = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file) && !file.endsWith('rules/names.ts'))
    .flatMap((file) =>
      [...readFileSync(`src/${file}`, 'utf8').matchAll(/'(\w+)'/g)]
        .filter(([, word]) => stock.includes(word))
        .map(([, word]) => `${file} ${word}`),
    );
  const homonyms = [
    // The smoked glass, and not the material.
    /^(app|ui)\/.* glass$/,
    // Codes of the keyboard.
    /(keys|keyboard-layout|pad-driver)\.ts (Slash|Arrow)$/,
    // A mark of the map, and the label of a key.
    /^ui\/map\/storey-plan\.ts water$/,
    /^ui\/settings\/key-table\.tsx Use$/,
  ];
  expect(named.filter((each) => !homonyms.some((pattern) => pattern.test(each)))).toEqual([]);
});
