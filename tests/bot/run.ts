// `npm run bot -- [MINUTES [SEED [LEVEL…]]]`
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { runBot } from './bot.ts';

const [minutes = '30', seed = '1', ...levels] = process.argv.slice(2);
for (const level of levels.length > 0 ? levels : ['chandlery', 'counting-house', 'workshop']) {
  const problems = runBot((await loadLevel(disk, `levels/${level}.json`)).value, Number(minutes), Number(seed));
  console.log([`${level}: ${problems.length} problems in ${minutes} minutes`, ...problems].join('\n  '));
  if (problems.length > 0) process.exitCode = 1;
}
