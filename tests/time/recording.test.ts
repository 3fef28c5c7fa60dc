import { expect, test } from 'vitest';
import { writeRecording } from '../../src/content/scenario/recording.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { IDLE, maskOf } from '../../src/game/core/command.ts';
import { filesOf, problemsIn } from '../play.ts';
import { begin, warehouse } from './warehouse.ts';

const turning = (tick) => ({ buttons: maskOf(['crouch']), look: { yaw: 10 * Math.floor(tick / 250), pitch: 0 } });

async function replay(recording) {
  const { value, problems } = await loadScenario(filesOf({ 'bug.json': recording }), 'bug.json');
  expect(problems).toEqual([]);
  return playScenario(value).failure?.message;
}

test('a recording checks its hash every 10 s and at its end, and a drift fails with its time', async () => {
  // The history is too small to reach back to the checkpoints, and the first is played over after a rewind.
  const timeline = begin('normal', 200_000);
  while (timeline.game.tick < 605) timeline.step(IDLE);
  timeline.seek(595);
  while (timeline.game.tick < 1230) timeline.step(turning(timeline.game.tick));
  expect(timeline.oldest).toBeGreaterThan(600);
  const recording = JSON.parse(writeRecording(warehouse, timeline));
  expect(recording.steps.flatMap(Object.keys)).toEqual(['replay', 'hash', 'replay', 'hash', 'replay', 'hash']);
  expect(recording.steps.at(-1)).toEqual({ hash: timeline.game.hash() });
  expect(await replay(recording)).toBeUndefined();

  recording.steps[2].replay[0][1] = maskOf(['forward']);
  expect(await replay(recording)).toContain('step 4, at tick 1200: The game drifted between 10 s and 20 s of play');
});

test('a recording of no play is a single hash, which may be typed in capitals', async () => {
  const timeline = begin();
  const recording = JSON.parse(writeRecording(warehouse, timeline));
  expect(recording.steps).toEqual([{ hash: timeline.game.hash() }]);
  expect(await replay({ ...recording, steps: [{ hash: timeline.game.hash().toUpperCase() }] })).toBeUndefined();
  expect(await replay({ ...recording, steps: [{ hash: '0'.repeat(16) }] })).toContain('drifted by 0.02 s');
});

test('a hash that is cut short is an error in the file', async () => {
  const problems = await problemsIn({ format: 1, level: { format: 1 }, steps: [{ hash: 'abc123' }] });
  expect(problems).toEqual([expect.stringContaining('16 hex digits')]);
});
