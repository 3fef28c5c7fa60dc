import { expect, test } from 'vitest';
import { formatProblem } from '../../src/content/problems.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { HALL, TWO_ROOMS, alert, equal, filesOf, get, health, is, not, problemsIn, start } from '../play.ts';
import { stimulate, until, x } from '../play.ts';
import { door, guard, open, thing, torch } from './entities.ts';

/** Plays the steps, and again through a save file every four seconds, which must end on the same hash. */
async function drill(level, steps, onTick = (_game) => {}) {
  const files = filesOf({ 'test.json': { format: 1, level: { format: 1, rooms: HALL, ...level }, steps } });
  const { value, problems } = await loadScenario(files, 'test.json');
  expect(problems.filter(({ severity }) => severity === 'error').map(formatProblem)).toEqual([]);
  const { game, failure } = playScenario(value, onTick);
  expect(failure?.message).toBeUndefined();
  expect(playScenario(value, undefined, 240).game.hash()).toBe(game.hash());
  return game;
}

const pile = (at, fuel = {}) =>
  thing('Woodpile', at, { with: ['Burning'], props: { Fuel: { seconds: 300, smoke: 0, ...fuel } } });
const out = (id, within) => until(not(is(id, 'Burning')), within);
const holds = (who) => ['exists', ['follow', who, 'Carries']];
const unhurt = (...people) => people.map((who) => equal(health(who), 100));
const away = (a, b) => ['distance', a, b];
const AJAR = { props: { Door: { open: 1 } } };
const YARD = { yard: { min: [-14, 0, -6], max: [14, 8, 6], sky: true } };

test('a guard fills a bucket at a well for each of two fires, puts it down, and goes back to his post wary', async () => {
  const entities = {
    man: guard(),
    bucket: thing('Bucket', [2, 0, 2]),
    well: thing('Well', [5, 0, 3]),
    one: pile([0, 0, -5]),
    two: pile([6, 0, -5]),
  };
  await drill({ entities }, [
    out('one', 15),
    out('two', 15),
    until(not(holds('man')), 2),
    until(['all', ['==', alert('man'), 0], ['<', away('man', [0, 0, 0]), 0.4]], 14),
    {
      expect: ['all', get('man', 'Alert.wary'), ['has', 'bucket', 'Physics'], ['<', get('bucket', 'Position.y'), 0.2]],
    },
    ...unhurt('man'),
  ]);
});

test.each([
  ['a cistern', { water: thing('DeepWater', [8, -1, 0], { scale: [2, 0.8, 2] }) }, []],
  ['a poured pool', {}, [{ do: 'pour', type: 'WaterPuddle', litres: 3200, at: [8, -0.9, 0] }]],
])('a servant draws from %s', async (_, water, first) => {
  const rooms = { ...HALL, pit: { min: [7, -1, -1], max: [9, 0, 1] } };
  const entities = {
    ...water,
    maid: thing('Servant', [0, 0, 0]),
    bucket: thing('Bucket', [2, 0, 2]),
    pile: pile([0, 0, -5]),
  };
  await drill({ rooms, entities }, [...first, out('pile', 18), ...unhurt('maid')]);
});

test('a bucket is fetched from behind a door, past a nearer one that is locked away', async () => {
  const rooms = {
    ...TWO_ROOMS,
    gap: { min: [2.5, 0, 6], max: [3.5, 2.1, 6.4] },
    closet: { min: [2, 0, 6.4], max: [4, 3, 8] },
  };
  const entities = {
    man: thing('Guard', [3, 0, 4.5]),
    pile: pile([1.2, 0, 0.6]),
    door: door(),
    locked: thing('Door', [3, 0, 6.2], { props: { Lock: { locked: true } } }),
    near: thing('WaterBucket', [3, 0, 7.3]),
    far: thing('WaterBucket', [11, 0, 1]),
  };
  await drill({ rooms, entities }, [
    out('pile', 16),
    { expect: ['all', is('near', 'Filled'), not(is('far', 'Filled'))] },
  ]);
});

test('a cry brings a guard from the next room, and each takes a bucket of his own, while the archer keeps his post', async () => {
  const entities = {
    first: thing('Guard', [3, 0, 5]),
    second: thing('Guard', [11, 0, 5], { yaw: -90 }),
    archer: thing('Archer', [11, 0, 1], { yaw: -90 }),
    pile: pile([1.2, 0, 0.6]),
    door: door(),
    a: thing('WaterBucket', [0.5, 0, 5.5]),
    b: thing('WaterBucket', [5.5, 0, 5.5]),
  };
  await drill({ rooms: TWO_ROOMS, entities }, [
    until(['all', ...['first', 'second'].map((who) => ['exists', ['follow', who, 'Fetches']])], 2),
    { expect: not(['same', ['follow', 'first', 'Fetches'], ['follow', 'second', 'Fetches']]) },
    out('pile', 10),
    { expect: ['all', ['<', x('second'), 9], ['near', x('archer'), 11, 0.1], get('archer', 'Alert.wary')] },
  ]);
});

test('smoke tells of a fire out of sight and hearing', async () => {
  const entities = { man: thing('Guard', [9, 0, 9], { yaw: 180 }), pile: pile([-5, 0, -5]) };
  await drill({ entities }, [
    { wait: 2.5 },
    equal(alert('man'), 0),
    { do: 'pour', type: 'Smoke', litres: 6000, at: [9, 1.5, 9] },
    until(is('man', 'FireAware'), 2),
  ]);
});

test('four people line up from a far well, and pass the buckets', async () => {
  const people = ['a', 'b', 'c', 'd'];
  const entities = {
    ...Object.fromEntries(people.map((id, at) => [id, thing('Guard', [6 - 3 * at, 0, 2], { yaw: -90 })])),
    well: thing('Well', [-9, 0, 0]),
    first: thing('Bucket', [-7, 0, 2]),
    second: thing('Bucket', [-7, 0, -2]),
    one: pile([10, 0, 2.5]),
    two: pile([10, 0, -2.5]),
  };
  const holders = new Set();
  const lined = ['==', ['count', { is: 'Guard', where: ['exists', ['follow', '$it', 'PassesTo']] }], 3];
  await drill(
    { rooms: YARD, entities },
    [until(lined, 8), out('one', 25), out('two', 20), ...unhurt(...people)],
    (game) => {
      if (game.tick % 10 > 0) return;
      for (const id of people) if (game.evaluate(is(['follow', id, 'Carries'], 'Filled'))) holders.add(id);
    },
  );
  expect(holders.size).toBe(4);
});

test('with no water he leaves, shuts the door, stays away, and returns only when the fire is out', async () => {
  const entities = { man: thing('Guard', [4, 0, 4]), pile: pile([1.2, 0, 0.6]), door: door() };
  let returned = false;
  await drill(
    { rooms: TWO_ROOMS, entities },
    [
      until(['>', x('man'), 7], 9),
      until(['==', open, 0], 5),
      { wait: 8 },
      stimulate('pile', 'Water'),
      until(['<', away('man', [4, 0, 4]), 0.4], 18),
    ],
    (game) => (returned ||= game.evaluate(['all', is('man', 'Withdrawn'), ['<', x('man'), 7]])),
  );
  expect(returned).toBe(false);
});

test('nobody shuts the door on a person who is still inside', async () => {
  const entities = {
    man: thing('Guard', [4, 0, 4]),
    prisoner: thing('Person', [1, 0, 5]),
    pile: pile([1.2, 0, 0.6]),
    door: door(AJAR),
  };
  await drill({ rooms: TWO_ROOMS, entities }, [until(is('man', 'Withdrawn'), 16), { wait: 1.5 }, equal(open, 1)]);
});

test('the unconscious are dragged out of the room, and woken there', async () => {
  const entities = {
    man: thing('Guard', [4.5, 0, 4.5]),
    sleeper: thing('Servant', [1.5, 0, 2.2], { with: ['Unconscious'] }),
    pile: pile([1.2, 0, 0.6]),
    door: door(),
  };
  await drill({ rooms: TWO_ROOMS, entities }, [
    until(not(is('sleeper', 'Unconscious')), 20),
    { expect: ['>', x('sleeper'), 6.4] },
    ...unhurt('man', 'sleeper'),
  ]);
});

test('nobody throws water on burning oil', async () => {
  const entities = { man: guard(), bucket: thing('WaterBucket', [2, 0, 2]), oil: thing('OilPuddle', [0, 0, -4]) };
  await drill({ entities }, [
    stimulate('oil', 'Fire'),
    until(is('man', 'GivenUp'), 5),
    until(['>', away('man', [0, 0, -4]), 7], 4),
    { expect: is('bucket', 'Filled') },
    ...unhurt('man'),
  ]);
});

test('a burning floor is put out', async () => {
  const rooms = { hall: { ...HALL.hall, floor: 'planks' } };
  const entities = { man: guard(), bucket: thing('WaterBucket', [2, 0, 2]), trough: thing('Trough', [4, 0, 2]) };
  await drill({ rooms, entities }, [
    { do: 'spawn', type: 'Fireball', at: [0, 0.1, -5] },
    until(['>', ['ablaze'], 0], 1),
    until(['==', ['ablaze'], 0], 20),
    ...unhurt('man'),
  ]);
});

test('a servant runs for the bell from a fire that a guard would fight', async () => {
  const piles = Object.fromEntries(
    [0, 1, 2, 3, 4, 5, 6].map((at) => [`pile${at}`, pile([2 * (at % 4) - 3, 0, at < 4 ? -5 : -6])]),
  );
  const entities = {
    ...piles,
    man: guard(),
    maid: thing('Servant', [1, 0, 0]),
    well: thing('Well', [5, 0, 3]),
    bucket: thing('Bucket', [2, 0, 2]),
    bell: thing('AlarmBell', [-9, 2, 8]),
  };
  await drill({ entities }, [
    until(is('maid', 'Overwhelmed'), 4),
    until(is('bell', 'Rung'), 6),
    { expect: ['all', is('man', 'Hauling'), not(is('man', 'GivenUp'))] },
  ]);
});

test('a guard at a fire sees less, but drops the bucket to fight', async () => {
  const rooms = { hall: { ...HALL.hall, ambient: 0.6 } };
  const people = { start: start([0, 0, 9.5]), man: guard({ at: [0, 0, 2] }) };
  const appear = (z) => ({ do: 'move', target: '$player', at: [0.8, 0, z] });
  const entities = { ...people, bucket: thing('WaterBucket', [0, 0, 1]), pile: pile([0, 0, -9.5]) };
  await drill({ rooms, entities }, [
    until(is('man', 'Preoccupied'), 2),
    equal(get('man', 'Eyes.lit'), 7.5),
    until(holds('man'), 2),
    appear(-3),
    until(['==', alert('man'), 4], 2),
    until(not(holds('man')), 0.5),
    until(['<', health(), 100], 6),
    { expect: is('pile', 'Burning') },
  ]);
});

test('a man at a fire can be blackjacked from behind, and lets go of his bucket', async () => {
  const entities = { man: guard(), bucket: thing('WaterBucket', [0, 0, -1.5]), pile: pile([0, 0, -9]) };
  await drill({ entities }, [
    until(['all', holds('man'), ['==', alert('man'), 3]], 3),
    stimulate('man', 'Knockout'),
    { wait: 0.1 },
    { expect: ['all', is('man', 'Unconscious'), not(holds('man')), ['has', 'bucket', 'Physics']] },
  ]);
});

test('lamps and hearths are no alarm, and a revenant ignores a fire', async () => {
  const lamps = {
    torch: torch([1, 2, -3]),
    brazier: thing('Brazier', [-2, 0, -3]),
    hearth: thing('Hearth', [3, 0, -4]),
  };
  await drill({ entities: { man: guard(), ...lamps } }, [{ wait: 3 }, equal(alert('man'), 0)]);
  const entities = { dead: thing('Revenant', [0, 0, 0]), pile: pile([0, 0, -4]) };
  await drill({ entities }, [{ wait: 3 }, equal(alert('dead'), 0)]);
});

test('a place cannot be stored in a flavor that has no room for one', async () => {
  const behaviours = { run: { act: 'pickRefuge', from: [0, 0, 0], spot: 'Fights' } };
  expect(await problemsIn({ format: 1, rooms: HALL, behaviours })).toContainEqual(
    expect.stringContaining('This flavor must hold a place'),
  );
});
