// Runs in the browser: draws one hall twice.
import { ACESFilmicToneMapping, Mesh, MeshStandardMaterial, PointLight, Scene, WebGLRenderer } from 'three';
import { bundledFiles } from '../../../src/app/mods/bundled-files.ts';
import { loadLevel } from '../../../src/content/level/load-level.ts';
import { formatProblem } from '../../../src/content/problems.ts';
import { Simulation } from '../../../src/game/simulation.ts';
import { TICK } from '../../../src/space/math/time.ts';
import type { Viewpoint } from '../../../src/space/terrain/room.ts';
import { readLamps } from '../../../src/view/lighting/lamps.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../../src/view/renderer/view-settings.ts';
import { View } from '../../../src/view/view.ts';

const [WIDTH, HEIGHT] = [640, 360];
const FRAMES = 2;
/** A lit pixel is this much redder than it is blue, out of 255. Only torches make it so: the fill is blue. */
const WARMTH = 8;
const MIN_LIT = 0.4;

interface Painter {
  readonly canvas: HTMLCanvasElement;
  draw(): void;
}

let painters: Record<'ours' | 'baseline', Painter>;

const newCanvas = () => Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });

/** Reads pixels back, which blocks until the frame is finished. */
function read({ canvas }: Painter, width: number, height: number): Uint8Array {
  const [context, bytes] = [canvas.getContext('webgl2'), new Uint8Array(4 * width * height)];
  context.readPixels(0, 0, width, height, context.RGBA, context.UNSIGNED_BYTE, bytes);
  return bytes;
}

/** The meshes that the view draws, one by one, under three's own lights and material, with no textures. */
function stockPainter(game: Simulation, view: View): Painter {
  const canvas = newCanvas();
  const renderer = new WebGLRenderer({ canvas, preserveDrawingBuffer: true });
  renderer.toneMapping = ACESFilmicToneMapping;
  const scene = new Scene();
  const material = new MeshStandardMaterial({ vertexColors: true });
  view.scene.traverseVisible((mesh) => {
    if (!(mesh instanceof Mesh) || mesh.material.name !== 'surface' || 'isInstancedMesh' in mesh) return;
    const copy = new Mesh(mesh.geometry, material);
    copy.applyMatrix4(mesh.matrixWorld);
    scene.add(copy);
  });
  for (const { at, colour, power, radius } of readLamps(game.space)) {
    const light = new PointLight(colour, power, radius);
    light.position.copy(at);
    scene.add(light);
  }
  return { canvas, draw: () => renderer.render(scene, view.camera) };
}

export async function start(vantage: Viewpoint, lamps: number): Promise<void> {
  const { value: mission, problems } = await loadLevel(bundledFiles, 'trial.json');
  if (!mission) throw new Error(problems.map(formatProblem).join('\n'));
  const [game, canvas] = [new Simulation(mission), newCanvas()];
  game.step();
  const view = new View(canvas, game, mission.art);
  // The baseline has none either.
  view.applySettings({ ...DEFAULT_VIEW_SETTINGS, antialiasing: false });
  await view.prepare();
  const ours = { canvas, draw: () => view.draw({ blend: 1, seconds: TICK, ...vantage }) };
  ours.draw();
  if (view.counts.lamps !== lamps) throw new Error(`${view.counts.lamps} lamps shine, of ${lamps}.`);
  painters = { ours, baseline: stockPainter(game, view) };
  for (const [name, painter] of Object.entries(painters)) {
    painter.draw();
    const bytes = read(painter, WIDTH, HEIGHT);
    const lit = bytes.filter((red, at) => at % 4 === 0 && red > bytes[at + 2] + WARMTH).length / (WIDTH * HEIGHT);
    if (lit < MIN_LIT) throw new Error(`Torches light only ${Math.round(100 * lit)}% of the picture "${name}".`);
  }
}

export function round(): { ours: number; baseline: number } {
  const spent = { ours: 0, baseline: 0 };
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const [name, painter] of Object.entries(painters)) {
      const began = performance.now();
      painter.draw();
      read(painter, 1, 1);
      spent[name] += (performance.now() - began) / FRAMES;
    }
  }
  return spent;
}
