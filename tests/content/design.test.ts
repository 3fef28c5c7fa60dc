import { describe, expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { TWO_ROOMS, filesOf, problemsIn, start } from '../play.ts';

const { doorway, ...APART } = TWO_ROOMS;
const levelOf = (entities, keys = {}) => ({
  format: 1,
  rooms: TWO_ROOMS,
  entities: { start: start([1, 0, 1]), ...entities },
  ...keys,
});
const controls = (is, ...ids) => ({ is, at: [1, 1, 2], links: { Controls: ids } });
const atStart = (...effects) => ({ events: { first: { when: [{ trigger: 'start' }], effects } } });
const objective = (keys) => ({ objectives: { goal: { text: 'Do it.', ...keys } } });

const block = { solids: { block: { min: [8, 0, 1], max: [11, 1, 4] } } };
const door = { is: 'Door', at: [6.2, 0, 3], yaw: 90 };
const locked = { ...door, with: ['Locked'] };
const key = { is: 'Key', at: [2, 0, 2], links: { Unlocks: ['door'] } };
const picks = { is: 'Lockpicks', at: [2, 0, 2] };
const guard = { is: 'Guard', at: [3, 0, 3], links: { Patrol: ['far'] } };
const far = { is: 'Waypoint', at: [9.5, 0, 2.5] };
const cup = { is: 'Goblet', at: [9, 0, 3] };
const chime = { types: { Chime: { is: 'Stimulus', shows: {} } } };
const bell = { is: 'Object', sources: [{ stimulus: 'Chime', via: 'radius', radius: 2 }] };

describe('a warning names the mistake', () => {
  test.each([
    ['"cup" is inside a wall', levelOf({ cup: { ...cup, at: [6.2, 0, 1] } })],
    ['"cup" is inside the solid "block"', levelOf({ cup }, block)],
    ['"door" is inside a wall', levelOf({ door }, { rooms: APART })],
    ['"guard" cannot walk to "far" from its starting position', levelOf({ guard, far }, { rooms: APART })],
    ['"guard" cannot walk to "far"', levelOf({ guard, far: { ...far, at: [9.5, 1, 2.5] } }, block)],
    ['"guard" cannot walk to "far"', levelOf({ guard, far, door: locked, key })],
    ['No way leads from the start to the room "east"', levelOf({}, { rooms: APART, ...objective({ reach: 'east' }) })],
    [
      'An opening on the way is too small',
      levelOf({}, { rooms: { ...APART, slit: { ...doorway, max: [6.4, 2.1, 2.7] } }, ...objective({ reach: 'east' }) }),
    ],
    ['No way leads from the start to "cup"', levelOf({ cup }, { rooms: APART, ...objective({ take: 'cup' }) })],
    ['"cup" is not there on easy', levelOf({ cup: { ...cup, difficulty: ['hard'] } }, objective({ take: 'cup' }))],
    [
      '2 of "Goblet", but on easy the player can get at 1',
      levelOf({ cup }, objective({ take: { is: 'Goblet', count: 2 } })),
    ],
    ['100 of loot, but on easy the player can get at 60', levelOf({ cup }, objective({ loot: 100 }))],
    ['"door" is locked, and nothing opens it', levelOf({ door: locked })],
    ['some "pins" to pick', levelOf({ door: { ...locked, props: { Lock: { pins: 0 } } }, picks })],
    [
      'The key to "door" is locked inside it',
      levelOf({ door: { is: 'Chest', at: [3, 0, 3], with: ['Locked'], links: { Contains: ['key'] } }, key }),
    ],
    ['The gate "both" has no inputs', levelOf({ both: controls('And', 'door'), door })],
    ['round "a" → "b" → "a" with no delay', levelOf({ a: controls('Relay', 'b'), b: controls('Relay', 'a') })],
    ['round "a" → "a" with no delay', levelOf({ a: controls('Not', 'a') })],
    [
      'The event "count" sets itself off',
      levelOf(
        {},
        {
          vars: { n: 0 },
          events: { count: { when: [{ trigger: 'var', name: 'n' }], effects: [{ do: 'set', var: 'n', by: 1 }] } },
        },
      ),
    ],
    [
      'gives its own holder "Use" again',
      levelOf({ cup: { ...cup, receptrons: [{ stimulus: 'Use', effects: [{ do: 'stimulate', stimulus: 'Use' }] }] } }),
    ],
    ['Nothing takes the stimulus "Chime"', levelOf({ bell }, chime)],
    ['"lever" controls "cup", which takes neither', levelOf({ lever: controls('Lever', 'cup'), cup })],
  ])('%s (%#)', async (message, level) => {
    expect(await problemsIn(level)).toEqual([expect.stringContaining(message)]);
  });
});

describe('no warning', () => {
  test.each([
    ['a lamp that is partly in a wall', levelOf({ torch: { is: 'Torch', at: [3, 2, -0.02] } })],
    ['an entity on a solid', levelOf({ cup: { ...cup, at: [9, 1, 3] } }, block)],
    [
      'an entity that waits in the rock until it is moved',
      levelOf({ cup: { ...cup, at: [50, 0, 0] } }, atStart({ do: 'move', target: 'cup', at: [2, 0, 2] })),
    ],
    ['a patrol through a door', levelOf({ guard, far, door })],
    [
      'a guard with the key',
      levelOf({ guard: { ...guard, links: { ...guard.links, Wears: ['key'] } }, far, door: locked, key }),
    ],
    [
      'loot that the player must climb to',
      levelOf({ cup: { ...cup, at: [9, 1, 3] } }, { ...block, ...objective({ take: 'cup', loot: 60 }) }),
    ],
    [
      'a room that the player is moved to',
      levelOf(
        {},
        { rooms: APART, ...objective({ reach: 'east' }), ...atStart({ do: 'move', target: '$player', at: [9, 0, 3] }) },
      ),
    ],
    ['a lock to pick', levelOf({ door: locked, picks })],
    ['a lock that a lever opens', levelOf({ door: locked, lever: controls('Lever', 'door') })],
    [
      'a lock that an event opens',
      levelOf({ door: locked }, atStart({ do: 'remove', target: 'door', meta: 'Locked' })),
    ],
    ['a clock', levelOf({ a: controls('Not', 'b'), b: controls('Delay', 'a') })],
    ['a latch', levelOf({ lever: controls('Lever', 'a'), a: controls('Or', 'a') })],
    [
      'a stimulus that an event waits for',
      levelOf(
        { bell },
        { ...chime, events: { ring: { when: [{ trigger: 'stimulated', stimulus: 'Chime' }], effects: [] } } },
      ),
    ],
  ])('for %s', async (_, level) => {
    expect(await problemsIn(level)).toEqual([]);
  });
});

test('a warning is placed at its entity, is not given on loading, and is suppressed by "// meant"', async () => {
  const text = (above) => `{ "format": 1, "entities": {\n  ${above}\n  "gate": { "is": "Or" } } }`;
  expect(await problemsIn(text(''))).toEqual([expect.stringMatching(/^level\.json:3:3: warning: The gate "gate"/)]);
  expect((await loadLevel(filesOf({ 'a.json': text('') }), 'a.json')).problems).toEqual([]);
  expect(await problemsIn(text('// meant: wired in a later chapter'))).toEqual([]);
});
