// The schemas as VS Code reads them, through its own language service.
import { expect, test } from 'vitest';
import { TextDocument, getLanguageService } from 'vscode-json-languageservice';
import { disk } from '../../src/cli/disk.ts';
import { levelSchema, scenarioSchema } from '../../src/content/schema/schema.ts';

const service = getLanguageService({
  clientCapabilities: { textDocument: { completion: { completionItem: { documentationFormat: ['markdown'] } } } },
});
service.configure({
  schemas: Object.entries({ level: levelSchema, scenario: scenarioSchema }).map(([kind, schemaOf]) => ({
    uri: `file:///${kind}.schema.json`,
    fileMatch: [`${kind}.json`],
    schema: JSON.parse(JSON.stringify(schemaOf(disk.stock))),
  })),
});

/** The caret is at the `|`. */
function open(marked, kind = 'level') {
  const document = TextDocument.create(`file:///${kind}.json`, 'json', 1, marked.replace('|', ''));
  return [document, document.positionAt(marked.indexOf('|')), service.parseJSONDocument(document)] as const;
}

async function completions(marked, kind?) {
  const { items } = await service.doComplete(...open(marked, kind));
  return new Map(items.map(({ label, documentation }) => [label.replaceAll('"', ''), JSON.stringify(documentation)]));
}

const entity = (keys) => `{ "format": 1, "entities": { "a": { ${keys} } } }`;
const effect = (keys) => `{ "format": 1, "events": { "e": { "when": [], "effects": [{ ${keys} }] } } }`;

test.each([
  ['{ "format": 1, | }', 'objectives', 'must do', 'min'],
  ['{ "rooms": { "r": { | } } }', 'sky', 'open to the night', 'at'],
  ['{ "rooms": { "r": { "floor": | } } }', 'cobbles', 'assets/materials.json', 'Crate'],
  [entity('"is": |'), 'Guard', 'swordsman', 'Burning'],
  [entity('"with": [|]'), 'Wet', 'onduct', 'Guard'],
  [entity('"props": { | }'), 'Fuel', 'fire.json', 'Controls'],
  [entity('"props": { "Light": { | } }'), 'radius', 'Unit: m', 'points'],
  [entity('"links": { | }'), 'Controls', '', 'IsA'],
  [entity('"sources": [{ "via": "radius", | }]'), 'falloff', 'nearest point', 'bySpeed'],
  [effect('"do": |'), 'spawn', 'new entity', 'radius'],
  [effect('"do": "damage", |'), 'amount', 'Health.points', 'meta'],
  [effect('"do": "damage", "target": |'), '$player', 'The player', 'Guard'],
  [effect('"do": "set", "field": |'), 'Health.points', '', 'Health'],
  [effect('"do": "destroy", "if": [|]'), 'near', 'number, number', 'destroy'],
  [effect('"do": "destroy", "if": ["is", "$self", |]'), 'Burning', '', '$self'],
  ['{ "behaviours": { "b": { | } } }', 'sequence', 'one after another', 'pace'],
  ['{ "behaviours": { "b": { "select": [{ "act": "goTo", | }] } } }', 'pace', 'Walks', 'sequence'],
  ['{ "hud": { "h": { "kind": "bar", | } } }', 'max', 'under its label', 'face'],
  ['{ "models": { "m": { "parts": [{ "material": | }] } } }', 'brass', '', 'pickUp'],
])('%s offers %s', async (marked, wanted, help, unwanted) => {
  const items = await completions(marked);
  expect(items.get(wanted)).toContain(help);
  expect([...items.keys()]).not.toContain(unwanted);
});

test('a scenario offers steps, and their values', async () => {
  expect((await completions('{ "steps": [{ | }] }', 'scenario')).get('walkTo')).toContain('opens no door');
  expect([...(await completions('{ "steps": [{ "press": | }] }', 'scenario')).keys()]).toContain('jump');
});

test.each([
  [entity('"y|aw": 0'), 'turns left'],
  [entity('"is": "Gu|ard"'), 'swordsman'],
  [entity('"props": { "Health": { "po|ints": 5 } }'), 'Default: `100`'],
  [effect('"do": "am|plify"'), 'Multiplies the intensity'],
  [effect('"do": "destroy", "if": ["ex|ists", "$self"]'), '[\\"exists\\", who]'],
  ['{ "materials": { "m": { "gl|oss": 1 } } }', 'reflects a flame'],
])('hovering in %s explains', async (marked, help) => {
  expect(JSON.stringify((await service.doHover(...open(marked))).contents)).toContain(help);
});

async function diagnostics(text) {
  const [document, , parsed] = open(text);
  const strict = { comments: 'error', trailingCommas: 'error' } as const;
  return (await service.doValidation(document, parsed, strict)).map(({ message }) => message);
}

test('a shipped level has no diagnostics, even as strict JSON, and a typo has one', async () => {
  expect(await diagnostics(new TextDecoder().decode(await disk.read('levels/chandlery.json')))).toEqual([]);
  expect(await diagnostics(effect('"do": "damage", "amuont": 1'))).toEqual(['Property amuont is not allowed.']);
  expect(await diagnostics('{ "format": 1, "behaviours": { "b": {} } }')).toEqual([
    expect.stringContaining('needs one of these keys'),
  ]);
});
