import { expect, test } from '@playwright/test';
import { disk } from '../../src/cli/disk.ts';
import { writeRecording } from '../../src/content/scenario/recording.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { Timeline } from '../../src/game/time/timeline.ts';
import { openHarness } from './harness.ts';

declare const window: { harness: { replay(file: string): Promise<string[]> } };

test('a replay with guards, fire and falling crates gives the same hashes here as in Node', async ({ page }) => {
  const { value: scenario } = await loadScenario(disk, 'tests/cases/time/chain-of-causes.json');
  const timeline = new Timeline(new Simulation(scenario.level));
  const hashes: string[] = [];
  const { game } = playScenario(scenario, (each, command) => {
    timeline.step(command);
    if (each.tick % 60 === 0) hashes.push(each.hash());
  });

  await openHarness(page, 'tests/browser/replay-page.ts', JSON.parse(writeRecording(scenario.level, timeline)));
  expect(await page.evaluate(() => window.harness.replay('trial.json'))).toEqual([...hashes, game.hash()]);
});
