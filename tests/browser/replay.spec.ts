import { expect, test } from '@playwright/test';
import { build, type Rolldown } from 'vite';
import { disk } from '../../src/cli/disk.ts';
import { writeRecording } from '../../src/content/scenario/recording.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { Timeline } from '../../src/game/time/timeline.ts';
import { withTab } from './engines/engines.ts';

/** One module with no imports, which any blank page can run. */
async function bundle(input: string): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      rolldownOptions: { input, preserveEntrySignatures: 'strict', output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

let replay: { code: string; recording: string };
const inNode: string[] = [];

test.beforeAll(async () => {
  const { value: scenario } = await loadScenario(disk, 'tests/cases/time/chain-of-causes.json');
  const timeline = new Timeline(new Simulation(scenario.level));
  const { game } = playScenario(scenario, (each, command) => {
    timeline.step(command);
    if (each.tick % 60 === 0) inNode.push(each.hash());
  });
  inNode.push(game.hash());
  replay = { code: await bundle('tests/browser/replay-page.ts'), recording: writeRecording(scenario.level, timeline) };
});

for (const [name, engine] of Object.entries({ Chromium: 'llvmpipe', Firefox: 'Firefox', WebKit: 'WebKit' } as const)) {
  test(`a replay with guards, fire and falling crates gives the same hashes in ${name} as in Node`, async () => {
    const hashes = await withTab(engine, async (tab) => {
      await tab.goto('about:blank');
      return tab.evaluate(async ({ code, recording }) => {
        const page = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
        return page.replay(recording);
      }, replay);
    });
    expect(new Set(inNode).size).toBeGreaterThan(5);
    expect(hashes).toEqual(inNode);
  });
}
