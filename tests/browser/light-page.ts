import { Mesh, Raycaster, Vector2, type Object3D } from 'three';
import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import { loadLevel, type Mission } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { type Value } from '../../src/ecs/index.ts';
import { quantiseLook } from '../../src/game/core/command.ts';
import { lightAt } from '../../src/game/light/light-model.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { TICK } from '../../src/space/math/time.ts';
import { addScaled, dot, subtract, vec } from '../../src/space/math/vector.ts';
import { evaluateHud } from '../../src/ui/hud/elements.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../src/view/renderer/view-settings.ts';
import { View } from '../../src/view/view.ts';

/** The eye's x, y and z, its yaw and its pitch. */
export type Vantage = readonly [number, number, number, number, number];

/** The light at one pixel, from 0 to 1, by the picture and by the game. */
export interface Sample {
  readonly pixel: readonly [number, number];
  readonly drawn: number;
  readonly counted: number;
  readonly ambient: number;
}

const [WIDTH, HEIGHT] = [320, 180];
/** Pixels between samples. */
const SPACING = 10;
/** Frames drawn before each measurement, since shadows are redrawn a few at a time. */
const FRAMES = 3;
/** Distance in metres from a surface at which the game's light is sampled, so that the surface does not shade its own point. */
const LIFT = 0.01;
/** Anything within this many metres of a floor or a wall is its trim, and counts as part of it. */
const TRIM = 0.13;

let mission: Mission | undefined;
let game: Simulation;
let view: View | undefined;
let canvas: HTMLCanvasElement;

/** Starts the level afresh, in a new view. */
export async function start(antialiasing: boolean, file = 'trial.json'): Promise<void> {
  const { value, problems } = mission ? { value: mission, problems: [] } : await loadLevel(bundledFiles, file);
  if (!value) throw new Error(problems.map(formatProblem).join('\n'));
  mission = value;
  view?.dispose();
  game = new Simulation(mission);
  canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  view = new View(canvas, game, mission.art);
  view.applySettings({ ...DEFAULT_VIEW_SETTINGS, antialiasing });
  view.lightOnly = true;
  await view.prepare();
}

export const evaluate = (expression: unknown): Value => game.evaluate(expression);
export const picture = (): string => canvas.toDataURL();

export function play(ticks: number, effects: unknown[] = []): void {
  for (let tick = 0; tick < ticks; tick++) {
    game.step({ buttons: 0, effects: tick === 0 ? effects : [] });
    view?.afterTick();
  }
}

/** Turns the player's head, draws the view, and reads the light on the player from the rules and from the gem. */
export function look(yaw: number, pitch: number): [Value, number] {
  game.step({ buttons: 0, look: quantiseLook(yaw, pitch) });
  view?.afterTick();
  view?.draw({ blend: 1, seconds: TICK, yaw, pitch });
  const gem = evaluateHud(game, mission.hud).find((element) => element.kind === 'gem');
  return [game.evaluate(['light', '$player']), gem.value];
}

/** Takes every pixel of an even grid that shows a floor, a wall or a solid, and asks the game about the point shown. */
export function sample([x, y, z, yaw, pitch]: Vantage): Sample[] {
  if (!view) throw new Error('Call `start` first.');
  const eye = vec(x, y, z);
  for (let frame = 0; frame < FRAMES; frame++) view.draw({ blend: 1, seconds: TICK, yaw, pitch, eye });
  const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  copy.drawImage(canvas, 0, 0, WIDTH, HEIGHT);
  const { data } = copy.getImageData(0, 0, WIDTH, HEIGHT);
  const { space } = game;
  const surfaces: Object3D[] = [];
  view.scene.traverseVisible((each) => each instanceof Mesh && each.material.name === 'surface' && surfaces.push(each));
  const sight = new Raycaster();
  const samples: Sample[] = [];
  for (let row = SPACING / 2; row < HEIGHT; row += SPACING) {
    for (let column = SPACING / 2; column < WIDTH; column += SPACING) {
      sight.setFromCamera(new Vector2((2 * column + 1) / WIDTH - 1, 1 - (2 * row + 1) / HEIGHT), view.camera);
      const wall = space.ray(eye, addScaled(eye, sight.ray.direction, 100));
      if (!wall || wall.normal.y < -0.5) continue;
      const [shown] = sight.intersectObjects(surfaces, false);
      if (!shown || Math.abs(dot(subtract(shown.point, wall.point), wall.normal)) > TRIM) continue;
      const point = addScaled(shown.point, wall.normal, LIFT);
      samples.push({
        pixel: [column, row],
        drawn: data[(row * WIDTH + column) * 4] / 255,
        counted: lightAt(space, point),
        ambient: space.terrain.rooms.at(point)?.ambient ?? 0,
      });
    }
  }
  return samples;
}
