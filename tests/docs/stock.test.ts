// Makes docs/modding/stock.md from the stock library. `npx vitest run tests/docs -u` rewrites the page.
import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { StockIndex } from '../../src/content/schema/stock-index.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { Scale, Shape } from '../../src/space/placement.ts';
import { filesOf } from '../play.ts';
import { code, literal, sentences, table, tidy } from './markdown.ts';

const PAGE = 'docs/modding/stock.md';

const INTRODUCTION = `# The stock library

Every level can use what is in \`assets/\`: [things](#things), [groups](#groups), [metaproperties](#metaproperties), [stimuli](#stimuli),
[properties and flavors](#properties-and-flavors), and [art, behaviours and happenings](#other-names).

In the tables, _is_ gives a type's parent, and then its metaproperties. It _takes_ the stimuli of its own receptrons, and
_gives_ those of its own sources; it has those of its parent and its metaproperties too. Sizes are width × height × depth,
in metres. A thing stands on its \`at\`, unless it is _centred_ there, and faces −z.

This page is generated. To change it, edit a type's \`about\` and run \`npx vitest run tests/docs -u\`.`;

/** By the start of a file's path. The first that fits takes it. */
const SECTIONS = [
  ['People', /^assets\/people/, 'See [guards](guards.md).'],
  ['Doors and mechanisms', /^assets\/(doors|traps|tidings|ways)/, 'See [traps](traps.md).'],
  ['Lamps', /^assets\/(great-house\/)?lights/, ''],
  ['Props and furniture', /^assets\/(great-house\/)?(props|furniture)/, ''],
  ['Items', /^assets\/(great-house\/)?(items|tools)/, 'The arrows and flasks of the elements are in the next table.'],
  ['Things for the elements', /^assets\/elements/, '[Elements](elements.md) says what acts on them.'],
  [
    'Things for a story',
    /^assets\/story/,
    'Each is an unseen box, sized by its `scale`, that works once. A `HintZone` has the player say its `Hint.text`. A `Secret` counts as found.',
  ],
  ['Other things', /./, ''],
] as const;

const NAME_SETS = [
  ['materials', '[Materials](materials-and-effects.md#materials)'],
  ['styles', '[Styles](materials-and-effects.md#styles)'],
  ['models', '[Models](models.md)'],
  ['particles', '[Particles](materials-and-effects.md#particles)'],
  ['sounds', '[Sounds](sound.md)'],
  ['appearances', '[Appearances](appearance.md#rules)'],
  ['behaviours', '[Behaviours](guards.md#behaviour-trees)'],
  ['happenings', '[Happenings](chronicle.md)'],
];

const stock = new StockIndex(disk.stock);
const { world } = new Simulation((await loadLevel(filesOf({ 'bare.json': '{ "format": 1 }' }), 'bare.json')).value);
const names = (list) => [...new Set(list)].map(code).join(', ');
const typesUnder = (root) => stock.entries('types').filter(({ name }) => name !== root && stock.rootOf(name) === root);

function sizeOf({ name }) {
  const type = world.type(name);
  if (!world.has(type, Shape)) return '';
  const { width, height, depth, centred } = world.read(type, Shape);
  const { x, y, z } = world.read(type, Scale);
  const sides = [width * x, height * y, depth * z].map((side) => Number(side.toFixed(3)));
  return sides.join(' × ') + (centred ? ', centred' : '');
}

function lineageOf({ written }) {
  const [added, shed] = [names(written.with ?? []), names(written.without ?? [])];
  return sentences(code(written.is), added && `with ${added}`, shed && `without ${shed}`);
}

function notesOf({ written: { about, receptrons, sources } }) {
  const stimuli = (verb, rules) => rules?.length > 0 && `_${verb}_ ${names(rules.map(({ stimulus }) => stimulus))}.`;
  return sentences(about, stimuli('Takes', receptrons), stimuli('Gives', sources));
}

/** Types of which the same is said share a row. */
function typeTable(types, columns) {
  const rows = new Map();
  for (const type of types) {
    const cells = JSON.stringify(Object.values(columns).map((cell) => cell(type)));
    rows.set(cells, [...(rows.get(cells) ?? []), type.name]);
  }
  return table(
    ['name', ...Object.keys(columns)],
    [...rows].map(([cells, alike]) => [names(alike), ...JSON.parse(cells)]),
  );
}

function things() {
  return SECTIONS.flatMap((section) => {
    const types = typesUnder('Object').filter(({ file }) => SECTIONS.find(([, path]) => path.test(file)) === section);
    const [heading, , note] = section;
    return types.length === 0
      ? []
      : [`### ${heading}`, note, typeTable(types, { is: lineageOf, size: sizeOf, notes: notesOf })];
  });
}

function groupRow({ name, written: { about, entities } }) {
  return [code(name), names(Object.keys(entities ?? {})), about];
}

function declarationRow(kind, { name, file, written }) {
  const fields = Object.entries(written).map(([field, initial]) => `${code(field)}: ${literal(initial)}`);
  return [code(name), kind, fields.join(', '), code(file)];
}

test(`${PAGE} says what is in the stock library`, async () => {
  const page = [
    INTRODUCTION,
    '## Things',
    ...things(),
    '## Groups',
    'A level puts these in with [`places`](levels.md#groups). One that pierces a wall stands on the floor, in the middle of a wall 0.4 m thick that runs along x.',
    table(['name', 'its entities', 'notes'], stock.entries('groups').map(groupRow)),
    '## Metaproperties',
    '[Elements](elements.md#materials) has more on the materials.',
    typeTable(typesUnder('Meta'), { is: lineageOf, notes: notesOf }),
    '## Stimuli',
    '[Act/React](act-react.md#what-the-engine-gives) lists those that the engine gives.',
    typeTable(typesUnder('Stimulus'), { is: lineageOf, notes: notesOf }),
    '## Properties and flavors',
    'These are declared in data. Those of the code are in [the reference](reference.md).',
    table(
      ['name', 'is a', 'fields, with their defaults', 'in'],
      [
        ...stock.entries('properties').map((entry) => declarationRow('property', entry)),
        ...stock.entries('flavors').map((entry) => declarationRow('flavor', entry)),
      ],
    ),
    '## Other names',
    ...NAME_SETS.map(([set, heading]) => `${heading}: ${names(stock.entries(set).map(({ name }) => name))}.`),
  ].join('\n\n');
  await expect(await tidy(page, PAGE, 'always')).toMatchFileSnapshot(`../../${PAGE}`);
});
