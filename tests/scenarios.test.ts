import { expect, test } from 'vitest';
import { disk } from '../src/cli/disk.ts';
import { checkFile } from '../src/content/check.ts';
import { playScenario } from '../src/content/scenario/scenario.ts';
import { filesIn, load } from './scenario-files.ts';

test.each(filesIn('tests/cases'))(
  '%s passes, and ends on the same hash if it goes through a save file every half second',
  async (file) => {
    const scenario = await load(file);
    const { game, failure } = playScenario(scenario);
    expect(failure?.message).toBeUndefined();
    const reloaded = playScenario(scenario, undefined, 30);
    expect(reloaded.failure?.message).toBeUndefined();
    expect(reloaded.game.hash()).toBe(game.hash());
  },
);

test.each(filesIn('levels'))('%s has no problem', async (file) => {
  expect(await checkFile(disk, file)).toEqual([]);
});
