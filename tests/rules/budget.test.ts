import { expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { readSave, writeSave } from '../../src/content/save/save-file.ts';
import { restoreGame } from '../../src/content/save/state.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { WORK_PER_TICK } from '../../src/rules/budget.ts';
import { Globals, globalsOf } from '../../src/rules/globals.ts';
import { containsPoint } from '../../src/space/math/box.ts';
import { vec } from '../../src/space/math/vector.ts';
import { HALL, equal, filesOf, play, start, y } from '../play.ts';

const on = (trigger, ...effects) => ({ when: [trigger], effects });
const START = { trigger: 'start' };
const EVERY_TICK = { trigger: 'time', every: 0.01 };
const times = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`e${at}`, make(at)]));
const markers = times(12, () => ({ is: 'Object', at: [1, 1, 1] }));
const nested = (depth) => (depth === 0 ? true : ['>', ['count', { is: 'Object', where: nested(depth - 1) }], 0]);
const forAll = (depth, effect) =>
  depth === 0 ? effect : { do: 'each', target: { is: 'Object' }, effects: [forAll(depth - 1, effect)] };
const anywhere = [['-', ['*', ['random'], 18], 9], 0, ['-', ['*', ['random'], 18], 9]];
/** Uses up the work that ticks may borrow, as a long runaway rule would have. */
const inDebt = (game) => game.world.set(globalsOf(game.world), Globals.workDebt, 30_000_000);

async function begin(level) {
  const { value, problems } = await loadLevel(filesOf({ 'a.json': { format: 1, rooms: HALL, ...level } }), 'a.json');
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  return new Simulation(value);
}

function workOfTick(game) {
  const before = game.space.budget.total;
  game.step();
  return game.space.budget.total - before;
}

test.each([
  ['nested selectors', { events: { a: on(EVERY_TICK, { do: 'end', outcome: 'won', if: nested(9) }) } }, 'events.a'],
  ['nested loops', { events: { a: on(EVERY_TICK, forAll(9, { do: 'set', var: 'n', by: 1 })) } }, 'events.a'],
  ['an objective', { objectives: { o: { text: 'Win.', done: ['not', nested(9)] } } }, 'objectives.o'],
  [
    'a behaviour tree',
    { behaviours: { b: { if: nested(9) } }, patches: { Object: { props: { Brain: { tree: 'b' } } } } },
    'behaviours.b',
  ],
  [
    'endless gifts',
    { events: { a: on(EVERY_TICK, { do: 'give', target: 'e0', type: 'Key', count: 9999 }) } },
    'events.a',
  ],
  [
    'endless new texts',
    { events: { a: on(EVERY_TICK, forAll(4, { do: 'set', var: 't', to: ['text', ['random'], ['var', 't']] })) } },
    'events.a',
  ],
  [
    'guards that breed',
    { events: { a: on(EVERY_TICK, forAll(2, { do: 'spawn', type: 'Guard', at: anywhere })) } },
    'events.a',
  ],
])('S8: %s are cut with one warning, and other events go on', async (_, level, culprit) => {
  const count = on(EVERY_TICK, { do: 'set', var: 'ticks', by: 1 });
  const game = await begin({
    vars: { n: 0, t: '', ticks: 0 },
    entities: markers,
    ...level,
    events: { ...level.events, z: count },
  });
  inDebt(game);
  for (let tick = 0; tick < 5; tick++) expect(workOfTick(game)).toBeLessThan(3 * WORK_PER_TICK);
  expect([...game.record.warnings]).toEqual([
    expect.stringContaining(`too much work in a tick: the rule at ${culprit}`),
  ]);
  expect([game.outcome, game.evaluate(['var', 'ticks'])]).toEqual(['playing', 5]);
});

test('S8: a runaway that repeats is throttled, through a save too, and is trusted again after 10 quiet seconds', async () => {
  const count = { do: 'set', var: 'n', by: 1 };
  const effects = [
    { do: 'branch', test: ['<', ['tick'], 10], yes: [forAll(9, count)] },
    { do: 'set', var: 'n', to: 0 },
    forAll(3, count),
  ];
  const when = [{ trigger: 'time', every: 0.05 }];
  const events = { a: { when, if: ['any', ['<', ['tick'], 10], ['>', ['tick'], 620]], effects } };
  const first = await begin({ vars: { n: 0 }, entities: markers, events });
  while (first.tick < 4) first.step();
  const game = new Simulation(first.level);
  restoreGame(game, readSave(writeSave(first.level, first)).state);
  while (game.tick < 10) expect(workOfTick(game)).toBeLessThan(WORK_PER_TICK / 20);
  while (game.tick < 630) game.step();
  expect(game.evaluate(['var', 'n'])).toBe(12 * 12 * 12);
});

test('S8: a burst is not cut, and quiet ticks pay it back', async () => {
  const game = await begin({
    vars: { n: 0 },
    entities: markers,
    events: { a: on(START, forAll(5, { do: 'set', var: 'n', by: 1 })) },
  });
  expect(workOfTick(game)).toBeGreaterThan(5 * WORK_PER_TICK);
  expect([game.evaluate(['var', 'n']), ...game.record.warnings]).toEqual([12 * 12 * 12 * 12 * 12]);
  for (let tick = 0; tick < 30; tick++) game.step();
  expect(game.world.get(globalsOf(game.world), Globals.workDebt)).toBe(0);
});

test('S8: in a crowd the newest wait, the player moves on, and a loaded game is cut at the same point', async () => {
  const crowd = times(900, (at) => ({ is: at % 2 ? 'Guard' : 'Crate', at: [(at % 30) * 0.3 - 9, 0, at / 100 - 9] }));
  const game = await begin({ entities: { ...crowd, start: start([8, 2, 8]) } });
  inDebt(game);
  for (let tick = 0; tick < 5; tick++) game.step();
  const loaded = new Simulation(game.level);
  restoreGame(loaded, readSave(writeSave(game.level, game)).state);
  for (let tick = 0; tick < 10; tick++) expect(workOfTick(loaded)).toBe(workOfTick(game));
  expect(loaded.hash()).toBe(game.hash());
  expect([...game.record.warnings]).toEqual([expect.stringContaining('the newest things must wait')]);
  expect(game.evaluate(y())).toBeLessThan(1.8);
});

test('props that are heaped in one place stay there, and no more is spawned on them', async () => {
  const game = await play({ entities: times(200, () => ({ is: 'Crate', at: [0, 1, 0] })) }, [
    { do: 'spawn', type: 'Crate', at: [0, 1.2, 0] },
    { do: 'spawn', type: 'Crate', at: [5, 1, 5] },
    { wait: 0.5 },
    equal(['count', { is: 'Crate' }], 201),
    equal(y('e7'), 1),
  ]);
  expect([...game.record.warnings]).toEqual([expect.stringContaining('in one spot')]);
});

test("a scenario's test that is cut short fails, whatever it would have given", async () => {
  await expect(play({ entities: markers }, [{ expect: ['not', nested(9)] }])).rejects.toThrow('too much work');
});

test('the wall blocks of overlapping rooms grow linearly in number, and still enclose the rooms', async () => {
  const staggered = (count) =>
    times(count, (at) => ({ min: [at / 50, at / 90, at / 70], max: [5 + at / 50, 3 + at / 90, 5 + at / 70] }));
  const everywhere = { min: vec(-9, -9, -9), max: vec(19, 19, 19) };
  const [few, many] = await Promise.all(
    [40, 160].map(async (count) => (await begin({ rooms: staggered(count) })).level.terrain),
  );
  expect(many.blocksWithin(everywhere).length).toBeLessThan(8 * few.blocksWithin(everywhere).length);
  for (let index = 0; index < 3000; index++) {
    const point = vec(
      ((index * 0.6180339) % 11) - 1.5,
      ((index * 0.4142135) % 7) - 1.5,
      ((index * 0.7320508) % 10) - 1.5,
    );
    const isNear = many.rooms.all.some(({ bounds }) => containsPoint(bounds, point, 1));
    const isAir = many.rooms.all.some(({ bounds }) => containsPoint(bounds, point));
    expect(many.blocksWithin({ min: point, max: point }).length > 0).toBe(isNear && !isAir);
  }
});
