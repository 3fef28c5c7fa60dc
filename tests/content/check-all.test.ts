import { describe, expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { HALL, equal, filesOf, get, play, problemsIn } from '../play.ts';

const thing = (keys) => ({ entities: { a: { is: 'Object', ...keys } } });
const doing = (effect) => thing({ receptrons: [{ stimulus: 'Use', effects: [effect] }] });
const testing = (test) => doing({ do: 'destroy', if: test });
const block = (keys) => ({ models: { m: { parts: [{ box: [1, 1, 1], material: 'planks', ...keys }] } } });

async function expectOnly(keys, causes) {
  expect(await problemsIn({ format: 1, ...keys })).toEqual(causes.map((cause) => expect.stringContaining(cause)));
}

describe('every error is reported, but no follow-on errors', () => {
  test.each([
    [
      { rooms: { a: { min: ['0', 0, '0'], max: [1, 1, 1], skye: true, floor: 'plank' } } },
      ['"0"', '"0"', '"sky"?', '"planks"?'],
    ],
    [{ rooms: { a: { mni: [0, 0, 0], max: [1, 1, 1] } } }, ['Did you mean "min"?']],
    [
      doing({ do: 'damage', target: 'b', amount: ['+', true, ['tme']], if: 1 }),
      ['"b"', 'found true', '"time"?', 'found 1'],
    ],
    [thing({ sources: [{ stimulus: 'Fyre', via: 'radius', radius: '2' }] }), ['"Fire"?', 'without quotes']],
    [{ use: ['gone.json'], ...thing({ is: 'FromThere', yaw: 'left' }) }, ['Cannot read gone.json', '"left"']],
    [{ typse: { B: { is: 'Object' } }, ...thing({ is: 'B' }) }, ['Did you mean "types"?']],
    [{ types: { A: { is: 'B' }, B: { is: 'A' } }, ...thing({ is: 'A', yaw: 'left' }) }, ['A → B → A', '"left"']],
    [thing({ is: 'Crat', props: { Physics: {} } }), ['"Crate"?']],
    [{ patches: { Meta: { with: ['Wet'] } } }, ['level.json:6:5: error: "Meta" inherits from itself']],
    [{ behaviours: { a: { wait: 'long' }, b: { tree: 'a' } } }, ['"long"']],
    [{ places: { p: { group: 'Nope' } }, ...thing({ links: { Controls: ['p.door', 'q'] } }) }, ['"Nope"', '"q"']],
    [{ rooms: { r: { ...HALL.hall, sky: 1 } }, ...thing({ is: 'PlayerStart' }) }, ['true or false']],
  ])('%j', expectOnly);

  test('each missing comma, and the errors after it', async () => {
    const problems = await problemsIn('{ "format": 1\n"name": 2\n"about": "" }');
    expect(problems.map((each) => each.slice(11, 33))).toEqual([
      '2:1: error: A comma is',
      '2:9: error: Expected t',
      '3:1: error: A comma is',
    ]);
  });
});

describe('a typo gets a hint', () => {
  test.each([
    [testing(['==', ['outcome'], 'win']), ['never "win". Did you mean "won"?']],
    [testing(['!=', 'Hard', ['difficulty']]), ['Did you mean "hard"? Letter case matters.']],
    [testing(['==', ['get', 'a', 'Gate.rule'], 'maybe']), ['always one of "and", "or", "xor", "not"']],
    [testing(['==', ['get', 'a', 'Sensor.notices'], 'Playr']), ['Did you mean "Player"?']],
    [testing(['==', '3', ['time']]), ['Write a number without quotes.']],
    [{ objectives: { o: { text: '', failed: ['==', ['objective', 'o'], 'complete'] } } }, ['never "complete"']],
    [doing({ Do: 'destroy' }), ['Did you mean "do"?']],
    [doing({ do: 'end', outcome: 'Won' }), ['Did you mean "won"?']],
    [{ entities: { a: { Is: 'Crate' } } }, ['Did you mean "is"?']],
    [{ overlay: 'true' }, ['Write true without quotes.']],
    [thing({ yaw: '1,5' }), ['with a point']],
    [
      { entities: { ['cafe\u0301']: { is: 'Object' }, a: { is: 'Lever', links: { Controls: ['caf\u00e9'] } } } },
      ['accents'],
    ],
    [block({ color: '#fff' }), ['Did you mean "colour"?']],
    [block({ at: [0, '1', 0] }), ['without quotes']],
    [{ models: { m: { Parts: [] } } }, ['Did you mean "parts"?']],
  ])('%j', expectOnly);
});

test.each([
  ['{ "format": NaN }', 'This is not a number.'],
  ['{ "format": .5 }', 'This is not a number.'],
  ['{ "overlay": True }', 'Write true in small letters.'],
  ['{\u00A0"format": 1 }', 'a space of another kind'],
  ['```json\n{ "format": 1 }\n```', 'backticks'],
])('a syntax error is explained: %j', async (text, cause) => {
  expect(await problemsIn(text)).toEqual([expect.stringContaining(cause)]);
});

describe('F4: a level as people save it', () => {
  const level = { format: 1, name: 'Café Ørn', use: ['my lib/é.json'], ...thing({ is: 'Lamp' }) };
  const text = JSON.stringify(level, null, 2);
  const library = { 'a folder/my lib/é.json': { format: 1, types: { Lamp: { is: 'Torch' } } } };
  const load = (content) => loadLevel(filesOf({ 'a folder/l é.json': content, ...library }), 'a folder/l é.json');
  const result = async (content) => {
    const { value } = await load(content);
    return [value.name, new Simulation(value).hash()];
  };

  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a byte order mark', `\uFEFF${text}`],
    ['tabs', text.replaceAll('  ', '\t')],
    ['escaped accents', text.replace('Café', 'Caf\\u00e9')],
    ['a backslash in a path', text.replace('lib/', 'lib\\\\')],
  ])('with %s is the same', async (_, variant) => {
    expect(await result(variant)).toEqual(['Café Ørn', (await result(text))[1]]);
  });

  test.each([
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 with no mark', Buffer.from('{ "format": 1 }', 'utf16le')],
    ['UTF-16, high byte first', Buffer.from('{ "format": 1 }', 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('in %s is refused for that', async (_, bytes) => {
    expect((await load(bytes)).problems).toMatchObject([{ message: expect.stringContaining('is not UTF-8') }]);
  });
});

test.each(['__proto__', 'constructor', 'toString'])('F2: %s is a name like any other', async (name) => {
  const level = {
    rooms: { [`${name} `]: HALL.hall },
    vars: { [name]: 1 },
    properties: { [name]: { [name]: 2, other: 3 } },
    flavors: { [name]: { [name]: 4, other: 5 } },
    types: { [name]: { is: 'Object', props: { [name]: { other: 6 } } } },
    entities: { [name]: { is: name, links: { [name]: [{ to: name, other: 7 }] } } },
    events: { [name]: { when: [{ trigger: 'start' }], effects: [{ do: 'set', var: name, by: 1 }] } },
    objectives: { [name]: { text: name, done: false } },
  };
  await play(level, [
    { save: name },
    { load: name },
    equal(['var', name], 2),
    equal(get(name, `${name}.${name}`), 2),
    equal(['linkData', name, name, name, name], 4),
    { do: 'link', target: name, flavor: name, to: name, data: { [name]: 8 } },
    { do: 'set', target: name, field: `${name}.${name}`, to: 9 },
    { save: name },
    { load: name },
    equal(['linkData', name, name, name, name], 8),
    equal(get(name, `${name}.${name}`), 9),
  ]);
});
