import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { measureModel } from '../../src/content/art/budget/model-cost.ts';
import { roomCostEstimator, solidCost } from '../../src/content/art/budget/terrain-cost.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { loadSavedMission, readSave, writeSave } from '../../src/content/save/save-file.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { polygonArea } from '../../src/space/math/polygon.ts';
import { FloorPlans } from '../../src/ui/map/floor-plans.ts';
import { ModelCache } from '../../src/view/entities/model-cache.ts';
import { LevelGeometry } from '../../src/view/level/level-geometry.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { ResourceCache } from '../../src/view/renderer/resource-cache.ts';
import { flac } from '../audio/sound-files.ts';
import { embed, pictured, png, squareGlb } from '../entities/gltf-files.ts';
import { HALL, filesOf } from '../play.ts';

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}`, make(n)]));
const load = (keys, files = {}) => loadLevel(filesOf({ 'level.json': { format: 1, ...keys }, ...files }), 'level.json');
const repeated = (count, part) => ({ parts: [part], repeat: { count } });
const BALL = { sphere: 1, sides: 64 };
const NOISE = { source: 'noise' };

/** A PNG whose header claims this size. */
function claiming(width, height) {
  const bytes = png(1, 1, () => [0, 0, 0, 0]);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  return bytes;
}

const fileNames = (ending, count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.${ending}`, make(n)]));

test.each([
  ['2,700 seconds of sound', () => [{ sounds: many(300, () => ({ length: 30, layers: [NOISE] })) }]],
  ['2,700 seconds of sound', () => [{ sounds: many(5, () => ({ file: 'a.flac' })) }, { 'a.flac': flac(4000) }]],
  [
    '15,000 seconds of synthesised layers',
    () => [{ sounds: many(150, () => ({ length: 7, layers: Array(16).fill(NOISE) })) }],
  ],
  ['2,000 sounds', () => [{ sounds: many(2000, () => ({ length: 0.1, layers: [NOISE] })) }]],
  ['it lasts 1920 seconds', () => [{ sounds: { a: { file: 'a.flac' } } }, { 'a.flac': flac(15_000) }]],
  ['256 materials', () => [{ materials: many(256, () => ({ footstep: 'stepTile' })) }]],
  [
    '256 materials',
    () => [
      { materials: many(200, () => ({ footstep: 'stepTile' })), models: many(30, (n) => ({ file: `${n}.glb` })) },
      fileNames('glb', 30, (n) => squareGlb(pictured(embed(png(1, 1, () => [n, 0, 0, 255]))))),
    ],
  ],
  ['it is 9000 by 9000 pixels', () => [{ images: { a: { file: 'a.png' } } }, { 'a.png': claiming(9000, 9000) }]],
  [
    'its image 0 is 20000 by 1 pixels',
    () => [{ models: { a: { file: 'a.glb' } } }, { 'a.glb': squareGlb(pictured(embed(claiming(20_000, 1)))) }],
  ],
  [
    '600,000,000 pixels',
    () => [{ images: many(10, (n) => ({ file: `${n}.png` })) }, fileNames('png', 10, () => claiming(8000, 8000))],
  ],
  [
    'A model may have 20,000',
    () => [{ models: { a: { parts: [repeated(256, repeated(256, repeated(256, BALL)))] } } }],
  ],
  [
    'A model may have 20,000',
    () => [
      { models: many(40, (n) => ({ parts: Array(2).fill(n < 39 ? { model: `n${n + 1}` } : { box: [1, 1, 1] }) })) },
    ],
  ],
  ['A model may have 400,000', () => [{ models: { a: { parts: [repeated(200, BALL)] } } }]],
  ['A model may have 400,000', () => [{ models: { a: { parts: [BALL, BALL], stack: { count: 100, step: 1 } } } }]],
  ['1,001 joints', () => [{ models: { a: { joints: many(1001, () => ({})) } } }]],
  ['64 deep', () => [{ models: many(100, (n) => (n < 99 ? { like: `n${n + 1}` } : {})) }]],
  [
    '5,000,000 vertices in its models',
    () => [{ models: many(40, () => ({ parts: [repeated(250, repeated(20, { box: [1, 1, 1] }))] })) }],
  ],
  [
    "50,000,000 triangles in its entities' models",
    () => [
      {
        models: { a: { parts: [repeated(100, BALL)] } },
        entities: many(200, () => ({ is: 'Object', props: { Model: { asset: 'a' } } })),
      },
    ],
  ],
  [
    'which is 5,000 by 8 by 5,000 m',
    () => [{ rooms: { a: { min: [0, 0, 0], max: [5000, 8, 5000], style: 'street' } } }],
  ],
  ['which is 5,000 by 6 by 10 m', () => [{ rooms: { a: { min: [0, 0, 0], max: [5000, 6, 10], style: 'street' } } }]],
  ['which is 300 by 5 by 300 m', () => [{ rooms: { a: { min: [0, 0, 0], max: [300, 5, 300], style: 'cellar' } } }]],
  ['which is 20 by 9,000 by 20 m', () => [{ rooms: { a: { min: [0, 0, 0], max: [20, 9000, 20] } } }]],
  [
    '8,000,000 vertices of trim',
    () => [{ rooms: many(30, (n) => ({ min: [0, 0, n * 20], max: [500, 8, n * 20 + 10], style: 'street' })) }],
  ],
  ['100 times over', () => [{ solids: many(200, () => ({ min: [0, 0, 0], max: [80, 80, 80] })) }]],
])('art past a limit is refused at its definition: %s (%#)', async (cause, make) => {
  const [keys, files] = make();
  const { value, problems } = await load(keys, files);
  expect(problems.map(formatProblem)).toEqual([expect.stringContaining(cause)]);
  expect(problems[0]).toMatchObject({ severity: 'error', excerpt: expect.stringMatching(/"(a|n\d+|file)":/) });
  expect(value).toBeUndefined();
});

test.each([
  ['300 short sounds', { sounds: many(300, () => ({ length: 2, variations: 3, layers: [NOISE, NOISE] })) }],
  ['a square of 500 m', { rooms: { a: { min: [0, 0, 0], max: [500, 8, 500], style: 'street' } } }],
  [
    'the whole world, with no trim',
    { rooms: { a: { min: [-10_000, 0, -10_000], max: [10_000, 99, 10_000], style: 'opening' } } },
  ],
  ['5,000 crates', { rooms: HALL, entities: many(5000, (n) => ({ is: 'Crate', at: [n % 100, 0, n / 100] })) }],
])('%s loads', async (_, keys) => expect((await load(keys)).problems).toEqual([]));

test('the estimate of every stock model is within a factor of two of what is built', async () => {
  const { art } = (await load({})).value;
  const blueprints = new ModelCache(art, new MaterialLibrary(art));
  for (const key of art.models.keys()) {
    const { attributes, index } = blueprints.get(key).geometry;
    const { vertices, triangles } = measureModel(art, key);
    if (vertices === 0) continue;
    expect(Math.abs(Math.log2(vertices / attributes.position.count)), `${key}'s vertices`).toBeLessThanOrEqual(1);
    expect(Math.abs(Math.log2((3 * triangles) / index.count)), `${key}'s triangles`).toBeLessThanOrEqual(1.5);
  }
});

const room = (style, max) => ({ rooms: { a: { min: [0, 0, 0], max, style } } });

test.each([
  ...['hall', 'cellar', 'shop', 'parlour', 'loft'].map((style) => room(style, [40, 5, 20])),
  room('hall', [4, 3, 4]),
  room('cellar', [6, 3, 5]),
  room('hall', [20, 60, 20]),
  room('street', [100, 8, 10]),
  room('yard', [15, 40, 15]),
  ...[
    { style: 'hall' },
    { style: 'vault' },
    { style: 'street', radius: 20 },
    { style: 'vault', ceilingShape: 'dome', roof: 'dome' },
    { roof: 'flat', exterior: { taper: 1, courses: 3, overhang: 1, parapet: 'railing' } },
  ].map((keys) => ({ rooms: { a: { centre: [0, 0], radius: 6, y: [0, 8], ...keys } } })),
  { rooms: { a: { min: [0, 0, 0], max: [20, 6, 8], yaw: 30, style: 'shop', ceilingShape: 'gable', roof: 'hip' } } },
  { rooms: { ...room('street', [9, 4, 9]).rooms, tower: { min: [9, 0, 0], max: [25, 50, 16], style: 'shop' } } },
  {
    solids: many(20, (n) => ({
      min: [n, 0, 0],
      max: [n + 0.5, n % 4 < 2 ? 3 : 1, 0.5],
      shape: n % 2 ? 'cylinder' : 'box',
    })),
  },
])('the estimate of trim is within a factor of 1.5 of what is built (%#)', async (keys) => {
  const { terrain, art } = (await load(keys)).value;
  const costs = [
    ...terrain.rooms.all.map(roomCostEstimator(terrain.rooms, art.styles)),
    ...terrain.solids.map(solidCost),
  ];
  const { children } = new LevelGeometry(terrain, art, new MaterialLibrary(art), [], new ResourceCache()).group;
  const built = children.reduce((sum, { geometry }) => sum + geometry.attributes.position.count, 0);
  const ratio = costs.reduce((sum, cost) => sum + cost) / built;
  expect(Math.max(ratio, 1 / ratio)).toBeLessThan(1.5);
});

test("a room's map has a few patches for each solid, and they tile its floor", async () => {
  const solids = many(200, (n) => ({ min: [n + 0.2, 0, n + 0.2], max: [n + 0.7, 1, n + 0.7] }));
  const { terrain } = (await load({ ...room('opening', [200, 4, 200]), solids })).value;
  const atlas = FloorPlans.of(terrain);
  const { patches } = atlas.roomPlan(atlas.storeys[0], terrain.rooms.all[0]);
  const areas = patches.map(({ plan }) => polygonArea(plan.corners));
  expect(patches.length).toBeLessThan(10 * 200);
  expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(200 * 200);
  expect(patches.filter(({ solid }) => solid)).toHaveLength(200);
});

test('a save opens although its level is past a limit', async () => {
  const files = filesOf({ 'level.json': { format: 1, sounds: many(300, () => ({ length: 30, layers: [NOISE] })) } });
  const { partial: mission } = await loadLevel(files, 'level.json');
  const save = readSave(writeSave(mission, new Simulation(mission)));
  expect((await loadSavedMission(save, files.stock)).art.sounds.size).toBe(mission.art.sounds.size);
});
