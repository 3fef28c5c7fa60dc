import { disk } from '../../src/cli/disk.ts';
import { loadBundle } from '../../src/content/level/bundle.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Simulation } from '../../src/game/simulation.ts';

/** A game of a level that is given as a value, with the whole stock library and every declaration. */
export async function gameOf(level = {}) {
  const files = new Map([['level.json', new TextEncoder().encode(JSON.stringify({ format: 1, ...level }))]]);
  const { value, problems } = await loadBundle({ main: 'level.json', files }, disk.stock);
  if (!value) throw new Error(problems.slice(0, 10).map(formatProblem).join('\n'));
  return new Simulation(value);
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
export const named = (prefix: string, things: unknown[]) =>
  Object.fromEntries(things.map((thing, index) => [prefix + index, thing]));
