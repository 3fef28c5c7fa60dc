import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { checkFile } from '../../src/content/check.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';

test('the tutorial leads from an empty folder to a won mission, with no problem on the way', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'first mission '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const blocks = [...readFileSync('docs/modding/tutorial.md', 'utf8').matchAll(/```jsonc\n(\/\/ (\S+)\n.*?)```/gs)];
  for (const [, text, name] of blocks) {
    writeFileSync(join(folder, name), text);
    expect((await checkFile(disk, join(folder, name))).map(formatProblem)).toEqual([]);
  }
  const { game, failure } = playScenario((await loadScenario(disk, join(folder, 'scenario.json'))).value);
  expect(failure?.message).toBeUndefined();
  expect(game.outcome).toBe('won');
});
