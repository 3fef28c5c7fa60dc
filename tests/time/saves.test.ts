import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { SaveError, loadSavedMission, readSave, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { filesOf, get, is } from '../play.ts';
import { begin, playChain, warehouse } from './warehouse.ts';

/**
 * A save of the warehouse, six seconds into chain-of-causes.json, written by the first release. Never regenerate it.
 */
const FORMAT_1 = new Uint8Array(readFileSync('tests/fixtures/format-1.lampsave'));

async function open(bytes, stock = disk.stock) {
  const save = readSave(bytes);
  const game = new Simulation(await loadSavedMission(save, stock));
  restoreGame(game, save.state);
  return game;
}

function expectTheChainToGoOn(game) {
  expect(game.tick).toBe(360);
  expect(game.evaluate(['all', is('rope', 'Burning'), ['not', is('guard', 'Dead')]])).toBe(true);
  expect(game.evaluate(get('rounds', 'Health.bruises'))).toBe(2);
  expect(game.evaluate(['linkData', 'guard', 'Owes', 'rounds', 'pence'])).toBe(4);
  expect(game.evaluate(['var', 'word'])).toBe('tallow');
  while (game.tick < 720) game.step();
  expect(game.evaluate(['happened', { what: 'died', is: 'Guard', byPlayer: true }])).toBe(1);
}

test('a save of format 1 opens, and plays on', async () => {
  expect(readSave(FORMAT_1)).toMatchObject({ levelName: 'The Warehouse', seconds: 6, note: { title: 'Fire!' } });
  expectTheChainToGoOn(await open(FORMAT_1));
});

test('a save outlives added properties, fields, flavors, variables and stock types', async () => {
  const later = {
    format: 1,
    properties: { Aardvark: { snout: 3 } },
    flavors: { Admires: {} },
    vars: { added: 5 },
    types: { Abacus: { is: 'Object' } },
    patches: { Crate: { props: { Aardvark: {} } } },
  };
  const fire = disk.stock['assets/elements/fire.json'].replace('"Fuel": { "seconds"', '"Fuel": { "ash": 1, "seconds"');
  const game = await open(FORMAT_1, {
    ...disk.stock,
    'assets/aaa.json': JSON.stringify(later),
    'assets/elements/fire.json': fire,
  });
  expect(game.evaluate(['+', ['var', 'added'], get('crate1', 'Aardvark.snout'), get('rope', 'Fuel.ash')])).toBe(9);
  expectTheChainToGoOn(game);
});

test('a save carries its level and its libraries, and not their paths on the disk', async () => {
  const files = filesOf({
    'home/me/mod/level.json': { format: 1, use: ['lib/a.json'], entities: { thing: { is: 'B' } } },
    'home/me/mod/lib/a.json': { format: 1, use: ['../b.json'] },
    'home/me/mod/b.json': { format: 1, types: { B: { is: 'Object' } } },
  });
  const { value: mission } = await loadLevel(files, 'home/me/mod/level.json');
  const bytes = writeSave(mission, new Simulation(mission));
  expect([...readSave(bytes).bundle.files.keys()]).toEqual(['level.json', 'lib/a.json', 'b.json']);
  expect((await open(bytes)).evaluate(is('thing', 'B'))).toBe(true);
  expect(await loadSavedMission(readSave(bytes), disk.stock, mission)).toBe(mission);
  expect(await loadSavedMission(readSave(bytes), disk.stock, warehouse)).not.toBe(warehouse);
});

const changed = (at, to) => FORMAT_1.map((byte, index) => (index === at ? to : byte));

test.each([
  ['empty', new Uint8Array(), 'not a Lampblack save'],
  ['foreign', new TextEncoder().encode('{ "format": 1 }'), 'not a Lampblack save'],
  ['cut in its header', FORMAT_1.slice(0, 12), 'damaged or cut short'],
  ['cut in its body', FORMAT_1.slice(0, -1), 'damaged or cut short'],
  ['changed in one bit', changed(900, FORMAT_1[900] ^ 4), 'damaged or cut short'],
  ['newer', changed(11, 2), 'format 2, from a newer Lampblack'],
])('a file that is %s is refused with that as the cause', (_, bytes, message) => {
  expect(() => readSave(bytes)).toThrow(SaveError);
  expect(() => readSave(bytes)).toThrow(message);
});

test('a state that does not fit is refused, and leaves the game as it was', async () => {
  const { game } = begin();
  const hash = game.hash();
  const { state } = readSave(writeSave(warehouse, await playChain()));
  const links = [...state.links, { name: 'Haunts', fields: [], rows: [] }];
  expect(() => restoreGame(game, { ...state, links })).toThrow('needs the link flavor Haunts');
  expect(game.hash()).toBe(hash);
});

test.each([
  ['0.1.0', 'Open it in release 0.1.0, which wrote it'],
  [manifest.version, 'open it with that plugin'],
  ['0.100.0', 'It comes from the newer release 0.100.0'],
])('a name that is missing is blamed on the right release, for a save from %s', (release, message) => {
  const { game } = begin();
  const { state } = readSave(FORMAT_1);
  const properties = [...state.properties, { name: 'Haunted', fields: [], rows: [] }];
  expect(() => restoreGame(game, { ...state, properties, release })).toThrow(`needs the property Haunted`);
  expect(() => restoreGame(game, { ...state, properties, release })).toThrow(message);
});
