import { Vector3 } from 'three';
import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { vec } from '../../src/space/math/vector.ts';
import { View } from '../../src/view/view.ts';

const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
let view: View;

export async function start(): Promise<void> {
  const { value: mission, problems } = await loadLevel(bundledFiles, 'trial.json');
  if (!mission) throw new Error(problems.map(formatProblem).join('\n'));
  view = new View(canvas, new Simulation(mission), mission.art);
  await view.prepare();
}

/** Draws the level from an eye that looks north, and gives the picture's address. */
export function draw([x, y, z]: number[], lightOnly = false, yaw = 0, pitch = 0): string {
  view.lightOnly = lightOnly;
  // Shadows are redrawn a few at a time.
  for (let frame = 0; frame < 2; frame++) view.draw({ blend: 1, seconds: 0, yaw, pitch, eye: vec(x, y, z) });
  copy.drawImage(canvas, 0, 0, copy.canvas.width, copy.canvas.height);
  return canvas.toDataURL();
}

/** The red, green and blue in which each point of the world was last drawn. */
export function coloursAt(points: number[][]): number[][] {
  return points.map((point) => {
    const { x, y } = new Vector3(...point).project(view.camera);
    const { width, height } = copy.canvas;
    return [...copy.getImageData(((1 + x) / 2) * width, ((1 - y) / 2) * height, 1, 1).data].slice(0, 3);
  });
}
