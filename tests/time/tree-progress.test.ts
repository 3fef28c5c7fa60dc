import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { FIRST_RELEASE } from '../../src/content/save/first-release.ts';
import { loadSavedMission, readSave, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { runningBranch } from '../../src/rules/behaviour/run-behaviour.ts';
import { HALL, filesOf } from '../play.ts';

const stockWith = (behaviours) => ({ ...disk.stock, 'assets/zz.json': JSON.stringify({ format: 1, behaviours }) });
const named = (name) => ({ name, wait: 5 });
const FIRST = { chores: { sequence: [{ wait: 0.1 }, named('sweep'), named('dust')] }, nap: named('doze') };
const INSERTED = { ...FIRST, chores: { sequence: [named('cook'), ...FIRST.chores.sequence] } };
const agent = (tree) => ({ is: 'Crate', at: [0, 0, 0], props: { Brain: { tree } } });
const LEVEL = {
  format: 1,
  rooms: HALL,
  behaviours: { day: { sequence: [{ tree: 'chores' }] } },
  entities: { direct: agent('chores'), nested: agent('day'), other: agent('nap') },
};

const leafOf = (game, id) => runningBranch(game, game.world.named(id)).at(-1);
const leaves = (game) => ['direct', 'nested', 'other'].map((id) => leafOf(game, id));

async function open(bytes, stock) {
  const save = readSave(bytes);
  const game = new Simulation(await loadSavedMission(save, stock));
  restoreGame(game, save.state);
  return game;
}

test('an edit to a stock tree restarts the entities that run it, and no others', async () => {
  const { value } = await loadLevel({ ...filesOf({ 'level.json': LEVEL }), stock: stockWith(FIRST) }, 'level.json');
  const game = new Simulation(value);
  for (let tick = 0; tick < 60; tick++) game.step();
  const bytes = writeSave(value, game);
  expect(leaves(await open(bytes, stockWith(FIRST)))).toEqual(['sweep', 'sweep', 'doze']);

  const later = await open(bytes, stockWith(INSERTED));
  expect(leaves(later)).toEqual([undefined, undefined, 'doze']);
  later.step();
  expect(leaves(later)).toEqual(['cook', 'cook', 'doze']);
});

test('a save of release 0.1 keeps its guards where they were in their trees, unless a tree has been edited', async () => {
  const bytes = new Uint8Array(readFileSync('tests/fixtures/release-0.1/chandlery.lampsave'));
  expect(readSave(bytes).state).toMatchObject(FIRST_RELEASE);
  const { branches } = JSON.parse(readFileSync('tests/fixtures/release-0.1/saves.json', 'utf8')).chandlery;
  const game = await open(bytes, disk.stock);
  for (const [id, branch] of Object.entries(branches))
    expect(runningBranch(game, game.world.named(id)).join(' > ')).toBe(branch);

  const [file, text] = Object.entries(disk.stock).find(([, each]) => parse(each).behaviours?.duties);
  const library = parse(text);
  library.behaviours.duties.select.unshift({ if: false, run: { wait: 1 } });
  const later = await open(bytes, { ...disk.stock, [file]: JSON.stringify(library) });
  expect(leafOf(later, 'watchman')).toBeUndefined();
  later.step();
  expect(runningBranch(later, later.world.named('watchman'))).toContain('patrol');
});
