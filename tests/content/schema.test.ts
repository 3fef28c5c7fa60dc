import { Ajv } from 'ajv';
import { parse } from 'jsonc-parser';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { checkFile } from '../../src/content/check.ts';
import { LEVEL_KEYS } from '../../src/content/level/level-keys.ts';
import { ENTITY_KEYS } from '../../src/content/level/populate.ts';
import { TYPE_KEYS } from '../../src/content/level/trait-keys.ts';
import { hasErrors } from '../../src/content/problems.ts';
import { SCENARIO_KEYS } from '../../src/content/scenario/scenario-keys.ts';
import { levelSchema, scenarioSchema } from '../../src/content/schema/schema.ts';
import { VOCABULARY } from '../../src/game/vocabulary.ts';
import * as arg from '../../src/rules/language/args.ts';
import { filesOf } from '../play.ts';

const asSaved = (schema) => JSON.parse(JSON.stringify(schema));
const SCHEMAS = { level: asSaved(levelSchema(disk.stock)), scenario: asSaved(scenarioSchema(disk.stock)) };
const ajv = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } });
const validators = { level: ajv.compile(SCHEMAS.level), scenario: ajv.compile(SCHEMAS.scenario) };

function schemaErrors(value) {
  const validate = 'steps' in value || 'level' in value ? validators.scenario : validators.level;
  return validate(value) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
}

const read = (file) => readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
const under = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending))
    .map((file) => `${folder}/${file}`);

describe('the schemas accept', () => {
  test.each(['levels', 'assets', 'tests'])('every valid file in %s', async (folder) => {
    const files = under(folder, '.json');
    const rejected = [];
    for (const file of files) {
      const errors = schemaErrors(parse(read(file)));
      if (errors.length > 0 && (folder !== 'tests' || !hasErrors(await checkFile(disk, file))))
        rejected.push(`${file}: ${errors.join('; ')}`);
    }
    expect(files.length).toBeGreaterThan(1);
    expect(rejected).toEqual([]);
  });

  test('every example in the docs', () => {
    const examples = ['README.md', ...under('docs', '.md')]
      .flatMap((page) => [...read(page).matchAll(/```jsonc\n(.*?)```/gs)].map(([, text]) => text))
      .filter((text) => text.includes('"format"'));
    expect(examples.length).toBeGreaterThan(10);
    expect(examples.flatMap((text) => schemaErrors(parse(text)))).toEqual([]);
  });

  test("a level's own names, one that hides a stock property, and a colour in capitals", () => {
    const level = {
      format: 1,
      properties: { Health: { hearts: 3 } },
      types: { Imp: { is: 'Object', props: { Health: { hearts: 2 } } } },
      entities: { imp: { is: 'Imp' } },
      hud: { health: null },
      materials: { jade: { footstep: 'chime', colour: '#00AA77' } },
    };
    expect(schemaErrors(level)).toEqual([]);
  });
});

const entity = (keys) => ({ entities: { thing: { is: 'Crate', ...keys } } });
const effect = (keys) => ({ events: { go: { when: [{ trigger: 'start' }], effects: [keys] } } });
const step = (keys) => ({ level: { format: 1 }, steps: [keys] });

test.each([
  ['/format', { format: 2 }],
  [' must NOT have additional', { entites: {} }],
  ['/rooms/hall', { rooms: { hall: { min: [0, 0, 0] } } }],
  ['/rooms/hall/max', { rooms: { hall: { min: [0, 0, 0], max: [1, 1] } } }],
  ['/solids/step/shape', { solids: { step: { min: [0, 0, 0], max: [1, 1, 1], shape: 'stair' } } }],
  ['/entities/thing/yaw', entity({ yaw: '90' })],
  ['/entities/thing/with', entity({ with: 'Wet' })],
  ['/entities/thing/props/Health', entity({ props: { Health: { point: 1 } } })],
  ['/entities/thing/props/Light/radius', entity({ props: { Light: { radius: -1 } } })],
  ['/entities/thing/props/Fuel/seconds', entity({ props: { Fuel: { seconds: true } } })],
  ['/entities/thing/links/Controls', entity({ links: { Controls: 'thing' } })],
  ['/entities/thing/sources/0', entity({ sources: [{ stimulus: 'Fire', via: 'radius' }] })],
  ['/entities/thing/receptrons/0', entity({ receptrons: [{ stimulus: 'Fire', effect: [] }] })],
  ['/events/go/when/0', { events: { go: { when: [{ trigger: 'begin' }], effects: [] } } }],
  ['/effects/0/do', effect({ do: 'Destroy' })],
  ['/effects/0', effect({ do: 'damage', amuont: 1 })],
  ['/effects/0/amount', effect({ do: 'damage', amount: '5' })],
  ['/effects/0/target', effect({ do: 'destroy', target: '$me' })],
  ['/effects/0/if/0', effect({ do: 'destroy', if: ['and', true, true] })],
  ['/effects/0/if/1', effect({ do: 'destroy', if: ['not', ['exists']] })],
  ['/behaviours/idle', { behaviours: { idle: { sequense: [] } } }],
  ['/behaviours/idle/select/0', { behaviours: { idle: { select: [{ act: 'goTo' }] } } }],
  ['/materials/jade/colour', { materials: { jade: { footstep: 'pickUp', colour: 'green' } } }],
  ['/models/peg/parts/0/parts/0', { models: { peg: { parts: [{ parts: [{ cube: [1, 1, 1] }] }] } } }],
  ['/hud/oil', { hud: { oil: { kind: 'bar', text: 'Oil' } } }],
  ['/steps/0', step({ until: true })],
  ['/steps/0/press', step({ press: 'fire' })],
  ['/level/entities/thing/props', { level: { format: 1, ...entity({ props: { Health: { point: 1 } } }) }, steps: [] }],
])('the schema, like `check`, refuses an error at %s', async (path, keys) => {
  const file = { format: 1, ...keys };
  expect(schemaErrors(file).join('\n')).toContain(path);
  expect(hasErrors(await checkFile(filesOf({ 'bad.json': JSON.stringify(file) }), 'bad.json'))).toBe(true);
});

/** The keys of closed objects that lack help. A key whose schema is `{}` is described by the enclosing schema. */
function keysWithoutHelp(schema, path) {
  if (typeof schema !== 'object' || schema === null) return [];
  const keys = schema.additionalProperties === false ? Object.entries(schema.properties ?? {}) : [];
  return [
    ...keys
      .filter(([, key]) => Object.keys(key).length > 0 && /^(Takes: .*)?$/.test(key.description ?? ''))
      .map(([name]) => `${path}/${name}`),
    ...Object.entries(schema).flatMap(([name, inner]) => keysWithoutHelp(inner, `${path}/${name}`)),
  ];
}

test.each(Object.keys(SCHEMAS))('every key of a %s has help', (kind) => {
  expect(keysWithoutHelp(SCHEMAS[kind], '')).toEqual([]);
});

test('every key of a room, an entity and the rest has help of its own', () => {
  const bare = Object.entries(LEVEL_KEYS).flatMap(([set, { form }]) =>
    form.is === 'table' && form.of.is === 'keys'
      ? Object.entries(form.of.keys).flatMap(([name, { help }]) => (help ? [] : [`${set}.${name}`]))
      : [],
  );
  expect(bare).toEqual([]);
});

test.each([
  ['a level', LEVEL_KEYS, { qqqqqq: 1 }],
  ['an entity', ENTITY_KEYS, entity({ qqqqqq: 1 })],
  ['a type', TYPE_KEYS, { types: { Imp: { is: 'Object', qqqqqq: 1 } } }],
  ['a scenario', SCENARIO_KEYS, { level: { format: 1 }, steps: [], qqqqqq: 1 }],
])('the schema has the keys of %s that the loader has', async (_what, keys, file) => {
  const [{ message }] = await checkFile(filesOf({ 'odd.json': JSON.stringify({ format: 1, ...file }) }), 'odd.json');
  const known = /The keys here are (.*)\./.exec(message)[1].split(', ');
  expect(new Set(Object.keys(keys))).toEqual(new Set(known));
});

test('a new effect and a new stock type appear in the schema automatically', () => {
  const effects = VOCABULARY.effects as Map<string, unknown>;
  const args = { loudness: arg.explained('In dB.', arg.withDefault(arg.constant(0, 90), 40)) };
  effects.set('sneeze', { name: 'sneeze', help: 'It sneezes.', args });
  const stock = { 'assets/imp.json': '{ "types": { "Imp": { "is": "Object", "about": "A pest." } } }' };
  const { definitions } = asSaved(levelSchema(stock));
  effects.delete('sneeze');
  expect(definitions.effect.allOf.at(-1).then.properties.loudness).toMatchObject({
    maximum: 90,
    default: 40,
    description: 'In dB.\n\nFrom 0 to 90. Default: `40`.',
  });
  expect(definitions['name.types.Object'].anyOf[0]).toEqual({
    enum: ['Imp'],
    markdownEnumDescriptions: ['A pest.\n\nA kind of `Object`, in assets/imp.json.'],
  });
});
