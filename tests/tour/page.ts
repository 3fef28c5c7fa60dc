// This module runs in the browser, and draws each named room of a level.
import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { View } from '../../src/view/view.ts';
import { vantageOf } from './vantage.ts';

/** A pixel is near black if no channel exceeds this value, out of 255. */
const NEAR_BLACK = 12;
/** Each room is drawn for several frames, because shadows are redrawn a few at a time. */
const FRAMES = 5;

let game: Simulation;
let view: View;
let linked = 0;
const canvas = document.querySelector('canvas');

/** Loads a level, and returns the ids of the rooms that have a name. */
export async function start(file: string): Promise<string[]> {
  const { value: mission, problems } = await loadLevel(bundledFiles, file);
  if (!mission) throw new Error(problems.map(formatProblem).join('\n'));
  Object.assign(canvas.style, { width: '960px', height: '540px' });
  game = new Simulation(mission);
  for (let tick = 0; tick < 60; tick++) game.step();
  view = new View(canvas, game, mission.art);
  await view.prepare();
  const context = canvas.getContext('webgl2');
  const link = context.linkProgram.bind(context);
  context.linkProgram = (program) => (linked++, link(program));
  return mission.terrain.rooms.all.flatMap(({ id, name }) => (name ? [id] : [])).toSorted();
}

/** Draws a room, and returns its picture with the counts of the worst frame. */
export function visit(id: string) {
  const vantage = vantageOf(
    game,
    game.space.terrain.rooms.all.find((room) => room.id === id),
  );
  let [drawCalls, redraws] = [0, 0];
  linked = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    game.step();
    view.afterTick();
    view.draw({ blend: 1, seconds: 0.2, ...vantage });
    drawCalls = Math.max(drawCalls, view.counts.drawCalls);
    redraws = Math.max(redraws, view.counts.redraws);
  }
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  let dark = 0;
  for (let at = 0; at < data.length; at += 4) if (Math.max(data[at], data[at + 1], data[at + 2]) <= NEAR_BLACK) dark++;
  return { picture: canvas.toDataURL('image/jpeg', 0.9), dark: (4 * dark) / data.length, drawCalls, redraws, linked };
}
