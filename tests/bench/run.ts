// `npm run -s bench -- [--json] [ROW…]`
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { figure, median, type Result } from './row.ts';

const GOALS = {
  iterate: 1.2,
  spawn: 6,
  properties: 8,
  links: 5,
  snapshot: 50,
  inherit: 0.4,
  physics: 25,
  rays: 100,
  stimuli: 20,
  paths: 0.5,
  scale: 0.85,
  lights: 3,
  realtime: 20,
  fluids: 10,
};
/** Two folders deep, like the built command, so that it finds `assets/` in the same way. */
const BUNDLE = 'test-results/bench/one-row.mjs';

async function measure(row: string): Promise<Result> {
  if (row !== 'lights')
    return JSON.parse(
      execFileSync(process.execPath, [BUNDLE, row], { stdio: ['ignore', 'pipe', 'inherit'] }).toString(),
    );
  const rounds = await (await import('./browser/lights.ts')).lights();
  const [ours, baseline] = ['ours', 'baseline'].map((key) => figure(median(rounds.map((round) => round[key]))));
  return {
    ratio: median(rounds.map((round) => round.baseline / round.ours)),
    notes: `ours ${ours} ms, three ${baseline} ms`,
  };
}

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((row) => !Object.hasOwn(GOALS, row));
if (unknown) throw new Error(`There is no row "${unknown}". The rows are ${Object.keys(GOALS).join(', ')}.`);

// Bundled with its constants folded, as the game is: tsx wraps every function to keep its name, which slows whatever makes closures.
buildSync({
  entryPoints: ['tests/bench/one-row.ts'],
  outfile: BUNDLE,
  bundle: true,
  minifySyntax: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
const ratios = {};
for (const row of positionals.length > 0 ? positionals : Object.keys(GOALS)) {
  const { ratio, notes } = await measure(row);
  ratios[row] = figure(ratio);
  const verdict = `${ratio >= GOALS[row] ? 'reaches' : 'MISSES'} ${GOALS[row]}`;
  if (!values.json) console.log(`${row.padEnd(11)}${String(ratios[row]).padEnd(8)}${verdict.padEnd(14)}${notes}`);
}
if (values.json) console.log(JSON.stringify(ratios));
