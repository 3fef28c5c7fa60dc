import { expect, test } from 'vitest';
import { formatProblem } from '../../src/content/problems.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { diff } from '../../src/ecs/index.ts';
import { Predictor } from '../../src/game/prediction/predictor.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { vec } from '../../src/space/math/vector.ts';
import { cubesGltf, squareGltf } from '../entities/gltf-files.ts';
import { HALL, filesOf, near, problemsIn, start, until, x, y, z } from '../play.ts';

/** Two piers and a lintel. The opening is 2 m wide and 2.5 m high, and the top is at 3 m. */
const ARCH = [
  { mesh: 0, translation: [-1.5, 1.25, 0], scale: [1, 2.5, 1] },
  { mesh: 0, translation: [1.5, 1.25, 0], scale: [1, 2.5, 1] },
  { mesh: 0, matrix: [4, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 0, 0, 2.75, 0, 1] },
];
const modelled = (keys = {}) => ({
  is: 'Object',
  at: [0, 0, 0],
  props: { Model: { asset: 'it' }, Shape: { form: 'model' } },
  ...keys,
});
const levelOf = (entities, keys = {}) => ({
  format: 1,
  rooms: { hall: { ...HALL.hall, max: [10, 8, 10] } },
  models: { it: { file: 'a.gltf' } },
  entities: { start: start([0, 0, 3]), it: modelled(), ...entities },
  ...keys,
});

async function playWith(gltf, level, steps = []) {
  const { value, problems } = await loadScenario(
    filesOf({ 'a.gltf': gltf, 't.json': { format: 1, level, steps } }),
    't.json',
  );
  expect(problems.filter(({ severity }) => severity === 'error').map(formatProblem)).toEqual([]);
  const { game, failure } = playScenario(value, () => {});
  expect(failure?.message).toBeUndefined();
  return game;
}
const hitOf = ({ space }, from, to) => space.ray(vec(...from), vec(...to), ({ solid }) => solid)?.point;

test('an arch is walked through, walked into and stood on, and props rest on it and fall under it', async () => {
  const entities = { high: { is: 'Crate', at: [1, 3.5, 0] }, low: { is: 'Crate', at: [-0.6, 1, 0], scale: 0.5 } };
  await playWith(cubesGltf(ARCH), levelOf(entities), [
    { hold: ['forward'], for: 2 },
    { expect: ['<', z(), -1] },
    near(y('high'), 3),
    near(y('low'), 0),
    { do: 'move', target: '$player', at: [1.5, 0, 3] },
    { hold: ['forward'], for: 2 },
    near(z(), 0.8),
    { do: 'move', target: '$player', at: [-1, 3.4, 0] },
    { wait: 1 },
    near(y(), 3),
  ]);
});

test('a guard finds its way through an arch that fills the corridor', async () => {
  const guard = { is: 'Guard', at: [1.5, 0, -4], without: ['Watch'], links: { Patrol: ['far'] } };
  const entities = { guard, far: { is: 'Waypoint', at: [1.5, 0, 4] }, start: start([-1, 0, 9]) };
  const rooms = { corridor: { min: [-2, 0, -10], max: [2, 3, 10] } };
  await playWith(cubesGltf(ARCH), levelOf(entities, { rooms }), [
    until(['>', z('guard'), 0], 15),
    near(x('guard'), 0, 0.75),
  ]);
});

test("rays follow the entity's turn and scale, the model's scale, and a change of model", async () => {
  const models = {
    base: { file: 'a.gltf', scale: [2, 1, 1] },
    it: { like: 'base' },
    small: { file: 'a.gltf', scale: 0.5 },
  };
  const level = levelOf({ start: start([8, 0, 8]), it: modelled({ yaw: 90, scale: [1, 2, 1] }) }, { models });
  const game = await playWith(cubesGltf(ARCH), level);
  expect(hitOf(game, [-3, 1, 0], [3, 1, 0])).toBeUndefined();
  expect(hitOf(game, [0, 1, 0], [0, 1, 9]).z).toBeCloseTo(2);
  expect(hitOf(game, [0, 1, 0], [0, 7, 0]).y).toBeCloseTo(5);
  const changed = await playWith(cubesGltf(ARCH), level, [
    { do: 'set', target: 'it', field: 'Model.asset', to: 'small' },
  ]);
  expect(hitOf(changed, [0, 1, 0], [0, 7, 0]).y).toBeCloseTo(2.5);
});

test('a game that goes through saves, and a prediction, collide with the model as the live game does', async () => {
  const high = { is: 'Crate', at: [1, 6, 0] };
  const guard = { is: 'Guard', at: [1.5, 0, -2], without: ['Watch'], links: { Patrol: ['far'] } };
  const level = levelOf({ high, guard, far: { is: 'Waypoint', at: [1.5, 0, 2] }, start: start([8, 0, 8]) });
  const files = filesOf({ 'a.gltf': cubesGltf(ARCH), 't.json': { format: 1, level, steps: [{ wait: 4 }] } });
  const { value: scenario } = await loadScenario(files, 't.json');
  const [live, reloaded] = [undefined, 30].map((every) => playScenario(scenario, undefined, every).game);
  expect(reloaded.hash()).toBe(live.hash());
  const resting = live.space.bodies.of(live.world.named('high'));
  expect(resting.origin.y).toBeCloseTo(3, 1);

  const first = new Simulation(scenario.level);
  first.step({ buttons: 0 });
  const delta = structuredClone(diff(scenario.level.origin, first.moment()));
  const { tracks } = new Predictor(scenario.level).answer({ delta, input: { buttons: 0 }, shotOnly: false });
  expect(tracks.find(({ entity }) => entity === resting.entity).keyframes.at(-1).origin).toEqual(resting.origin);
});

test.each(['UCX_arch', 'arch-convcolonly', 'arch-colonly.001'])(
  'the nodes under %s replace the others',
  async (name) => {
    const nodes = [...ARCH, { name, children: [0, 1, 2], translation: [0, 1, 0] }, { mesh: 0, scale: [9, 9, 1] }];
    expect(hitOf(await playWith(cubesGltf(nodes), levelOf({})), [0, 1, 0], [0, 7, 0]).y).toBeCloseTo(3.5);
  },
);

test('a flat mesh is given a thickness', async () => {
  expect(hitOf(await playWith(squareGltf(), levelOf({})), [0, 0.5, 1], [0, 0.5, -1]).z).toBeCloseTo(0.01, 3);
});

test('a model with no file, or with too many meshes, is an error at the entity', async () => {
  const plain = await problemsIn(levelOf({}, { models: { it: { parts: [{ box: [1, 1, 1] }] } } }));
  expect(plain.join()).toMatch(/level.json:\d+.*needs a Model with a glTF "file"/);
  const many = cubesGltf(Array.from({ length: 257 }, () => ({ mesh: 0 })));
  expect((await problemsIn(levelOf({}), { 'a.gltf': many })).join()).toMatch(/257 meshes, and 256 is the most/);
});
