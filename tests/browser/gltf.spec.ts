import { expect, test } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { embed, png, squareGlb } from '../entities/gltf-files.ts';
import type * as harness from './gltf-page.ts';
import { openHarness } from './harness.ts';

declare const window: { harness: typeof harness };

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const [CLAMP, MIRROR, NEAREST] = [33071, 33648, 9728];
/** Red on the left and green on the right, with these alphas. */
const halves = (left = 255, right = 255, width = 16) =>
  png(width, 2, (x) => (x < width / 2 ? [...RED, left] : [...GREEN, right]));

/** An unlit metre square, unless `material` has other extensions. */
function square(image: Buffer, { material = {}, sampler = {}, transform = {}, factor = [1, 1, 1, 1], node = {} } = {}) {
  const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: transform } };
  const pbrMetallicRoughness = { baseColorTexture, baseColorFactor: factor, metallicFactor: 0 };
  return squareGlb({
    nodes: [{ mesh: 0, ...node }],
    materials: [{ pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} }, ...material }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [sampler],
    images: [{ uri: embed(image) }],
  });
}

const twice = { scale: [2, 1] };
const middle = { scale: [0.1, 1], offset: [0.45, 0] };
const glowing = { extensions: {}, emissiveFactor: [0.4, 0.4, 0], emissiveTexture: { index: 0 } };
const turned = { rotation: [0, 1, 0, 0] };

/** Each square, and the channels that are bright at four points across it. A blue sheet lies behind them all. */
const SQUARES: Record<string, [Buffer, string]> = {
  repeat: [square(halves(), { transform: twice }), 'r g r g'],
  clamp: [square(halves(), { transform: twice, sampler: { wrapS: CLAMP } }), 'r g g g'],
  mirror: [square(halves(), { transform: twice, sampler: { wrapS: MIRROR } }), 'r g g r'],
  linear: [square(halves(255, 255, 2), { transform: middle }), 'rg rg rg rg'],
  nearest: [square(halves(255, 255, 2), { transform: middle, sampler: { magFilter: NEAREST } }), 'r r g g'],
  opaque: [square(halves(0, 100), { factor: [1, 1, 1, 0] }), 'r r g g'],
  opaqueAndLarge: [square(halves(0, 100, 1024)), 'r r g g'],
  mask: [square(halves(100, 150, 1024), { material: { alphaMode: 'MASK' } }), 'b b g g'],
  cutoff: [square(halves(100, 50), { material: { alphaMode: 'MASK', alphaCutoff: 0.3 } }), 'r r b b'],
  blend: [square(halves(128, 255), { material: { alphaMode: 'BLEND' } }), 'rb rb g g'],
  blendFactor: [square(halves(255, 0), { material: { alphaMode: 'BLEND' }, factor: [1, 1, 1, 0.55] }), 'rb rb b b'],
  emissive: [square(halves(), { material: glowing, factor: [0, 0, 0, 1] }), 'r r g g'],
  back: [square(halves(), { node: turned }), 'b b b b'],
  twoSided: [square(halves(), { node: turned, material: { doubleSided: true } }), 'g g r r'],
  mirrored: [square(halves(), { node: { scale: [-1, 1, 1] } }), 'g g r r'],
};

/** Named by its channels that are nearly as bright as the brightest. The tone curve gives pure green some red. */
const nameOf = (colour: number[]) =>
  ['r', 'g', 'b'].filter((_, at) => colour[at] > Math.max(60, Math.max(...colour) * 0.68)).join('');

test('glTF materials are drawn, and cast shadows, as the format says', async ({ page }) => {
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const names = Object.keys(SQUARES);
  const placeOf = (index: number) => [((index % 5) - 2) * 1.2, 0.4 + Math.floor(index / 5) * 1.2, 0];
  const entity = (asset: string, at: number[], props = {}) => ({
    is: 'Object',
    at,
    props: { Model: { asset }, ...props },
  });
  const screen = (asset: string, x: number) =>
    entity(asset, [x, 1, 0], { Shape: { width: 1, height: 1, depth: 0.02, opaque: true } });
  const sheet = square(png(1, 1, () => [...BLUE, 255]));
  const level = {
    rooms: {
      gallery: { min: [-5, 0, -2], max: [5, 6, 6], style: 'opening', ambient: 0 },
      shadows: { min: [17, 0, -1], max: [23, 4, 6], style: 'opening', ambient: 0 },
    },
    models: {
      ...Object.fromEntries(names.map((name) => [name, { file: `${name}.glb` }])),
      sheet: { file: 'sheet.glb', scale: 8 },
    },
    entities: {
      ...Object.fromEntries(names.map((name, index) => [name, entity(name, placeOf(index))])),
      // With the one above, it is drawn as an instance.
      secondMask: entity('mask', placeOf(15)),
      sheet: entity('sheet', [0, 0, -0.1]),
      lamp: { is: 'Object', at: [20, 1.5, 2], props: { Light: { on: true, radius: 12, brightness: 1 } } },
      maskScreen: screen('mask', 19.4),
      blendScreen: screen('blendFactor', 20.6),
    },
  };
  const files = Object.fromEntries(names.map((name) => [`${name}.glb`, SQUARES[name][0]]));
  await openHarness(page, 'tests/browser/gltf-page.ts', level, { ...files, 'sheet.glb': sheet });
  await page.evaluate(() => window.harness.start());
  const draw = async (name: string, eye: number[], lightOnly: boolean, points: number[][]) => {
    const url = await page.evaluate((asked) => window.harness.draw(asked.eye, asked.lightOnly), { eye, lightOnly });
    writeFileSync(test.info().outputPath(`${name}.png`), Buffer.from(url.split(',')[1], 'base64'));
    return page.evaluate((asked) => window.harness.coloursAt(asked), points);
  };

  const across = ([x, y]: number[]) => [-3, -1, 1, 3].map((eighths) => [x + eighths / 8, y + 0.5, 0]);
  const expected = { ...Object.fromEntries(names.map((name) => [name, SQUARES[name][1]])), instance: 'b b g g' };
  const points = Object.keys(expected).flatMap((_, index) => across(placeOf(index)));
  const seen = (await draw('gallery', [0, 2.7, 4], false, points)).map(nameOf);
  const rows = Object.keys(expected).map((name, index) => [name, seen.slice(4 * index, 4 * index + 4).join(' ')]);
  expect(Object.fromEntries(rows)).toEqual(expected);

  // The wall is half as far again from the lamp as the screens are. The eye looks over them.
  const behind = [19.15, 19.65, 20.35, 20.85].map((x) => [20 + (x - 20) * 1.5, 2, -1]);
  const light = await draw('shadows', [20, 2.9, 2], true, behind);
  expect(light.map(([red]) => red > 30)).toEqual([true, false, false, true]);
  expect(errors).toEqual([]);
});
