import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { loadBundle } from '../../src/content/level/bundle.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Importer } from '../../src/view/imports/importer.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { Blueprints } from '../../src/view/things/blueprints.ts';
import { HALL, filesOf } from '../play.ts';
import { SQUARE, embed, pictured, png, squareGlb, squareGltf } from './gltf-files.ts';

const RED = png(2, 1, () => [255, 0, 0, 255]);
const sideFile = (uri) => squareGltf({ buffers: [{ uri }] });
const load = (keys, files) =>
  loadLevel(filesOf({ 'level.json': { format: 1, rooms: HALL, ...keys }, ...files }), 'level.json');
const errorsIn = ({ problems }) => problems.filter(({ severity }) => severity === 'error').map(formatProblem);

async function stockOf(keys, files = {}, importer = new Importer()) {
  const loaded = await load(keys, files);
  expect(errorsIn(loaded)).toEqual([]);
  return importer.stockOf(loaded.value.art);
}

async function geometryOf(models, files) {
  const stock = await stockOf({ models }, files);
  const { geometry } = new Blueprints(stock, new MaterialLibrary(stock)).of('level:it');
  geometry.computeBoundingBox();
  return geometry;
}

test.each([
  ['a.glb', { 'a.glb': squareGlb() }],
  ['a.gltf', { 'a.gltf': squareGltf() }],
  ['art/a.gltf', { 'art/a.gltf': sideFile('../raw%20data.bin'), 'raw data.bin': SQUARE }],
])('%s gives its shape, scaled, in its colour, with nothing fetched', async (file, files) => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('no network'));
  const { boundingBox, attributes } = await geometryOf({ it: { file, scale: 2 } }, files);
  expect([...boundingBox.min, ...boundingBox.max]).toEqual([-1, 0, 0, 1, 2, 0]);
  expect(Array.from(attributes.color.array.slice(0, 3))).toEqual([1, 0.5, 0.25]);
  expect(Array.from(attributes.normal.array.slice(0, 3))).toEqual([0, 0, 1]);
  expect(Array.from(attributes.uv.array.slice(0, 6))).toEqual([0, 0, 1, 0, 1, 1]);
  expect(fetched).not.toHaveBeenCalled();
  fetched.mockRestore();
});

test("a file's nodes place its meshes, and another model can borrow it", async () => {
  const nodes = [{ children: [1], translation: [0, 3, 0] }, { mesh: 0 }];
  const models = { square: { file: 'a.glb' }, it: { parts: [{ model: 'square', at: [4, 0, 0] }, { sphere: 0.1 }] } };
  const { boundingBox } = await geometryOf(models, { 'a.glb': squareGlb({ nodes }) });
  expect([boundingBox.max.x, boundingBox.max.y]).toEqual([4.5, 4]);
});

test("a level's bundle carries all that its models refer to", async () => {
  const gltf = { ...sideFile('a.bin'), ...pictured('red.png') };
  const files = { 'art/a.gltf': gltf, 'art/a.bin': SQUARE, 'art/red.png': RED };
  const { value } = await load({ models: { it: { file: 'art/a.gltf' } } }, files);
  expect([...value.bundle.files.keys()].toSorted()).toEqual([...Object.keys(files), 'level.json'].toSorted());
  expect(errorsIn(await loadBundle(value.bundle, filesOf({}).stock))).toEqual([]);
});

const accessors = (change) => squareGltf().accessors.map((accessor) => ({ ...accessor, ...change }));

test.each([
  ['a word', 'it is not glTF: it holds neither JSON'],
  [{ asset: { version: '1.0' } }, 'at asset.version, only version 2 is read'],
  [squareGlb().subarray(0, 700), 'it is cut short'],
  [sideFile('../a.bin'), `"../a.bin" lies outside the level's folder`],
  [sideFile('%2e%2e/a.bin'), `"../a.bin" lies outside the level's folder`],
  [sideFile('/a.bin'), `lies outside the level's folder`],
  [squareGltf({ images: [{ uri: 'https://example.invalid/a.png' }] }), `lies outside the level's folder`],
  [sideFile('lost.bin'), 'it needs lost.bin, but no such file'],
  [sideFile('data:,?!'), 'is not base64'],
  [sideFile(embed(SQUARE.subarray(0, 50))), 'its buffer 0 is cut short'],
  [squareGltf(pictured(embed(SQUARE))), 'its image 0 is not a PNG, JPEG or WebP image'],
  [squareGltf({ extensionsRequired: ['KHR_draco_mesh_compression'] }), 'needs the extension KHR_draco'],
  [squareGltf({ nodes: [{ mesh: 0, children: [0] }] }), 'lies within itself'],
  [squareGltf({ nodes: [{ mesh: 3 }] }), 'it needs mesh 3'],
  [squareGltf({ nodes: [{}] }), 'its scene has no mesh'],
  [squareGltf({ accessors: accessors({ count: 9 }) }), 'accessor 0 runs past the end'],
  [squareGltf({ accessors: accessors({ count: 600_000, bufferView: undefined }) }), 'it has 600,000 vertices'],
])('a bad glTF file is refused with its cause (%#)', async (content, cause) => {
  const loaded = await load({ models: { it: { file: 'a.gltf' } } }, { 'a.gltf': content });
  expect(errorsIn(loaded)).toEqual([expect.stringContaining(cause)]);
});

test('a file that is no image is refused', async () => {
  const loaded = await load({ images: { it: { file: 'a.png' } } }, { 'a.png': 'a word' });
  expect(errorsIn(loaded)).toEqual([expect.stringContaining('a.png: it is not a PNG, JPEG or WebP image.')]);
});

test('a glTF file with a changed digit is refused, or shown, or left out with a warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const text = JSON.stringify(squareGltf());
  const places = [...text.matchAll(/(?<=[:[,])\d/g)].map(({ index }) => index);
  const trial = async (at, digit) => {
    const files = { 'a.gltf': text.slice(0, at) + digit + text.slice(at + 1) };
    const loaded = await load({ models: { it: { file: 'a.gltf' } } }, files);
    if (!loaded.value) {
      expect(errorsIn(loaded)[0]).toMatch(/Cannot read a.gltf: its? /);
      return;
    }
    warn.mockClear();
    const stock = await new Importer().stockOf(loaded.value.art);
    const built = new Blueprints(stock, new MaterialLibrary(stock)).of('level:it');
    expect(built !== undefined || warn.mock.calls.length > 0).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...places), fc.nat(9), trial), { seed: 6, numRuns: 25 });
  warn.mockRestore();
});

test('another level keeps the models and the layers whose recipes are the same, and no others', async () => {
  const importer = new Importer();
  const level = ({ size = 1, radius = 1, materials = {}, file = squareGlb() }) => {
    const models = {
      filed: { file: 'a.glb' },
      ball: { parts: [{ sphere: radius }] },
      borrower: { parts: [{ model: 'ball' }] },
      painted: { material: 'paint', parts: [{ sphere: 1 }] },
    };
    const paint = { footstep: 'stepTile', size };
    return stockOf({ models, materials: { ...materials, paint } }, { 'a.glb': file }, importer);
  };
  const first = await level({});
  const materials = new MaterialLibrary(first);
  const blueprints = new Blueprints(first, materials);
  const rebuiltBy = async (change) => {
    const names = ['filed', 'ball', 'borrower', 'painted'];
    const before = names.map((name) => blueprints.of(`level:${name}`));
    const stock = await level(change);
    materials.restock(stock);
    blueprints.restock(stock);
    return names.filter((name, at) => blueprints.of(`level:${name}`) !== before[at]);
  };
  expect(await rebuiltBy({ materials: { another: { footstep: 'stepTile' } } })).toEqual([]);
  expect(await rebuiltBy({ radius: 2 })).toEqual(['ball', 'borrower']);
  expect(await rebuiltBy({ radius: 2, size: 3 })).toEqual(['painted']);
  const file = squareGlb({ nodes: [{ mesh: 0, scale: [2, 2, 2] }] });
  expect(await rebuiltBy({ radius: 2, size: 3, file })).toEqual(['filed']);
});
