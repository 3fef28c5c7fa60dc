import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatText } from '../../src/content/format/format.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { filesOf } from '../play.ts';

const player = (axis: string) => ['get', '$player', `Position.${axis}`];

test("the player walks from the workshop's nave to the top of the lighthouse, and takes the boat", async () => {
  const steps = [
    { walkTo: [-2.2, 0, 6.8] },
    { lookAt: 'headlandDoor' },
    { press: 'use' },
    { wait: 1.5 },
    { walkTo: [14.8, 8, 67] },
    { walkTo: [13.2, 22.25, 71.8] },
    { expect: ['>', player('y'), 22] },
    { do: 'move', at: [-2.2, 0.2, 38] },
    { walkTo: [-13.2, -0.65, 44.5] },
    { lookAt: [-13.2, 0.6, 50] },
    { hold: ['forward'], for: 0.45 },
    { wait: 0.5 },
    { lookAt: [-12.2, -1, 46] },
    { press: 'use' },
    { until: ['>', player('z'), 52], within: 15 },
    // The boat is dry above this height, and a swimmer's feet are far below it.
    { expect: ['>', player('y'), -1.2] },
  ];
  const level = readFileSync('levels/workshop.json', 'utf8');
  const files = filesOf({ 'workshop.json': level, 'walk.json': { format: 1, level: 'workshop.json', steps } });
  const { game, failure } = playScenario((await loadScenario(files, 'walk.json')).value);
  expect(failure?.message).toBeUndefined();
  expect([...game.record.warnings]).toEqual([]);
}, 60_000);

test("the manual's lighthouse is laid out as `fmt` would, in under 60 lines", () => {
  const [, text] = /```jsonc\n(.*?)```/s.exec(readFileSync('docs/modding/outdoors.md', 'utf8'));
  expect(formatText(text, 'lighthouse.json').value).toBe(text);
  expect(text.trimEnd().split('\n').length).toBeLessThan(60);
});
