import { expect, it } from 'vitest';
import { TWO_ROOMS, start, take, use } from '../play.ts';
import { element, watch } from './watch.ts';

const me = start([0, 0, 0]);

it('reads the light that guards see by, the loot, and what is within reach', async () => {
  const entities = {
    me,
    torch: { is: 'Torch', at: [2, 2, 0] },
    goblet: { is: 'Goblet', at: [-1, 1, 0] },
    lever: { is: 'Lever', at: [0, 1.5, -1] },
  };
  const { game, run } = await watch({ entities }, [...use('goblet'), { lookAt: 'lever' }]);
  const hud = run(1);
  expect(hud.focus).toBe('lever');
  expect(element(hud, 'loot').value).toBe(60);
  expect(element(hud, 'gem').value).toBe(game.evaluate(['light', '$player']));
  expect(element(hud, 'gem').value).toBeCloseTo(0.47, 1);
});

it('shows no loot where a level hides the stock property', async () => {
  const { run } = await watch({ properties: { Takings: { gems: 0 } }, entities: { me } });
  expect(element(run(1), 'loot')).toBeUndefined();
});

it('gives hints from the player, and subtitles from those within earshot, for a while', async () => {
  const speaker = (x: number, text: string) => ({ is: 'Object', at: [x, 1, 0], props: { Label: { text } } });
  const rooms = { street: { min: [-2, 0, -2], max: [50, 4, 2] } };
  const { run } = await watch({ rooms, entities: { me, near: speaker(39, 'porter'), far: speaker(41, 'cook') } });
  const said = ['$player', 'near', 'near', 'far'].map((target) => ({ do: 'say', target, text: 'Hush.' }));
  expect(run(1, ...said).captions.map(({ kind, speaker: who, text }) => [kind, who, text])).toEqual([
    ['hint', '', 'Hush.'],
    ['subtitle', 'porter', 'Hush.'],
  ]);
  expect(run(180).captions.map(({ kind }) => kind)).toEqual(['hint']);
  expect(run(60).captions).toEqual([]);
});

it.each([
  ['a shut door, close by', 4, [10, 1, 3], 1],
  ['a shut door, far off', 4, [30, 1, 3], 0],
  ['a shut door that the player is pressed to, far off', 5.85, [30, 1, 3], 1],
  ['a wall, close by', 4, [4, 1, 7], 0],
])('subtitles talk through %s only if it carries', async (_, x, at, shown) => {
  const rooms = {
    ...TWO_ROOMS,
    east: { min: [6.4, 0, 0], max: [32, 3, 6] },
    sealed: { min: [0, 0, 6.4], max: [6, 3, 9] },
  };
  const entities = { me: start([x, 0, 3]), door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 }, cook: { is: 'Object', at } };
  const { run } = await watch({ rooms, entities });
  expect(run(1, { do: 'say', target: 'cook', text: 'Hush.' }).captions).toHaveLength(shown);
});

it('shows the wound tint at damage but not at healing, and fades it', async () => {
  const { run } = await watch({ entities: { me } });
  const hud = run(1, { do: 'damage', amount: 20 });
  expect([hud.hurt, element(hud, 'health').value]).toEqual([0.9, 80]);
  expect(run(90).hurt).toBe(0);
  expect(run(1, { do: 'damage', amount: -10 }).hurt).toBe(0);
});

it('marks the direction of each alerted guard, until the guard is knocked out', async () => {
  const guard = (x: number) => ({ is: 'Guard', at: [x, 0, 0] });
  const { controls, read, run } = await watch({ entities: { me, calm: guard(-8), stirred: guard(8) } });
  const { alertedGuards } = run(1, { do: 'set', target: 'stirred', field: 'Alert.meter', to: 1.5 });
  expect(alertedGuards.map(({ meter, bearing }) => [Math.floor(meter), Math.round(bearing)])).toEqual([[1, 90]]);
  controls.turn(900, 0);
  expect(read().alertedGuards[0].bearing).toBeCloseTo(0, 0);
  expect(run(1, { do: 'add', target: 'stirred', meta: 'Unconscious' }).alertedGuards).toEqual([]);
});

it.each([
  [{ is: 'Crate' }, 'crate', true],
  [{ is: 'Guard', with: ['Unconscious'] }, 'unconscious body', false],
])('names a load, and offers a throw only where there is one: %j', async (kind, load, throwable) => {
  const { run } = await watch({ entities: { me, it: { ...kind, at: [0, 0, -1.1] } } }, use('it'));
  expect(run(1)).toMatchObject({ load, throwable });
});

it('shows an open letter, and the pins of a lock that is being picked', async () => {
  const entities = {
    me,
    letter: { is: 'Letter', at: [1, 1, 0], props: { Writing: { text: 'Come at nine.' } } },
    door: { is: 'Door', with: ['Locked'], at: [0, 0, -1], props: { Lock: { pins: 4 } } },
  };
  const hud = await watch({ entities }, use('letter'));
  expect(hud.run(1).interaction).toMatchObject({ page: { text: 'Come at nine.' }, picking: undefined });
  const picking = await watch({ entities }, [...take('Lockpicks'), ...use('door')]);
  expect(picking.run(1).interaction).toMatchObject({ page: undefined, picking: { pins: 4, set: 0, ready: false } });
});

it('shows the captions of the moment that a rewind ends at, and no wound from the jump', async () => {
  const { game, run, seek } = await watch({ entities: { me } });
  const tickAfter = (ticks: number, ...effects: object[]) => {
    run(ticks, ...effects);
    return game.tick;
  };
  const shownAfter = (tick: number) => {
    seek(tick);
    const { captions, hurt } = run(1);
    return [captions.map(({ text }) => text), hurt];
  };
  const first = tickAfter(10, { do: 'say', text: 'First.' }, { do: 'damage', amount: 1 });
  run(300, { do: 'set', field: 'Health.points', by: 1 });
  const second = tickAfter(10, { do: 'say', text: 'Second.' });
  expect(shownAfter(first)).toEqual([['First.'], 0]);
  run(400);
  expect(shownAfter(second)).toEqual([[], 0]);
});

it("keeps each line of a conversation up while it is said, under its speaker's name", async () => {
  const { run } = await watch({
    types: { Parrot: { is: 'Object' } },
    entities: { me, polly: { is: 'Parrot', at: [2, 1, 0] } },
  });
  const said = ({ captions }) => captions.map(({ kind, speaker, text }) => `${kind} ${speaker}: ${text}`);
  const lines = ['polly', '$player'].map((who) => ({ who, text: 'Well?', seconds: 10 }));
  expect(said(run(590, { do: 'converse', lines }))).toEqual(['subtitle Parrot: Well?']);
  expect(said(run(600))).toEqual(['subtitle thief: Well?']);
  expect(said(run(20, { do: 'say', text: 'Odd.' }))).toEqual(['hint : Odd.']);
});
