import { loadLevel } from '../content/level/load-level.ts';
import { formatProblem } from '../content/problems.ts';
import { Simulation } from '../game/simulation.ts';
import { Head } from '../game/walkers/properties.ts';
import { View } from '../view/view.ts';
import { bundledFiles } from './bundled-files.ts';

const name = new URLSearchParams(location.search).get('level') ?? 'chandlery';
const { value: level, problems } = await loadLevel(bundledFiles, `levels/${name}.json`);
for (const problem of problems) console.error(formatProblem(problem));
const canvas = document.querySelector('canvas');
if (level && canvas) {
  const game = new Simulation(level);
  game.step();
  const view = new View(canvas, game, level.art);
  await view.prepare();
  view.draw({ blend: 1, seconds: 0, ...game.world.read(game.player, Head) });
  Object.assign(window, { lampblack: { game, view } });
}
