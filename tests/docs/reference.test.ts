// Makes docs/modding/reference.md from the declarations. `npx vitest run tests/docs -u` rewrites the page.
import { expect, test } from 'vitest';
import { compareText } from '../../src/ecs/index.ts';
import { VOCABULARY } from '../../src/game/vocabulary.ts';
import { code, literal, sentences, table, tidy } from './markdown.ts';

const PAGE = 'docs/modding/reference.md';

const INTRODUCTION = `# Reference

Every word that the code offers to a level: [properties](#properties), [flavors](#flavors), [operators](#operators),
[effects](#effects), [propagators](#propagators), [triggers](#triggers) and [actions](#actions). [Expressions](expressions.md#kinds-of-argument)
explains the kinds of argument. A value in brackets is the default. What the stock library declares in data is in
[stock.md](stock.md).

This page is generated. To change it, edit the declaration and run \`npx vitest run tests/docs -u\`.`;

const byName = (words) => [...words.values()].toSorted((a, b) => compareText(a.name, b.name));

function rangeOf({ choices, refersTo, min, max }) {
  if (choices) return choices.map(literal).join(', ');
  if (refersTo) return `name from ${refersTo}`;
  if (min === undefined) return max === undefined ? '' : `≤ ${max}`;
  return max === undefined ? `≥ ${min}` : `${min} to ${max}`;
}

function entry({ name, help, fields }, ...notes) {
  const rows = fields.map((each) => [
    code(each.name),
    literal(each.initial),
    each.unit ?? '',
    rangeOf(each),
    each.help,
  ]);
  return [`### ${name}`, sentences(help, ...notes), table(['field', 'default', 'unit', 'range', 'meaning'], rows)];
}

function propertyEntry(property) {
  const naming = (verb, others) => others && `${verb} ${others.map(({ name }) => code(name)).join(' and ')}.`;
  return entry(
    property,
    !property.inherited && 'Not inherited.',
    naming('Brings', property.require.add),
    naming('Needs', property.require.report),
  );
}

function flavorEntry(flavor) {
  return entry(
    flavor,
    flavor.cardinality.endsWith('one') && 'A source has one at most.',
    flavor.cardinality.startsWith('one') && 'A destination has one at most.',
    flavor.onDestroy === 'destroyDestination' && 'Destroying the source destroys the destination.',
    flavor.internal && 'A level can only read it.',
  );
}

function operatorRow({ name, help, args, rest }) {
  const shapes = [...args.map(({ shape }) => shape), ...(rest ? [`${rest.shape}…`] : [])];
  return [code(`[${[JSON.stringify(name), ...shapes].join(', ')}]`), help];
}

function keyedTable(key, words) {
  const keysOf = (args) => Object.entries(args).map(([name, { shape }]) => `${code(name)}: ${shape}`);
  const rows = byName(words).map(({ name, help, args }) => [code(name), keysOf(args).join('<br>'), help]);
  return table([code(key), 'keys', 'meaning'], rows);
}

test(`${PAGE} says what is declared`, async () => {
  const { properties, flavors, operators, effects, propagators, actions, triggers } = VOCABULARY;
  const page = [
    INTRODUCTION,
    '## Properties',
    ...byName(properties).flatMap(propertyEntry),
    '## Flavors',
    ...byName(flavors).flatMap(flavorEntry),
    '## Operators',
    table(['expression', 'gives'], [...operators.values()].map(operatorRow)),
    '## Effects',
    'Each also takes `target` and `if`.',
    keyedTable('do', effects),
    '## Propagators',
    'Their keys stand beside those of the [source](act-react.md#sources).',
    keyedTable('via', propagators),
    '## Triggers',
    'Each also takes `is`, a type, and `who`, an entity, which narrow its subject.',
    keyedTable('trigger', triggers),
    '## Actions',
    'The leaves of [behaviour trees](guards.md#behaviour-trees).',
    keyedTable('act', actions),
  ].join('\n\n');
  await expect(await tidy(page, PAGE)).toMatchFileSnapshot(`../../${PAGE}`);
});
