import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { disk } from '../src/cli/disk.ts';
import { checkFile } from '../src/content/check.ts';
import { formatProblem } from '../src/content/problems.ts';
import { loadScenario, playScenario } from '../src/content/scenario/scenario.ts';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .map((file) => `${folder}/${file}`);

describe.each([...filesIn('tests/cases'), ...filesIn('tests/routes')])('%s', (file) => {
  test('passes, and ends on the same hash when it goes through a save file again and again', async () => {
    const { value: scenario, problems } = await loadScenario(disk, file);
    expect(problems.filter(({ severity }) => severity === 'error').map(formatProblem)).toEqual([]);
    const { game, failure } = playScenario(scenario);
    expect(failure?.message).toBeUndefined();

    // Every half second, but for the long routes: a reload costs as much as a hundred ticks.
    const reloaded = playScenario(scenario, undefined, Math.max(30, Math.floor(game.tick / 40)));
    expect(reloaded.failure?.message).toBeUndefined();
    expect(reloaded.game.hash()).toBe(game.hash());
  });
});

test.each(filesIn('tests/routes'))("%s wins with a player's inputs alone", async (file) => {
  const { steps } = (await loadScenario(disk, file)).value.document.value;
  const inputs = ['wait', 'expect', 'until', 'hold', 'press', 'lookAt', 'select', 'walkTo'];
  expect(steps.filter((step) => !inputs.some((key) => key in step))).toEqual([]);
  expect(steps).toContainEqual({ expect: ['==', ['outcome'], 'won'] });
});

test.each(filesIn('levels'))('%s has no problem', async (file) => {
  expect(await checkFile(disk, file)).toEqual([]);
});
