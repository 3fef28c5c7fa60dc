import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { LONG } from '../long.ts';
import { equal, get, is, shoot, until, use } from '../play.ts';

async function playChandlery(difficulty, steps) {
  const scenario = JSON.stringify({ format: 1, level: 'levels/chandlery.json', difficulty, steps });
  const read = (path, level) => (path === 'fire.json' ? new TextEncoder().encode(scenario) : disk.read(path, level));
  const { value, problems } = await loadScenario({ ...disk, read }, 'fire.json');
  expect(problems).toEqual([]);
  expect(playScenario(value).failure?.message).toBeUndefined();
}

const goTo = (at) => ({ do: 'move', target: '$player', at });
const fire = [goTo([-11.9, 0, -13.8]), ...shoot('FireArrow', 'vat1'), goTo([3.6, 0, -4])];

const arson = [{ do: 'destroy', target: { is: 'Resident' } }, ...fire];

test('one fire arrow sets the candle works themselves alight', { timeout: 60_000 }, async () => {
  await playChandlery('easy', [...arson, until(['>', ['count', { is: 'Blaze' }], 0], 15)]);
});

test.runIf(LONG)('the fire guts the works, and the mission can still be won', { timeout: 60_000 }, async () => {
  await playChandlery('easy', [
    ...arson,
    until(['all', is('vat2', 'Burning'), ['flames', [-12, 3.4, -20.5]], ['>', ['charred', 'workshop'], 40]], 90),
    goTo([-3.6, 3.4, -10.6]),
    ...use('cellarKey'),
    goTo([0.9, 0, -22.5]),
    ...use('cellarDoor'),
    { wait: 1.2 },
    { walkTo: 'lever' },
    ...use('lever'),
    { walkTo: [-3.9, -3.4, -18.6] },
    ...use('cellarCrate1'),
    { walkTo: [-3.4, -3.4, -18.6] },
    { lookAt: 'plate' },
    { wait: 0.5 },
    { press: 'use' },
    until(['==', get('portcullis', 'Door.open'), 1], 4),
    { walkTo: 'prize' },
    ...use('prize'),
    goTo([2.9, 0, 14.2]),
    { lookAt: [2.9, 1.5, 19] },
    { hold: ['forward'], for: 1.2 },
    equal(['outcome'], 'won'),
  ]);
});

test(
  'the mission is lost, by its objective, if the fire kills a man who lies in the works',
  { timeout: 60_000 },
  async () => {
    await playChandlery('normal', [
      { do: 'move', target: 'watchman', at: [-13.6, 0, -15.9] },
      { do: 'add', target: 'watchman', meta: 'Unconscious' },
      ...fire,
      until(is('watchman', 'Dead'), 50),
      until(['==', ['outcome'], 'lost'], 5),
      equal(['objective', 'mercy'], 'failed'),
    ]);
  },
);
