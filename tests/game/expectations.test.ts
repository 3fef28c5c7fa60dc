// What a curious player expects of the elements, tried with a player's inputs. No rule is written for any one of these.
import { expect, test } from 'vitest';
import { alert, equal, get, health, is, not, play, shoot, start, take, until, use, y } from '../play.ts';
import { thing } from './entities.ts';

const dummy = (at, more = {}) => thing('Guard', at, { props: { Brain: { tree: '' } }, ...more });
const unlit = (type, at) => thing(type, at, { without: ['Burning'] });
const burns = (who) => is(who, 'Burning');
const gone = (who) => not(['exists', who]);
const holds = (test) => ({ expect: test });
const pour = (type, litres, at) => ({ do: 'pour', type, litres, at });
const lift = (who) => [{ lookAt: who }, { hold: ['use'], for: 0.5 }, holds(['linked', '$player', 'Carries', who])];
const hurl = (at) => [{ lookAt: at }, { wait: 0.5 }, { press: 'attack' }];
/** The player stands at z = 4, and faces the origin. */
const scene = (entities, steps, onTick?) => play({ entities: { start: start([0, 0, 4]), ...entities } }, steps, onTick);

test('a candle lights another, and takes a light from a torch', async () => {
  const entities = {
    table: thing('Table', [0, 0, 3.2]),
    lit: thing('Candle', [-0.6, 0.8, 3.3]),
    dark: unlit('Candle', [0.2, 0.8, 3.1]),
  };
  await scene(entities, [...lift('lit'), { lookAt: 'dark' }, until(burns('dark'), 2), holds(not(burns('table')))]);
  await scene({ dark: unlit('Candle', [0.8, 0, 4]), torch: thing('Torch', [0, 1.9, 3.1]) }, [
    ...use('dark'),
    { lookAt: 'torch' },
    until(burns('dark'), 2),
  ]);
});

test.each([
  ['through a torch', thing('Torch', [0, 1.6, 2]), true],
  ['over a brazier', thing('Brazier', [0, 0.3, 2]), true],
  ['over burning oil', thing('OilPuddle', [0, 0, -0.8], { with: ['Burning'] }), true],
  ['through a curtain of fire', thing('Curtain', [0, 0, 2], { with: ['Burning'] }), true],
  ['past a torch', thing('Torch', [0.6, 1.6, 2]), false],
  ['at a lantern', thing('WallLantern', [0, 1.6, 2]), false],
])('whether an arrow that is shot %s lights hay', async (_, flame, lights) => {
  const aim = flame.is === 'OilPuddle' ? [0, 0.1, -3] : [0, 1.6, -3];
  const entities = { flame, straw: thing('HayBale', [0, 0, -3], { scale: [1, 4, 1] }) };
  await scene(entities, [...shoot('BroadheadArrow', aim), equal(burns('straw'), lights)]);
});

test('a lit candle that is thrown on a rug lights it, and one that stands there does not', async () => {
  const entities = { rug: thing('Rug', [0, 0, 1], { scale: [3, 1, 6] }), candle: thing('Candle', [0, 0, 3]) };
  await scene(entities, [
    { wait: 1 },
    ...lift('candle'),
    holds(not(burns('rug'))),
    ...hurl([0, 0, 0]),
    until(burns('rug'), 4),
  ]);
});

test('a thrown bucket of water puts out a brazier', async () => {
  const entities = { bucket: thing('WaterBucket', [0, 0, 3]), fire: thing('Brazier', [0, 0, 1]) };
  await scene(entities, [...use('bucket'), ...hurl([0, 1, 1]), until(not(burns('fire')), 2)]);
});

test('a wet rug must be dried before it burns', async () => {
  await scene({ rug: thing('Rug', [0, 0, 0]) }, [
    ...shoot('WaterArrow', [-1.7, 0, 0]),
    holds(is('rug', 'Wet')),
    { do: 'destroy', target: { is: 'Puddle' } },
    ...shoot('FireArrow', 'rug'),
    holds(not(['any', burns('rug'), is('rug', 'Wet')])),
    ...shoot('FireArrow', 'rug'),
    holds(burns('rug')),
  ]);
});

test('a running guard slips on a frozen puddle', async () => {
  await scene({ guard: thing('Guard', [-5, 0, 0], { yaw: -90, props: { Eyes: null }, without: ['Hearing'] }) }, [
    pour('WaterPuddle', 30, [0, 0, 0]),
    ...shoot('FrostArrow', [0, 0, 0]),
    { do: 'send', target: 'guard', to: [5, 0, 0], run: true },
    until(is('guard', 'Slipped'), 4),
  ]);
});

test('fire melts ice back to water', async () => {
  const ice = ['litres', 'Frozen'];
  await scene({}, [
    pour('WaterPuddle', 5, [0, 0, 0]),
    ...shoot('FrostArrow', [0, 0, 0]),
    holds(['>', ice, 4]),
    ...shoot('FireArrow', [0, 0, 0]),
    until(['all', ['==', ice, 0], ['>', ['litres', 'WaterPuddle'], 4]], 2),
  ]);
});

test('a shock in a puddle reaches everyone who stands in it', async () => {
  await scene({ left: dummy([-1.5, 0, -1]), right: dummy([1.5, 0, -1]), dry: dummy([7, 0, -1]) }, [
    ...[-1.5, 0, 1.5].map((east) => pour('WaterPuddle', 30, [east, 0, -1])),
    ...shoot('ShockArrow', [0, 0, -1]),
    holds(['all', is('left', 'Stunned'), is('right', 'Stunned'), not(is('dry', 'Stunned'))]),
  ]);
});

test('a shock runs along iron bars to the guard who leans on them', async () => {
  const entities = { bars: thing('WindowBars', [1, 1, 0], { scale: [4, 1, 1] }), guard: dummy([2.7, 0, -0.35]) };
  await scene(entities, [...shoot('ShockArrow', [-0.5, 1, 0]), holds(is('guard', 'Stunned'))]);
});

test('the dust of a burst flour sack flashes at a candle', async () => {
  await scene({ sack: thing('FlourSack', [0, 0, -2]), candle: thing('Candle', [0.9, 0, -2]) }, [
    ...take('BroadheadArrow'),
    { lookAt: 'sack' },
    { hold: ['attack'], for: 1 },
    until(['>', ['count', { is: 'Flashing' }], 0], 3),
  ]);
});

test('a thrown flour sack makes a cloud, and a guard in it coughs', async () => {
  await scene({ sack: thing('FlourSack', [0, 0, 3]), guard: dummy([0.7, 0, 0.5]) }, [
    ...use('sack'),
    ...hurl([0, 1, 0]),
    until(is('guard', 'Coughing'), 4),
  ]);
});

test('gas that meets a torch goes up', async () => {
  await scene({ torch: thing('Torch', [1, 1, -4]) }, [
    ...take('GasArrow'),
    { lookAt: [0, 0, -4] },
    { hold: ['attack'], for: 1 },
    until(['>', ['count', { is: 'Flashing' }], 0], 4),
  ]);
});

test('a trail of oil carries fire to a distant keg', async () => {
  await scene({ keg: thing('PowderKeg', [0, 0, -5]) }, [
    ...[0, -1, -2, -3, -4, -4.6].map((south) => pour('OilPuddle', 6, [0, 0, south])),
    ...shoot('FireArrow', [0, 0, 0]),
    holds(not(burns('keg'))),
    until(gone('keg'), 9),
  ]);
});

test('water does not put out burning oil, which floats on it', async () => {
  await scene({}, [
    pour('OilPuddle', 20, [0, 0, -1]),
    ...shoot('FireArrow', [0, 0, -1]),
    pour('WaterPuddle', 20, [0, 0, -1]),
    ...shoot('WaterArrow', [0, 0, -1]),
    holds(['flames', [0, 0.05, -1]]),
  ]);
});

test('water on a fire makes steam, and a doused torch makes none', async () => {
  const entities = { hay: thing('Woodpile', [0, 0, 0], { with: ['Burning'] }), torch: thing('Torch', [4, 1.6, 0]) };
  const steam = ['litres', 'Steam'];
  await scene(entities, [
    ...shoot('WaterArrow', 'torch'),
    equal(steam, 0),
    ...shoot('WaterArrow', 'hay'),
    holds(['all', not(burns('hay')), ['>', steam, 500]]),
  ]);
});

test('a thrown pan draws a guard who would not hear a book, and a jug breaks', async () => {
  const throwing = (type, ...steps) =>
    scene({ it: thing(type, [0, 0, 3]), guard: thing('Guard', [5, 0, -4]) }, [
      ...use('it'),
      ...hurl([0, 0, 0]),
      { wait: 1.5 },
      ...steps,
    ]);
  await throwing('Pan', holds(['>=', alert('guard'), 1]));
  await throwing('Book', equal(alert('guard'), 0));
  await throwing('Jug', holds(gone('it')));
});

test('a thrown chair staggers a guard, and a stool can be stood on', async () => {
  await scene({ chair: thing('Chair', [0, 0, 3]), guard: dummy([0, 0, 1]) }, [
    ...use('chair'),
    ...hurl([0, 1.7, 1]),
    until(['all', is('guard', 'Reeling'), ['<', health('guard'), 100]], 1),
    until(not(is('guard', 'Reeling')), 1.5),
  ]);
  await scene({ stool: thing('Stool', [0, 0, 3]) }, [
    ...use('stool'),
    { wait: 0.5 },
    { press: 'use' },
    { wait: 1.5 },
    { lookAt: 'stool' },
    { press: 'jump' },
    { hold: ['forward'], for: 0.4 },
    { wait: 0.6 },
    holds(['>', y(), 0.4]),
  ]);
});

test('a burnt rope drops what it holds, be it a chandelier or a banner', async () => {
  const entities = {
    rope: thing('LoadRope', [0, 3, 0], { links: { Suspends: ['lamp', 'banner'] } }),
    lamp: thing('Chandelier', [2, 3, 0]),
    banner: thing('Banner', [-3, 3.5, 0]),
  };
  await scene(entities, [
    ...shoot('FireArrow', 'rope'),
    until(['all', ['<', y('lamp'), 0.5], ['<', y('banner'), 2]], 5),
  ]);
});

test('a blast blows out candles and throws chairs about, and frost puts out a torch', async () => {
  const entities = {
    keg: thing('PowderKeg', [0, 0, -3]),
    candle: thing('Candle', [3, 0, -3]),
    chair: thing('Chair', [-2.7, 0, -3]),
    torch: thing('Torch', [3, 1.6, 3]),
  };
  await scene(entities, [
    ...shoot('FireArrow', 'keg'),
    ...shoot('FrostArrow', 'torch'),
    until(['all', not(burns('candle')), not(burns('torch')), ['<', get('chair', 'Position.x'), -3.2]], 2),
  ]);
});

test('holy water in a puddle hurts the undead in it, and water saves a burning guard', async () => {
  const revenant = thing('Revenant', [2.5, 0, 0], { props: { Brain: { tree: '' } } });
  await scene({ revenant }, [
    ...[0, 1.2, 2.4].map((east) => pour('WaterPuddle', 30, [east, 0, 0])),
    ...shoot('HolyVial', [0, 0, 0.5]),
    until(['<', health('revenant'), 150], 3),
  ]);
  const game = await scene({ guard: thing('Guard', [0, 0, 0], { props: { Eyes: null } }) }, [
    ...shoot('FireArrow', 'guard'),
    holds(burns('guard')),
    until(['>', ['speed', 'guard'], 2], 1),
    { do: 'spawn', type: 'Splash', at: 'guard' },
    { wait: 0.1 },
  ]);
  expect(game.evaluate(burns('guard'))).toBe(false);
});
