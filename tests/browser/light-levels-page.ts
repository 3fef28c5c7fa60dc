import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import { loadBundle } from '../../src/content/level/bundle.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { vec } from '../../src/space/math/vector.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../src/view/renderer/view-settings.ts';
import { View } from '../../src/view/view.ts';

const [WIDTH, HEIGHT] = [160, 90];
const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
let view: View | undefined;
let linked = 0;

/** Shows a level in the view that all levels share. Files are lists of bytes. */
export async function show(level: object, files: Record<string, number[]>): Promise<void> {
  const bytes = new Map(Object.entries(files).map(([path, list]) => [path, Uint8Array.from(list)]));
  bytes.set('level.json', new TextEncoder().encode(JSON.stringify({ format: 1, ...level })));
  const { value, problems } = await loadBundle({ main: 'level.json', files: bytes }, bundledFiles.stock);
  if (!value) throw new Error(problems.map(formatProblem).join('\n'));
  if (view) return view.show(new Simulation(value), value.art);
  view = new View(canvas, new Simulation(value), value.art);
  view.applySettings({ ...DEFAULT_VIEW_SETTINGS, antialiasing: false });
  await view.prepare();
  const context = canvas.getContext('webgl2');
  const link = context.linkProgram.bind(context);
  context.linkProgram = (program) => (linked++, link(program));
}

/** Draws from a place, and gives the bytes of the middle third of the picture. */
export function see([x, y, z, yaw, pitch]: number[], seconds = 0): number[] {
  view.draw({ blend: 1, seconds, yaw, pitch, eye: vec(x, y, z) });
  const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return [...copy.getImageData(WIDTH / 3, HEIGHT / 3, WIDTH / 3, HEIGHT / 3).data];
}

/** What the GPU holds, and how many shaders have been linked since the first level was ready. */
export function gpuUsage(): object {
  const { programs, geometries, textures } = view.counts;
  return { programs, geometries, textures, linked };
}
