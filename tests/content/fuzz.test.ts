import { describe, expect, test } from 'vitest';
import { decodeSave, encodeSave } from '../../src/content/save/envelope.ts';
import { writeSave, type Save } from '../../src/content/save/save-file.ts';
import { writeRecording } from '../../src/content/scenario/recording.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { Timeline } from '../../src/game/time/timeline.ts';
import { filesOf, problemsIn } from '../play.ts';
import { LEVEL, SCENARIO } from './everything.ts';
import { mutate, scramble, seededRandom, tryLevel, trySave, tryScenario } from './mutate.ts';

const others = { 'level.json': LEVEL };
const { value: scenario } = await loadScenario(filesOf({ ...others, 'test.json': SCENARIO }), 'test.json');
const mission = scenario.level;
const timeline = new Timeline(new Simulation(mission));
for (let tick = 0; tick < 5; tick++) timeline.step({ buttons: 1 });
const save = writeSave(mission, timeline.game);
const recording = JSON.parse(writeRecording(mission, timeline));
const text = new TextEncoder().encode(JSON.stringify(LEVEL));
const STORED_NUMBERS = [0, -1, 1, 2, 7, 20, 0.5, 1e-9, 9999, 1e15, -1e15, 1e308, Infinity, -Infinity, NaN];

test('the level, scenario, save and recording are valid before they are mutated', async () => {
  expect(await problemsIn(LEVEL)).toEqual([]);
  expect(playScenario(scenario).failure).toBeUndefined();
  expect([await trySave(save, mission), await tryScenario(recording, {})]).toEqual(['accepted', 'accepted']);
});

test.each([-1, 0.5, -Infinity, NaN])('a save whose behaviour trees stand at step %d plays on', async (step) => {
  const contents = decodeSave(save) as Pick<Save, 'state'>;
  const { fields, rows } = contents.state.links.find(({ name }) => name === 'Running');
  for (const [, , data] of rows) Object.assign(data, { [fields.indexOf('step')]: step });
  expect(await trySave(encodeSave(contents), mission)).toBe('accepted');
});

test.each([
  ['Position', 1e15],
  ['Rotation', Infinity],
  ['Rotation', NaN],
])('a save with a %s of %d is refused', async (property, value) => {
  const contents = decodeSave(save) as Pick<Save, 'state'>;
  const [[, , , own]] = contents.state.properties.find(({ name }) => name === property).rows;
  Object.assign(own, [value]);
  expect(await trySave(encodeSave(contents), mission)).toBe('refused');
});

describe('mutated input either loads and plays, or is refused with a cause', () => {
  test.each([
    ['a level with many changes', 15, (random) => tryLevel(mutate(LEVEL, random, { changes: 25 }))],
    ['a level with other numbers', 20, (random) => tryLevel(mutate(LEVEL, random, { gentle: true }))],
    ['the bytes of a level', 10, (random) => tryLevel(scramble(text, random))],
    ['a changed scenario', 10, (random) => tryScenario(mutate(SCENARIO, random), others)],
    ['a changed recording', 8, (random) => tryScenario(mutate(recording, random), {})],
    ['the bytes of a save', 100, (random) => trySave(scramble(save, random), mission)],
    [
      'a save changed and encoded again',
      80,
      (random) =>
        trySave(
          encodeSave(mutate(decodeSave(save), random, { numbers: STORED_NUMBERS, gentle: random.below(2) === 0 })),
          mission,
        ),
    ],
  ])('%s', async (_, count, trial) => {
    const verdicts = [];
    for (let seed = 0; seed < count; seed++) {
      verdicts.push(await trial(seededRandom(seed)).catch((error) => `seed ${seed}: ${error.stack}`));
    }
    expect(verdicts.filter((each) => each !== 'accepted' && each !== 'refused')).toEqual([]);
    expect(verdicts).toContain('refused');
  });
});
