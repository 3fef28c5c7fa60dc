import { readFileSync, readdirSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { View } from '../../src/view/view.ts';
import { squareGltf } from '../entities/gltf-files.ts';
import { fakeCanvas } from './fake-gl.ts';
import { violationsIn } from './glsl-rules.ts';
import { startGame } from './start-game.ts';

// Only a level with a window has moonbeams, and only one with a glTF file, a sea or grass has the shaders for it.
const LEVEL = {
  moon: { yaw: 90, pitch: 40 },
  horizon: 'sea',
  rooms: {
    hall: { min: [0, 0, 0], max: [4, 3, 4] },
    window: { min: [-0.4, 1, 1], max: [0, 2, 2], style: 'opening' },
    yard: { min: [-4, 0, 0], max: [-0.4, 3, 4], style: 'yard', floor: 'turf' },
  },
  models: { sign: { file: 'sign.gltf' } },
  entities: { start: { is: 'PlayerStart', at: [2, 0, 2] } },
};

afterEach(() => vi.unstubAllGlobals());

const nameOf = (source: string): string => /#define SHADER_NAME (.*)/.exec(source)[1];

test('every shader that a view compiles, as three assembles it, is portable', async () => {
  const { canvas, shaders } = fakeCanvas();
  const { game, art } = await startGame(LEVEL, { 'sign.gltf': squareGltf() });
  await new View(canvas, game, art).prepare();

  const violations = shaders.flatMap((shader) =>
    violationsIn(shader).map(({ rule, code }) => `${nameOf(shader.source)}, ${shader.stage}, ${rule}: ${code}`),
  );
  expect(violations).toEqual([]);

  // No material escapes the check: each `main` in the sources is among those that were compiled.
  const written = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => readFileSync(`src/${file}`, 'utf8').match(/void main\(\)[^`]*/g) ?? []);
  const linesOf = (main: string): string[] => main.split('\n').filter((line) => !/\$\{|#include/.test(line));
  const isCompiled = (main: string) =>
    shaders.some(({ source }) => linesOf(main).every((line) => source.includes(line)));
  expect(written.length).toBeGreaterThan(25);
  expect(written.filter((main) => !isCompiled(main))).toEqual([]);
  expect(shaders.filter(({ source }) => nameOf(source) === '')).toEqual([]);
});

const PRELUDE = `
#define texture2D texture
uniform sampler2D map; uniform highp sampler2DShadow lamps, moon; uniform float x; uniform vec3 p;
vec4 look() { return texture2D(map, p.xy); }
float shade(highp sampler2DShadow given, vec3 at) { return textureLod(given, at, 0.0); }`;

const rulesOf = (stage, body: string) =>
  violationsIn({ stage, source: `${PRELUDE}\nvoid main() { float y; ${body} }\n` }).map(({ rule }) => rule);

test.each([
  ['do-while', 'fragment', 'if (x > 0.0) do y++; while (y < x);'],
  ['shadow', 'vertex', 'y = textureLod(moon, p, 0.0);'],
  ['shadow', 'fragment', 'y = texture(lamps, p);'],
  ['shadow', 'fragment', 'y = shade(moon, p);'],
  ['shadow', 'fragment', 'y = textureGrad(moon, p, p.xy, vec2(0.0));'],
  ['gradient', 'vertex', 'look();'],
  ['gradient', 'fragment', 'while (y < x) y += look().x;'],
  ['gradient', 'fragment', 'look(); for (int i = 0; i < int(x); i++) look();'],
  ['gradient', 'fragment', 'if (x > 0.0) y = 1.0; else y = fwidth(x);'],
  ['gradient', 'fragment', 'y = x > 0.0 ? dFdx(x) : 0.0;'],
  ['gradient', 'fragment', 'if (x > 0.0) return; look();'],
  ['smoothstep', 'fragment', 'y = smoothstep(0.5, -0.1, x);'],
  ['smoothstep', 'fragment', 'y = smoothstep(1.0, 1.0, x);'],
  ['smoothstep', 'fragment', 'y = smoothstep(x, -x, y);'],
  ['negative', 'fragment', 'y = pow(1.0 - abs(x), 2.0);'],
  ['negative', 'vertex', 'y = sqrt(max(x, -1.0));'],
  ['negative', 'fragment', 'y = inversesqrt(dot(p, p.yzx));'],
  ['negative', 'fragment', 'y = log2(x);'],
  ['clamp', 'fragment', 'y = clamp(x, 1.0, 0.0);'],
])('the rule "%s" refuses, in a %s shader: %s', (rule, stage, body) => {
  expect(rulesOf(stage, body)).toEqual([rule]);
});

test('the rules allow the portable forms', () => {
  const anywhere = `while (y < x) y += textureGrad(moon, p, vec2(0.0), vec2(0.0)) + textureLod(map, p.xy, 0.0).x;
    y = smoothstep(-0.1, 0.5, x) + pow(max(x, 0.0), 2.0) + sqrt(dot(p, p) + 1.0);`;
  expect(rulesOf('vertex', anywhere)).toEqual([]);
  expect(rulesOf('fragment', `${anywhere} if (look().x > fwidth(x)) discard;`)).toEqual([]);
});
