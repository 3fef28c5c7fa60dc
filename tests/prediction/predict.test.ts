import { expect, test } from 'vitest';
import { happeningTextsOf } from '../../src/content/level/read-happenings.ts';
import { Gait } from '../../src/game/core/character.ts';
import { IDLE, maskOf } from '../../src/game/core/command.ts';
import { predict } from '../../src/game/prediction/predict.ts';
import { TICKS_AHEAD } from '../../src/game/prediction/prediction.ts';
import { summarisePrediction } from '../../src/ui/prediction/prediction-summary.ts';
import { HALL, play, start, take, use } from '../play.ts';

const ME = start([0, 0, 2]);
const TORCH = { is: 'Torch', at: [0, 1.7, -5] };

/** Plays the steps, and then makes a prediction. */
async function predictAfter(entities, steps, { input = IDLE, shotOnly = false, ...level } = {}) {
  const game = await play({ ...level, entities: { me: ME, ...entities } }, steps);
  const ids = Object.fromEntries(Object.keys(entities).map((name) => [name, game.world.named(name)]));
  const prediction = predict(game, input, shotOnly);
  return {
    game,
    prediction,
    supposed: summarisePrediction(prediction, new Map()).heading,
    eventsOf: (name) => prediction.events.filter(({ entity }) => entity === ids[name]).map(({ kind }) => kind),
    trackOf: (name) => prediction.tracks.find(({ entity }) => entity === ids[name]),
  };
}

test('a bow that is not drawn is assumed to be drawn fully and released', async () => {
  const { prediction, supposed, eventsOf } = await predictAfter({ torch: TORCH }, [
    ...take('WaterArrow'),
    { lookAt: 'torch' },
  ]);
  expect(supposed).toBe('If you loose the water arrow…');
  expect(eventsOf('torch')).toContain('darkens');
  const [first, second] = prediction.tracks.find(({ kind }) => kind === 'missile').keyframes;
  expect((first.origin.z - second.origin.z) * 60).toBeCloseTo(38, 0);
  expect(prediction.events.find(({ kind }) => kind === 'lands').at.z).toBeCloseTo(-5, 0);
});

test('a shot-only prediction ends where the shot does, and shows the same flight', async () => {
  const steps = [...take('WaterArrow'), { lookAt: 'torch' }];
  const [whole, shortened] = await Promise.all(
    [false, true].map((shotOnly) => predictAfter({ torch: TORCH }, steps, { shotOnly })),
  );
  const flightOf = ({ prediction }) => prediction.tracks.find(({ kind }) => kind === 'missile');
  expect(shortened.prediction.ticks).toBeLessThan(TICKS_AHEAD / 3);
  expect(flightOf(shortened)).toEqual(flightOf(whole));
  expect(shortened.eventsOf('torch')).toContain('darkens');
});

test('the entity in focus is assumed to be used', async () => {
  const entities = {
    door: { is: 'Door', at: [0, 0, -1.5] },
    lever: { is: 'Lever', at: [1, 1.2, 1], links: { Controls: ['door'] } },
  };
  const { supposed, trackOf } = await predictAfter(entities, [{ lookAt: 'lever' }, { wait: 0.1 }]);
  expect(supposed).toBe('If you use the lever…');
  expect(trackOf('door').keyframes.at(-1).rotation.y).not.toBe(0);
});

test('a carried prop is assumed to be thrown', async () => {
  const { supposed, trackOf } = await predictAfter({ crate: { is: 'Crate', at: [0, 0, 1] } }, [
    ...use('crate'),
    { lookAt: [0, 2, -5] },
    { wait: 1 },
  ]);
  expect(supposed).toBe('If you throw the crate…');
  expect(trackOf('crate').keyframes.at(-1).origin.z).toBeLessThan(-1);
});

test('with idle hands the player stops and stays crouched, and is noticed by all but those behind a wall', async () => {
  const entities = {
    torch: { is: 'Torch', at: [1, 1.7, 2] },
    facing: { is: 'Guard', at: [0, 0, -4], yaw: 180 },
    post: { is: 'Crate', at: [5, 0, 5] },
    away: { is: 'Guard', at: [13, 0, 2], yaw: 90 },
  };
  const { game, prediction, supposed, eventsOf, trackOf } = await predictAfter(entities, [], {
    input: { buttons: maskOf(['forward', 'crouch']) },
    rooms: { ...HALL, cell: { min: [11, 0, 0], max: [15, 3, 4] } },
  });
  expect(supposed).toBe('If you keep still…');
  expect(game.world.read(game.player, Gait)).toMatchObject({ crouched: true, travelled: 0 });
  expect(eventsOf('facing')).toContain('notices');
  expect(summarisePrediction(prediction, new Map()).verdict).toBe('Noticed by: guard');
  expect(eventsOf('away')).not.toContain('notices');
  expect(trackOf('facing').kind).toBe('figure');
  expect(trackOf('post')).toBeUndefined();
});

test('a shot that would hurt the player is warned of, and the same shot from further off is not', async () => {
  const shootKeg = (z) =>
    predictAfter({ keg: { is: 'PowderKeg', at: [0, 0, z] } }, [...take('FireArrow'), { lookAt: 'keg' }, { wait: 0.1 }]);
  const [near, far] = await Promise.all([-1, -7].map(shootKeg));
  expect([near, far].map(({ prediction }) => summarisePrediction(prediction, new Map()).hurt)).toEqual([true, false]);
  expect(far.eventsOf('keg')).toEqual(expect.arrayContaining(['burns', 'vanishes']));
});

test("a level's own acid shows, in its own colour", async () => {
  const types = {
    Acid: { is: 'Stimulus' },
    Etched: { is: 'Meta' },
    Statue: {
      is: 'Object',
      props: { Shape: {}, Health: {} },
      receptrons: [{ stimulus: 'Acid', effects: [{ do: 'add', meta: 'Etched' }, { do: 'damage' }] }],
    },
  };
  const drip = { stimulus: 'Acid', via: 'radius', radius: 2, intensity: 5, if: ['>', ['time'], 1], period: 0.5 };
  const entities = {
    statue: { is: 'Statue', at: [0, 0, -3] },
    leak: { is: 'Object', at: [0, 1, -3], sources: [drip] },
  };
  const appearances = { etched: { with: ['Etched'], tint: '#40ff20' } };
  const { prediction, eventsOf } = await predictAfter(entities, [], { types, appearances });
  expect(eventsOf('statue')).toEqual(['alters', 'hurt']);
  expect(prediction.events[0].colour).toBe('#40ff20');
});

test('the summary keeps the weightiest happenings in their order, and counts those that recur', () => {
  const happenings = 'a b c d e f g h a'
    .split(' ')
    .map((text, index) => ({ text, after: 30 * index, weight: 'bc'.includes(text) ? 1 : 2 }));
  const { lines } = summarisePrediction({ action: 'wait', targetName: '', witnesses: [], happenings }, new Map());
  expect(lines.map(({ text }) => text).join('')).toBe('adefgh');
  expect(lines.slice(0, 2)).toEqual([
    { text: 'a', seconds: 0, times: 2 },
    { text: 'd', seconds: 1.5, times: 1 },
  ]);
});

test('the summary uses the present tense, and falls back on the text of the chronicle', async () => {
  const happenings = { hissed: { when: [{ trigger: 'removed', meta: 'Burning' }], told: 'hissed' } };
  const { game, prediction } = await predictAfter({ torch: TORCH }, [...take('WaterArrow'), { lookAt: 'torch' }], {
    happenings,
  });
  const { catalogue } = game.level;
  const tenses = happeningTextsOf(catalogue);
  expect(summarisePrediction(prediction, tenses).lines.map(({ text }) => text)).toEqual([
    'the water arrow is loosed',
    'the torch goes out',
    'the torch hissed',
  ]);
  expect([...tenses.keys()]).toEqual([...catalogue.stockScope.keys('happenings').values()]);
});
