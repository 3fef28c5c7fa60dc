import { test } from 'vitest';
import { TWO_ROOMS, equal, is, not, play, shoot, start, until, use } from '../play.ts';

const lamp = { is: 'Torch', at: [1, 2, 1], without: ['Burning'] };
const wired = { links: { Controls: ['lamp'] } };
const [lit, dark] = [{ expect: is('lamp', 'Burning') }, { expect: not(is('lamp', 'Burning')) }];
const level = (entities) => ({ rooms: TWO_ROOMS, entities: { start: start([4.5, 0, 1]), lamp, ...entities } });

test('a lever sends on first, then off', async () => {
  await play(level({ lever: { is: 'Lever', at: [5.9, 1.3, 1], ...wired } }), [
    ...use('lever'),
    lit,
    ...use('lever'),
    dark,
  ]);
});

test('nothing is used through a wall, through bars, or out of reach', async () => {
  const lever = (at) => ({ is: 'Lever', at, ...wired });
  const entities = {
    walled: lever([6.5, 1.3, 1]),
    barred: lever([6.6, 1.3, 3]),
    far: lever([3, 1.3, 5.9]),
    gate: { is: 'Portcullis', at: [6.2, 0, 3], yaw: 90 },
  };
  await play(level(entities), [
    { walkTo: [5.6, 0, 1] },
    ...use('walled'),
    dark,
    { walkTo: [5.6, 0, 3] },
    ...use('barred'),
    dark,
    ...use('far'),
    dark,
  ]);
});

test('a button responds to a hand and an arrow', async () => {
  await play(level({ button: { is: 'Button', at: [5.9, 1.3, 1], ...wired } }), [
    ...use('button'),
    lit,
    { do: 'remove', target: 'lamp', meta: 'Burning' },
    ...shoot('BroadheadArrow', 'button'),
    lit,
  ]);
});

test('a plate responds to a person, and neither a bottle nor a load held over it', async () => {
  const entities = {
    plate: { is: 'PressurePlate', at: [3, 0, 4], ...wired },
    bottle: { is: 'Bottle', at: [3.35, 0, 4.35] },
    crate: { is: 'Crate', at: [3, 0, 1] },
  };
  await play(level(entities), [
    { wait: 1 },
    dark,
    { walkTo: [3, 0, 4] },
    lit,
    { walkTo: [3, 0, 2] },
    dark,
    ...use('crate'),
    { walkTo: [3, 0, 2.9] },
    { lookAt: [3, 0, 3.2] },
    { wait: 1 },
    dark,
    { press: 'use' },
    until(is('lamp', 'Burning'), 1),
  ]);
});

test.each([
  { is: 'RoomTrigger', at: [9, 1, 3] },
  { is: 'VolumeTrigger', at: [9, 1, 3], scale: [2, 2, 6] },
])('a $is is on while the player is in it, and ignores a crate', async (trigger) => {
  await play(level({ trigger: { ...trigger, ...wired }, crate: { is: 'Crate', at: [9, 0, 5] } }), [
    dark,
    { walkTo: [9, 0, 3] },
    lit,
    { walkTo: [3, 0, 3] },
    dark,
  ]);
});

test('the inventory is links: the player starts with what the start contains, and stacks merge', async () => {
  const entities = {
    start: { ...start([4.5, 0, 1]), links: { Contains: ['quiver'] } },
    quiver: { is: 'WaterArrow', props: { Stack: { count: 3 } } },
    spare: { is: 'WaterArrow', at: [4.5, 1, 0.2] },
    cup: { is: 'Goblet', at: [5.2, 1, 1] },
  };
  await play(level(entities), [
    { expect: ['all', ['linked', '$player', 'Contains', 'quiver'], not(['has', 'quiver', 'Position'])] },
    ...use('spare'),
    { do: 'give', type: 'WaterArrow', count: 2 },
    equal(['get', 'quiver', 'Stack.count'], 6),
    ...use('cup'),
    { expect: ['linked', '$player', 'Contains', 'cup'] },
    equal(['get', '$player', 'Takings.loot'], 60),
  ]);
});

test('death loses the mission, and the first outcome stands', async () => {
  await play(level({}), [
    { do: 'damage', amount: 100 },
    equal(['outcome'], 'lost'),
    { do: 'end', outcome: 'won' },
    { hold: ['forward'], for: 1 },
    equal(['outcome'], 'lost'),
    equal(['get', '$player', 'Position.z'], 1),
  ]);
});
