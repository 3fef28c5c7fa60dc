import { afterEach, expect, test, vi } from 'vitest';
import { MAX_PIXELS, drawingBufferSize } from '../../src/view/renderer/pixel-budget.ts';
import { DEFAULT_VIEW_SETTINGS } from '../../src/view/renderer/view-settings.ts';
import { View } from '../../src/view/view.ts';
import { fakeCanvas, type Shader } from './fake-gl.ts';
import { startGame } from './start-game.ts';

const FRAME = { blend: 1, seconds: 0, yaw: 0, pitch: 0 };

afterEach(() => vi.unstubAllGlobals());

async function open(compileLog?: (shader: Shader) => string) {
  const fake = fakeCanvas(compileLog);
  const errors: Error[] = [];
  vi.stubGlobal('reportError', (error) => errors.push(error));
  const { game, art } = await startGame({ entities: { start: { is: 'PlayerStart', at: [0, 0, 0] } } });
  return { ...fake, errors, view: new View(fake.canvas, game, art) };
}

test('flat varyings come from the first vertex, also in a restored context', async () => {
  const { view, canvas, callsOf } = await open();
  await view.prepare();
  canvas.dispatchEvent(new Event('webglcontextrestored'));
  expect(callsOf('provokingVertexWEBGL')).toEqual([
    ['FIRST_VERTEX_CONVENTION_WEBGL'],
    ['FIRST_VERTEX_CONVENTION_WEBGL'],
  ]);
});

test('the array of colours has its mipmaps before a shader reads it, since it is incomplete without them', async () => {
  const { view, calls } = await open();
  await view.prepare();
  const readsArray = ({ source }: Shader): boolean => source.includes('sampler2DArray colours');
  const firstRead = calls.findIndex(([name, program]) => name === 'useProgram' && program.some(readsArray));
  expect(firstRead).toBeGreaterThan(0);
  expect(calls.slice(0, firstRead)).toContainEqual(['generateMipmap', 'TEXTURE_2D_ARRAY']);
});

test('low detail draws fewer raindrops', async () => {
  const { view } = await open();
  await view.prepare();
  const drops = [1, 0.25].map((detail) => {
    view.applySettings({ ...DEFAULT_VIEW_SETTINGS, detail });
    view.draw(FRAME);
    return view.scene.getObjectByName('rain').geometry.instanceCount;
  });
  expect(drops).toEqual([7000, 1750]);
});

const refuseRain = ({ stage, source }: Shader): string =>
  stage === 'vertex' && source.includes('SHADER_NAME rain') ? 'error X4532' : '';

test("a shader that does not compile is reported by name, with the driver's log", async () => {
  const { view, errors } = await open(refuseRain);
  await view.prepare();
  expect(new Set(errors.map(String))).toEqual(
    new Set(['ShaderError: The shader "rain" did not compile.\nVertex shader: error X4532']),
  );
});

test('a lost context is not taken for a failed shader', async () => {
  const { view, errors, state } = await open(refuseRain);
  state.lost = true;
  await view.prepare();
  expect(errors).toEqual([]);
});

test('antialiasing comes and goes between frames, and compiles nothing', async () => {
  const { view, shaders, callsOf } = await open();
  view.applySettings({ ...DEFAULT_VIEW_SETTINGS, antialiasing: false });
  await view.prepare();
  const compiled = shaders.length;
  const resolves = [true, false, true].map((antialiasing) => {
    view.applySettings({ ...DEFAULT_VIEW_SETTINGS, antialiasing });
    view.draw(FRAME);
    return callsOf('blitFramebuffer').length;
  });
  expect(resolves).toEqual([1, 1, 2]);
  expect(callsOf('texParameterf').map(([, , anisotropy]) => anisotropy)).toEqual([8, 1, 8]);
  expect(shaders).toHaveLength(compiled);
});

test('the drawing buffer follows the pixel ratio', async () => {
  const { view, canvas } = await open();
  await view.prepare();
  const widths = [1, 1.25, 3, 0.5].map((ratio) => {
    vi.stubGlobal('devicePixelRatio', ratio);
    view.draw(FRAME);
    return canvas.width;
  });
  expect(widths).toEqual([1280, 1600, 1920, 640]);
});

test.each([
  ['a full HD screen', [1920, 1080], 1, 1, [1920, 1080]],
  ['low quality', [640, 360], 1, 0.6, [384, 216]],
  ['a 4K screen', [3840, 2160], 1, 1, [2560, 1440]],
  ['a 5K screen', [2560, 1440], 2, 1, [2560, 1440]],
  ['a 5K screen at high quality', [2560, 1440], 2, 1.5, [3840, 2160]],
  ['a 4K screen at half the resolution', [3840, 2160], 1, 0.5, [1280, 720]],
  ['the lowest resolution', [1280, 720], 1, 0.125, [256, 144]],
  ['a tiny frame', [160, 90], 1, 0.5, [160, 90]],
  ['a strip wider than a texture', [16_384, 100], 1, 1, [8192, 50]],
])('the drawing buffer for %s', (_, [width, height], ratio, sharpness, wanted) => {
  const size = drawingBufferSize({ width, height }, ratio, sharpness, 8192);
  expect([size.width, size.height]).toEqual(wanted);
  expect(size.width * size.height).toBeLessThanOrEqual(MAX_PIXELS * Math.max(1, sharpness ** 2));
});
