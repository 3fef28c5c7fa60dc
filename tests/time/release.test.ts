// The files in the fixtures folder were written by release 0.1. Never regenerate them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { loadSavedMission, readSave } from '../../src/content/save/save-file.ts';
import { captureState, restoreGame } from '../../src/content/save/state.ts';
import { StockIndex } from '../../src/content/schema/stock-index.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { VOCABULARY } from '../../src/game/vocabulary.ts';
import { play } from '../play.ts';

const FOLDER = 'tests/fixtures/release-0.1';
const json = (name) => JSON.parse(readFileSync(`${FOLDER}/${name}`, 'utf8'));

/** Each stored value as a line of text. Sources and tree progress follow the stock library, and are left out. */
function factsOf({ entities, properties, links }) {
  const tables = [...properties, ...links].filter(({ name }) => name !== 'Firing' && name !== 'Running');
  const facts = tables.flatMap(({ name, fields, rows }) =>
    rows.flatMap((row) => {
      const subject = `${name} ${row.slice(0, -1).join(' ')}`;
      return [
        subject,
        ...fields.flatMap((field, at) => (row.at(-1)[at] === null ? [] : `${subject} ${field}=${row.at(-1)[at]}`)),
      ];
    }),
  );
  return [entities.join(), ...facts];
}

function expectToPlayOn(game) {
  for (let tick = 0; tick < 120; tick++) game.step();
  expect([game.outcome, ...game.record.warnings]).toEqual(['playing']);
}

test.each(['chandlery', 'counting-house', 'workshop'])('the level %s still loads and plays', async (name) => {
  const { value, problems } = await loadLevel(disk, `${FOLDER}/${name}.json`);
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  expectToPlayOn(new Simulation(value));
});

test.each(Object.entries(json('saves.json')))('a save of the %s opens whole and plays on', async (name, saved) => {
  const save = readSave(new Uint8Array(readFileSync(`${FOLDER}/${name}.lampsave`)));
  const game = new Simulation(await loadSavedMission(save, disk.stock));
  restoreGame(game, save.state);
  expect(game.tick).toBe(saved.tick);
  const kept = new Set(factsOf(captureState(game)));
  expect(factsOf(save.state).filter((fact) => !kept.has(fact))).toEqual([]);
  expectToPlayOn(game);
});

test('every stock name is still defined', async () => {
  const { world } = await play({});
  const stock = new StockIndex(disk.stock);
  const withFields = (all) =>
    all.flatMap(({ savedAs, fields }) => [savedAs, ...fields.map(({ name }) => `${savedAs}.${name}`)]);
  const namesIn = (set) => {
    if (set === 'properties' || set === 'flavors') return withFields(world[set]);
    return set in VOCABULARY ? [...VOCABULARY[set].keys()] : stock.entries(set).map(({ name }) => name);
  };
  for (const [set, names] of Object.entries(json('stock-names.json'))) {
    const defined = new Set(namesIn(set));
    expect({ set, missing: names.filter((name) => !defined.has(name)) }).toEqual({ set, missing: [] });
  }
});

test('a save with spreading oil, gas, water and ice opens whole, and they become fields', async () => {
  const save = readSave(new Uint8Array(readFileSync(`${FOLDER}/spills.lampsave`)));
  const game = new Simulation(await loadSavedMission(save, disk.stock));
  restoreGame(game, save.state);
  const kept = new Set(factsOf(captureState(game)));
  expect(factsOf(save.state).filter((fact) => !kept.has(fact))).toEqual([]);
  expectToPlayOn(game);
  // The barrel spilt twelve portions of 2.7 litres.
  expect(game.evaluate(['litres', 'OilPuddle', 'west'])).toBeGreaterThan(24);
  expect(game.evaluate(['litres', 'OilPuddle'])).toBeLessThan(40);
  expect(game.evaluate(['litres', 'GasCloud', 'east'])).toBeGreaterThan(5000);
  expect(game.evaluate(['depth', 'WaterPuddle', 'puddle'])).toBe(0.003);
  expect(game.evaluate(['depth', 'Frozen', 'ice'])).toBe(0.003);
});
