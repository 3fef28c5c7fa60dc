import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSave, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { writeRecording } from '../../src/content/scenario/recording.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { diff } from '../../src/ecs/index.ts';
import { IDLE } from '../../src/game/core/command.ts';
import { filesOf } from '../play.ts';
import { begin, randomPlay, warehouse } from './warehouse.ts';

const share = fc.double({ min: 0, max: 1, noNaN: true });
const SEEDED = { seed: 1225, numRuns: 6 };

/** The hash after each tick, by tick. */
function playAndHash(timeline, commands) {
  const hashes = [];
  hashes[timeline.game.tick] = timeline.game.hash();
  for (const command of commands) {
    timeline.step(command);
    hashes[timeline.game.tick] = timeline.game.hash();
  }
  return hashes;
}

test('a rewind of any length gives the hash of that tick, and the same commands then lead to the same end', () => {
  const check = (commands, shares) => {
    const timeline = begin();
    const hashes = playAndHash(timeline, commands);
    for (const each of shares) {
      timeline.seek(1 + Math.round(each * commands.length));
      expect(timeline.game.hash()).toBe(hashes[1 + Math.round(each * commands.length)]);
    }
    for (const command of commands.slice(timeline.game.tick - 1)) timeline.step(command);
    expect(timeline.game.hash()).toBe(hashes.at(-1));
  };
  fc.assert(fc.property(randomPlay, fc.array(share, { minLength: 10, maxLength: 10 }), check), SEEDED);
});

test('a delta applied to one world gives the other, across branches, and leaves the first game alone', () => {
  const check = (first, second, branchPoint) => {
    const timeline = begin();
    const { game } = timeline;
    for (const command of first) timeline.step(command);
    const [here, hereHash] = [game.moment(), game.hash()];
    timeline.seek(branchPoint * first.length);
    for (const command of second) timeline.step(command);
    const [there, thereHash] = [game.moment(), game.hash()];

    const fork = game.fork(here);
    expect(fork.hash()).toBe(hereHash);
    fork.apply(structuredClone(diff(here, there)));
    expect(fork.hash()).toBe(thereHash);
    for (const command of first.slice(0, 30)) fork.step(command);
    expect(game.hash()).toBe(thereHash);
    for (const command of first.slice(0, 30)) game.step(command);
    expect(game.hash()).toBe(fork.hash());
  };
  fc.assert(fc.property(randomPlay, randomPlay, share, check), { ...SEEDED, numRuns: 4 });
});

test('history is capped by bytes, and a moment that someone holds outlives it', () => {
  const timeline = begin('easy', 200_000);
  const [early, hash] = [timeline.game.moment(), timeline.game.hash()];
  for (let tick = 0; tick < 900; tick++) timeline.step(IDLE);
  expect(timeline.bytes).toBeLessThanOrEqual(200_000);
  expect(timeline.oldest).toBeGreaterThan(300);
  timeline.seek(0);
  expect(timeline.game.tick).toBe(timeline.oldest);
  expect(timeline.game.fork(early).hash()).toBe(hash);
});

test('the difficulty limits a rewind, and a second one gets no further', () => {
  const timeline = begin('hard');
  for (let tick = 1; tick < 600; tick++) timeline.step(IDLE);
  expect(timeline.earliest).toBe(600 - 8 * 60);
  timeline.seek(timeline.earliest);
  timeline.step(IDLE);
  expect(timeline.earliest).toBe(600 - 8 * 60);
});

test('a recording replays by itself to the same hash, after a rewind and after a load', async () => {
  const [first, second] = fc.sample(randomPlay, { seed: 5, numRuns: 2 });
  const timeline = begin('hard');
  const expectReplay = async () => {
    const text = writeRecording(warehouse, timeline);
    const { value, problems } = await loadScenario(filesOf({ 'bug.json': text }), 'bug.json');
    expect(problems).toEqual([]);
    const { game } = playScenario(value);
    expect([game.tick, game.hash()]).toEqual([timeline.game.tick, timeline.game.hash()]);
    expect(text).toContain(`hash=${game.hash()}`);
  };
  for (const command of first) timeline.step(command);
  const { state } = readSave(writeSave(warehouse, timeline.game));
  timeline.seek(50);
  for (const command of [...second, IDLE, IDLE]) timeline.step(command);
  await expectReplay();

  restoreGame(timeline.game, state);
  timeline.begin(state);
  for (const command of second) timeline.step(command);
  await expectReplay();
});
