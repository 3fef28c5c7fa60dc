import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { loadBundle } from '../../src/content/level/bundle.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { ModelCache } from '../../src/view/entities/model-cache.ts';
import { Importer } from '../../src/view/imports/importer.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { HALL, filesOf } from '../play.ts';
import { SQUARE, cubesGltf, embed, pictured, png, squareGlb, squareGltf } from './gltf-files.ts';

const RED = png(2, 1, () => [255, 0, 0, 255]);
const sideFile = (uri) => squareGltf({ buffers: [{ uri }] });
const load = (keys, files) =>
  loadLevel(filesOf({ 'level.json': { format: 1, rooms: HALL, ...keys }, ...files }), 'level.json');
const errorsIn = ({ problems }) => problems.filter(({ severity }) => severity === 'error').map(formatProblem);

async function decodeArt(keys, files = {}, importer = new Importer()) {
  const loaded = await load(keys, files);
  expect(errorsIn(loaded)).toEqual([]);
  return importer.decodeArt(loaded.value.art);
}

async function geometryOf(models, files) {
  const decoded = await decodeArt({ models }, files);
  const { geometry } = new ModelCache(decoded, new MaterialLibrary(decoded)).get('level:it');
  geometry.computeBoundingBox();
  return geometry;
}

test('a node that is marked as collision is not drawn, nor are its children', async () => {
  const nodes = [{ mesh: 0 }, { mesh: 0, name: 'UCX_hut', scale: [5, 5, 5], children: [2] }, { mesh: 0 }];
  const { boundingBox } = await geometryOf({ it: { file: 'a.gltf' } }, { 'a.gltf': cubesGltf(nodes) });
  expect([...boundingBox.max]).toEqual([0.5, 0.5, 0.5]);
});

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

const listOf = ({ array }) => Array.from(array, (value) => Math.round(value * 1000) / 1000 + 0);
const withPrimitive = (keys, mesh = {}) => ({
  meshes: [{ primitives: [{ ...squareGltf().meshes[0].primitives[0], ...keys }], ...mesh }],
});
const textured = (baseColorTexture) => ({
  ...pictured(embed(RED)),
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...baseColorTexture } } }],
});
const squareWith = (keys) => geometryOf({ it: { file: 'a.glb' } }, { 'a.glb': squareGlb(keys) });

test('a texture is scaled, then rotated, then offset, in the UV set that the transform names', async () => {
  // Node cannot decode images.
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const KHR_texture_transform = { scale: [2, 3], rotation: Math.PI / 2, offset: [0.5, 0.25], texCoord: 1 };
  const { attributes } = await squareWith({
    ...textured({ texCoord: 0, extensions: { KHR_texture_transform } }),
    ...withPrimitive({ attributes: { POSITION: 0, TEXCOORD_1: 1 } }),
  });
  // (0, 1) goes to (3.5, 0.25), (1, 1) to (3.5, -1.75) and (1, 0) to (0.5, -1.75). Then v is turned to run upwards.
  expect(listOf(attributes.uv).slice(0, 6)).toEqual([3.5, 0.75, 3.5, 2.75, 0.5, 2.75]);
});

test("a morph target's default weight is applied", async () => {
  const { boundingBox } = await squareWith(withPrimitive({ targets: [{ POSITION: 0 }] }, { weights: [0.5] }));
  expect([boundingBox.max.x, boundingBox.max.y]).toEqual([0.75, 1.5]);
});

test('vertex colours multiply the base colour and its alpha, and blended triangles are drawn again last', async () => {
  const colours = Buffer.from([255, 0, 255, 51, 255, 0, 255, 51, 255, 0, 255, 51, 255, 0, 255, 51]);
  const { accessors: list, bufferViews, buffers } = squareGltf();
  const gltf = squareGltf({
    ...withPrimitive({ attributes: { POSITION: 0, COLOR_0: 3 } }),
    materials: [{ alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorFactor: [0.5, 1, 1, 0.5] } }],
    accessors: [...list, { bufferView: 3, componentType: 5121, normalized: true, count: 4, type: 'VEC4' }],
    bufferViews: [...bufferViews, { buffer: 1, byteLength: 16 }],
    buffers: [...buffers, { uri: embed(colours) }],
  });
  const { attributes, groups } = await geometryOf(
    { it: { file: 'a.gltf', parts: [{ box: [1, 1, 1] }] } },
    { 'a.gltf': gltf },
  );
  expect(listOf(attributes.color).slice(0, 3)).toEqual([0.5, 0, 1]);
  expect(1 - attributes.sampling.getZ(0)).toBeCloseTo(0.1);
  expect(groups).toEqual([
    { start: 0, count: 42, materialIndex: 0 },
    { start: 36, count: 6, materialIndex: 1 },
  ]);
});

test('a file may require unlit materials or lights, and a plain one needs no other shader', async () => {
  const { attributes } = await squareWith({ extensionsRequired: ['KHR_materials_unlit', 'KHR_lights_punctual'] });
  expect(attributes.sampling).toBeUndefined();
});

test('a file of only lines draws a warning', async () => {
  const { problems } = await load(
    { models: { it: { file: 'a.glb' } } },
    { 'a.glb': squareGlb(withPrimitive({ mode: 1 })) },
  );
  expect(problems.map(formatProblem)).toEqual([
    expect.stringContaining('warning: Mend a.glb: it has only points and lines'),
  ]);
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
  [
    squareGltf({ accessors: squareGltf().accessors.with(1, { componentType: 5126, count: 9e6, type: 'MAT4' }) }),
    'its accessors unpack to 576.1 MB',
  ],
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
    const decoded = await new Importer().decodeArt(loaded.value.art);
    const built = new ModelCache(decoded, new MaterialLibrary(decoded)).get('level:it');
    expect(built !== undefined || warn.mock.calls.length > 0).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...places), fc.nat(9), trial), { seed: 6, numRuns: 25 });
  warn.mockRestore();
});

test('a change of level keeps only the models and texture layers whose recipes are unchanged', async () => {
  const importer = new Importer();
  const level = ({ size = 1, radius = 1, materials = {}, file = squareGlb() }) => {
    const models = {
      filed: { file: 'a.glb' },
      ball: { parts: [{ sphere: radius }] },
      borrower: { parts: [{ model: 'ball' }] },
      painted: { material: 'paint', parts: [{ sphere: 1 }] },
    };
    const paint = { footstep: 'stepTile', size };
    return decodeArt({ models, materials: { ...materials, paint } }, { 'a.glb': file }, importer);
  };
  const first = await level({});
  const materials = new MaterialLibrary(first);
  const cache = new ModelCache(first, materials);
  const rebuiltBy = async (change) => {
    const names = ['filed', 'ball', 'borrower', 'painted'];
    const before = names.map((name) => cache.get(`level:${name}`));
    const decoded = await level(change);
    materials.setArt(decoded);
    cache.setArt(decoded);
    return names.filter((name, at) => cache.get(`level:${name}`) !== before[at]);
  };
  expect(await rebuiltBy({ materials: { another: { footstep: 'stepTile' } } })).toEqual([]);
  expect(await rebuiltBy({ radius: 2 })).toEqual(['ball', 'borrower']);
  expect(await rebuiltBy({ radius: 2, size: 3 })).toEqual(['painted']);
  const file = squareGlb({ nodes: [{ mesh: 0, scale: [2, 2, 2] }] });
  expect(await rebuiltBy({ radius: 2, size: 3, file })).toEqual(['filed']);
});
