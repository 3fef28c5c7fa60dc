import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { disk } from '../src/cli/disk.ts';
import { formatProblem } from '../src/content/problems.ts';
import { loadScenario } from '../src/content/scenario/scenario.ts';

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .map((file) => `${folder}/${file}`);

export async function load(file) {
  const { value: scenario, problems } = await loadScenario(disk, file);
  expect(problems.filter(({ severity }) => severity === 'error').map(formatProblem)).toEqual([]);
  return scenario;
}
