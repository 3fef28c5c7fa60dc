import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { runBot } from './bot.ts';

test.each(['chandlery', 'counting-house'])('a bot with random input finds no problem in %s', async (level) => {
  expect(runBot((await loadLevel(disk, `levels/${level}.json`)).value, 1.5, 7)).toEqual([]);
});
