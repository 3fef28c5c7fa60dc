import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { HALL, equal, filesOf, get, is, not, play, problemsIn, stimulate } from '../play.ts';

const thing = (keys) => ({ entities: { a: { is: 'Object', ...keys } } });
const doing = (effect) => thing({ receptrons: [{ stimulus: 'Use', effects: [effect] }] });

test.each([
  [{ romos: {} }, 'Unknown key "romos".'],
  [{ format: 2 }, 'newer Lampblack'],
  [{ format: '1' }, 'without quotes'],
  [{ rooms: { a: { min: [0, 0, 0], max: [1, 0, 1] } } }, 'y runs from 0 to 0'],
  [{ rooms: { a: { min: [0, 0], max: [1, 1, 1] } } }, 'Expected [x, y, z]'],
  [{ rooms: { a: { ...HALL.hall, floor: 'plank' } } }, 'Did you mean "planks"?'],
  [{ rooms: { a: HALL.hall }, ...thing() }, 'share one set of ids'],
  [{ entities: { $a: { is: 'Object' } } }, 'start with $'],
  [thing({ is: 'torch' }), 'There is no type "torch". Did you mean "Torch"?'],
  [thing({ is: 'Burning' }), '"Burning" is a metaproperty'],
  [thing({ is: 'constructor' }), 'There is no type "constructor".'],
  [thing({ with: ['Crate'] }), 'Expected a metaproperty'],
  [thing({ at: [0, '1', 0] }), 'without quotes'],
  [thing({ props: { Health: { point: 1 } } }), 'Did you mean "points"?'],
  [thing({ props: { Health: { points: -1 } } }), 'must be 0 or more'],
  [thing({ props: { Physics: {} } }), 'needs Shape'],
  [thing({ links: { Controls: ['b'] } }), 'There is no entity "b".'],
  [thing({ links: { IsA: ['a'] } }), 'kept by the engine'],
  [thing({ sources: [{ stimulus: 'Fire', via: 'radius' }] }), '"radius" is missing'],
  [thing({ sources: [{ stimulus: 'Fire', via: 'self', radius: 2 }] }), 'Unknown key "radius"'],
  [doing({ do: 'destory' }), 'Did you mean "destroy"?'],
  [doing({ do: 'set', field: 'Health.points', to: true }), 'Expected a number'],
  [doing({ do: 'set', var: 'nothing', to: 1 }), 'There is no variable "nothing".'],
  [doing({ do: 'damage', amount: ['not', 1] }), 'Expected true or false'],
  [doing({ do: 'damage', amount: ['get', 'a'] }), 'Write this as ["get", who, "Property.field"]'],
  [doing({ do: 'destroy', target: 'Crate' }), '"Crate" is a type'],
  [{ types: { A: { is: 'B' }, B: { is: 'A' } } }, 'A → B → A'],
  [{ types: { A: { is: 'Meta', with: ['B'] }, B: { is: 'A' } } }, 'A → B → A'],
  [{ types: { Torch: { is: 'Torch' } } }, 'use "patches"'],
  [{ types: { A: {} } }, 'needs "is"'],
  [{ patches: { Trch: {} } }, 'Did you mean "Torch"?'],
  [{ behaviours: { a: { tree: 'a' } } }, 'leads back to itself'],
  [{ sounds: { a: 3 } }, 'Expected an object'],
  [{ use: ['gone.json'] }, 'Cannot read gone.json'],
])('F4: %j is refused with its cause', async (keys, cause) => {
  expect(await problemsIn({ format: 1, ...keys })).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ['', 'level.json:1:1: error: The file is empty.'],
  ['{\n  "format": 1\n  "name": ""\n}', 'level.json:3:3: error: A comma is missing before this.'],
  [
    '{\r\n"format": 1,\r\n"format": 1}',
    'level.json:3:1: error: The key "format" is repeated; it first stands on line 2.',
  ],
  ['{"format": 1,\r"entities": {"a": {"is": "Nope"}}}', 'level.json:2:26: error: There is no type "Nope".'],
  ['{“format”: 1}', 'level.json:1:2: error: This is not JSON.'],
  ['['.repeat(50_000), 'level.json:1:101: error: Lists and objects may be nested 100 deep'],
  [Buffer.from('{"format": 1, "name": "Café"}', 'latin1'), 'level.json:1:1: error: level.json is not UTF-8.'],
])('a bad file gets its line, column and cause (%#)', async (content, problem) => {
  expect(await problemsIn(content)).toEqual([expect.stringContaining(problem)]);
});

test('problems in different places are all reported, each in its own file', async () => {
  const library = { format: 1, rooms: {}, types: { B: { is: 'Nope' } } };
  const problems = await problemsIn(
    { format: 1, use: ['lib/b.json'], ...thing({ yaw: 'left', with: ['Wett'] }) },
    { 'lib/b.json': library },
  );
  expect(problems.map((each) => each.split(':')[0])).toEqual(['level.json', 'level.json', 'lib/b.json', 'lib/b.json']);
});

test('F2, F4: comments, commas, a byte order mark, line ends and the order of keys change nothing', async () => {
  const hashOf = async (text) => {
    const game = new Simulation((await loadLevel(filesOf({ 'a.json': text }), 'a.json')).value);
    game.step();
    return game.hash();
  };
  const clean =
    '{"format":1,"entities":{"é":{"is":"Torch"},"__proto__":{"is":"Lever","links":{"Controls":["é"]}},"10":{"is":"Or"},"9":{"is":"Or"}}}';
  const messy =
    '\uFEFF// Mine\r\n{"entities":{"9":{"is":"Or"},\r"__proto__":{"links":{"Controls":["é",],},\t"is":"Lever"},"10":{"is":"Or"},/* ! */"é":{"is":"Torch"},},"$schema":"x","format":1}';
  expect(await hashOf(messy)).toBe(await hashOf(clean));
  expect(await hashOf(clean.replace('Torch', 'Candle'))).not.toBe(await hashOf(clean));
});

test("F3: a level's name hides the stock one in the level, and not from the stock library", async () => {
  const level = {
    types: { Burning: { is: 'Meta' } },
    properties: { Health: { luck: 3 } },
    entities: { torch: { is: 'Torch', at: [0, 1, 0] }, a: { is: 'Object', at: [1, 1, 0], props: { Health: {} } } },
  };
  await play(level, [
    { expect: not(is('torch', 'Burning')) },
    equal(['light', 'a'], 1),
    equal(get('a', 'Health.luck'), 3),
    stimulate('torch', 'Water'),
    { expect: ['<', ['light', 'a'], 0.1] },
  ]);
});

test('a patch changes a stock type: its values, and its rules by id', async () => {
  const patches = {
    Torch: { props: { Light: { radius: 3 } } },
    Burning: { receptrons: [{ id: 'douse', remove: true }] },
  };
  await play({ patches, entities: { torch: { is: 'Torch' } } }, [
    equal(get('torch', 'Light.radius'), 3),
    stimulate('torch', 'Water'),
    { expect: is('torch', 'Burning') },
  ]);
});

test('libraries may use each other, by paths from their own folder', async () => {
  const libraries = {
    'lib/a.json': { format: 1, use: ['b.json'], types: { A: { is: 'B' } } },
    'lib/b.json': { format: 1, use: ['a.json'], types: { B: { is: 'Crate' } } },
  };
  expect(await problemsIn({ format: 1, use: ['lib/a.json'], ...thing({ is: 'A' }) }, libraries)).toEqual([]);
});

test('the command line prints one line a scenario, and exits with the code of the worst result', () => {
  const folder = mkdtempSync(join(tmpdir(), 'lamp black '));
  const write = (name, steps) => {
    writeFileSync(join(folder, name), JSON.stringify({ format: 1, level: { format: 1, vars: { n: 2 } }, steps }));
    return join(folder, name);
  };
  const [good, failing, invalid] = [
    write('good.json', [{ wait: 1 }]),
    write('failing.json', [equal(['var', 'n'], 3)]),
    write('invalid.json', [{ wiat: 1 }]),
  ];
  const run = (...words) =>
    spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...words], { encoding: 'utf8' });

  expect(run('run', good)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ok .*good\.json ticks=61 hash=[0-9a-f]{16}\n$/),
  });
  expect(run('run', failing, good)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^fail .*\["var","n"\] is 2\nok /),
  });
  expect(run('run', invalid, failing)).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^fail .*Unknown key "wiat".*\nfail /),
  });
  expect(run('check', good, invalid)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^.*invalid\.json:1:\d+: error: .*\n$/),
  });
});

test('a name that a library has taken is reported with its kind and its file', async () => {
  const objectives = { go: { text: 'Go.', done: true } };
  const problems = await problemsIn(
    { format: 1, use: ['a.json'], objectives },
    { 'a.json': { format: 1, objectives } },
  );
  expect(problems).toEqual([expect.stringContaining('There is already an objective "go", in a.json.')]);
});
