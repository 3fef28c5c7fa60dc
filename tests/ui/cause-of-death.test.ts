import { expect, it } from 'vitest';
import { causeOfDeath } from '../../src/ui/debrief/cause-of-death.ts';
import { is, play, shoot, start, stimulate, until } from '../play.ts';

const WEAKEN = { do: 'damage', target: '$player', amount: 99 };
const GRAZE = { do: 'stimulate', target: '$player', stimulus: 'Slash', intensity: 99, source: 'guard' };
const lit = { hall: { min: [-10, 0, -10], max: [10, 4, 10], ambient: 1 } };
const watcher = (type: string, far: number) => ({
  rooms: lit,
  entities: { foe: { is: type, at: [0, 0, -far], yaw: 180 } },
});
const keg = { entities: { keg: { is: 'PowderKeg', at: [0, 0.4, -2.5] } } };
const trap = {
  is: 'VolumeTrigger',
  at: [0, 1, 0],
  props: { Label: { text: 'spiked pit' } },
  links: { Controls: ['trap'] },
  receptrons: [{ stimulus: 'TurnOn', effects: [{ do: 'damage', target: '$player', amount: 100 }] }],
};
const acid = {
  types: {
    StrongAcid: { is: 'Stimulus' },
    Soluble: { is: 'Meta', receptrons: [{ stimulus: 'StrongAcid', effects: [{ do: 'damage' }] }] },
  },
};

it.each([
  ['Killed by a cut from the guard.', watcher('Guard', 2), [WEAKEN]],
  ['Killed by a wound from the archer.', watcher('Archer', 8), [WEAKEN]],
  ['Killed by a blast when the powder keg blew up, by your own doing.', keg, [WEAKEN, ...shoot('FireArrow', 'keg')]],
  ['Killed by a fall.', { rooms: { shaft: { min: [-2, -30, -2], max: [2, 3, 2] } } }, []],
  ['Killed by the spiked pit, by your own doing.', { entities: { trap } }, []],
  // The instigator of an earlier wound is not named.
  [
    'Killed by drowning.',
    { entities: { guard: { is: 'Crate', at: [5, 0.5, 5] } } },
    [GRAZE, stimulate('$player', 'Drowning')],
  ],
  [
    'Killed by strong acid.',
    acid,
    [{ do: 'add', target: '$player', meta: 'Soluble' }, stimulate('$player', 'StrongAcid', 200)],
  ],
  [undefined, {}, [{ do: 'damage', target: '$player', amount: 100 }]],
])('%s', async (expected, level: { entities?: object }, steps) => {
  const entities = { me: start([0, 0, 0]), ...level.entities };
  const game = await play({ ...level, entities }, [...steps, until(is('$player', 'Dead'), 20), { wait: 1.2 }]);
  expect(causeOfDeath(game)).toBe(expected);
});

it('names no killer of a player who lives', async () => {
  expect(causeOfDeath(await play({ entities: { me: start([0, 0, 0]) } }, [WEAKEN]))).toBeUndefined();
});
