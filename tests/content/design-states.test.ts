import { describe, expect, test } from 'vitest';
import { closestWord } from '../../src/rules/language/source-context.ts';
import { TWO_ROOMS, problemsIn, start } from '../play.ts';

const levelOf = (entity, keys = {}) => ({
  format: 1,
  rooms: TWO_ROOMS,
  entities: { start: start([1, 0, 1]), it: { at: [3, 1, 3], ...entity }, picks: { is: 'Lockpicks', at: [2, 0, 2] } },
  ...keys,
});
const atStart = (...effects) => ({ events: { first: { when: [{ trigger: 'start' }], effects } } });
const onUse = (...effects) => ({ receptrons: [{ stimulus: 'Use', effects }] });
const stance = (name) => ({ props: { Pose: { stance: name } } });
const lit = (on) => ({ props: { Light: { on } } });

const guard = { is: 'Guard' };
const waving = { models: { waver: { like: 'guard', animations: { wave: { joints: {} } } } } };
const waver = { ...guard, props: { Model: { asset: 'waver' } } };
const wine = { properties: { Wine: { litres: 10 } }, types: { Spilt: { is: 'Meta', props: { Wine: { litres: 0 } } } } };
const cask = { is: 'Barrel', props: { Wine: { litres: 50 } } };
const idle = (name) => ({ behaviours: { [name]: { wait: 1 } } });

describe('a warning names the mistake', () => {
  test.each([
    [
      '"guard" has no animation "kneal". Did you mean "kneel"?',
      guard,
      atStart({ do: 'animate', target: 'it', action: 'kneal' }),
    ],
    ['"guard" has no animation "wave". It has: ', { ...guard, ...onUse({ do: 'animate', action: 'wave' }) }, waving],
    ['"crate" has no animation "kneel". It has: none.', { is: 'Crate', ...stance('kneel') }],
    ['no animation "sitting"', { is: 'Sitter' }, { types: { Sitter: { is: 'Guard', ...stance('sitting') } } }],
    ['No model that could play "sitting"', guard, { types: { Seated: { is: 'Meta', ...stance('sitting') } } }],
    ['"sitting"', guard, { patches: { Guard: stance('sitting') } }],
    ['"sitting"', guard, { appearances: { seated: { with: ['Guard', '#seated'], animation: 'sitting' } } }],
    ['"sitting"', guard, atStart({ do: 'set', target: 'it', field: 'Pose.stance', to: 'sitting' })],
    ['No model that could play "dance"', guard, { behaviours: { dancer: { do: 'animate', action: 'dance' } } }],

    ['"it" sets Light.on itself, so it stays true with or without "Burning"', { is: 'Torch', ...lit(true) }],
    ['stays true with or without "Burning"', { is: 'Torch', without: ['Burning'], ...lit(true) }],
    ['stays false with or without "Burning"', { is: 'Torch', ...lit(false) }],
    ['Emitter.on itself', { is: 'Candle', props: { Emitter: { on: true } } }],
    ['stays true with or without "Locked"', { is: 'Chest', with: ['Locked'], props: { Lock: { locked: true } } }],
    ['Pose.stance itself, so it stays "curious"', { ...guard, ...stance('curious') }],
    ['"it" has Eyes of its own, which', { ...guard, props: { Eyes: { lit: 20 } } }],
    ['whether or not the appearance rule', { is: 'Chandelier', ...lit(true) }],
    ['stays 50 with or without "Spilt"', cask, { ...wine, ...atStart({ do: 'add', target: 'it', meta: 'Spilt' }) }],

    ['Nothing uses this "swordsman"', guard, idle('swordsman')],
  ])('%s', async (message, entity, keys = {}) => {
    const problems = await problemsIn(levelOf(entity, keys));
    expect(problems).toEqual([expect.stringContaining(message)]);
    expect(problems[0]).toContain(': warning: ');
  });
});

describe('there is no warning', () => {
  test.each([
    [
      'an action from the model that it is like',
      waver,
      { ...waving, ...atStart({ do: 'animate', target: 'it', action: 'kneel' }) },
    ],
    ['an action of its own model', { ...waver, ...onUse({ do: 'animate', action: 'wave' }) }, waving],
    [
      'an action for the entity that uses it',
      { is: 'Crate', ...onUse({ do: 'animate', target: '$source', action: 'kneel' }) },
    ],
    [
      'an action that some of a type have',
      waver,
      { ...waving, patches: { Guard: onUse({ do: 'animate', action: 'wave' }) } },
    ],
    [
      'an action of a model that it changes to',
      { ...guard, ...onUse({ do: 'set', field: 'Model.asset', to: 'waver' }, { do: 'animate', action: 'wave' }) },
      waving,
    ],
    ['a guard whose model has none of the stock stances', { ...guard, props: { Model: { asset: 'crate' } } }],
    ['the rest pose', { is: 'Crate', ...stance('calm') }],

    ['a torch of another reach and colour', { is: 'Torch', props: { Light: { radius: 3, red: 0.2 } } }],
    ['keen eyes in a type', { is: 'Hawk' }, { types: { Hawk: { is: 'Guard', props: { Eyes: { lit: 20 } } } } }],
    [
      'a stance from a metaproperty',
      { ...guard, with: ['Wary'] },
      { types: { Wary: { is: 'Meta', ...stance('curious') } } },
    ],
    ['a torch that starts unlit', { is: 'Torch', without: ['Burning'] }],
    ['a crate that glows', { is: 'Crate', ...lit(true) }],
    ['a plain light', { is: 'Object', ...lit(true) }],
    [
      'a light that effects switch',
      { is: 'Torch', ...lit(false) },
      atStart({ do: 'set', target: 'it', field: 'Light.on', to: true }),
    ],
    ['a lever that starts on', { is: 'Lever', props: { Switch: { on: true } } }],
    ['a lock that says that it is open', { is: 'Chest', props: { Lock: { locked: false } } }],
    ['a guard with a name and a pace', { ...guard, props: { Label: { text: 'Benny' }, Walker: { walk: 1 } } }],
    ['a value of a state that it never gets', cask, wine],

    ['a redefined tree that an entity names', { ...guard, props: { Brain: { tree: 'swordsman' } } }, idle('swordsman')],
    [
      'a redefined tree that a patch names',
      guard,
      { ...idle('swordsman'), patches: { Guard: { props: { Brain: { tree: 'swordsman' } } } } },
    ],
    [
      'a redefined tree that another uses',
      guard,
      { behaviours: { swordsman: { wait: 1 }, mine: { tree: 'swordsman' } } },
    ],
    ['a spare tree with a name of its own', guard, idle('spare')],
  ])('for %s', async (_, entity, keys = {}) => {
    expect(await problemsIn(levelOf(entity, keys))).toEqual([]);
  });
});

test.each([
  ['Gaurd', 'Guard'],
  ['torh', 'Torch'],
  ['Chandeleer', 'Chandelier'],
  ['water_arow', 'WaterArrow'],
  ['Horse', undefined],
  ['Ghost', undefined],
  ['Book', undefined],
  ['Basket', undefined],
  ['WinterCrow', undefined],
  ['id', undefined],
  ['w', undefined],
])('the hint for %s is %s', (word, hint) => {
  const known = ['Guard', 'Torch', 'Chandelier', 'WaterArrow', 'Purse', 'Chest', 'Door', 'Bucket', 'is', 'x'];
  expect(closestWord(word, known)).toBe(hint);
});
