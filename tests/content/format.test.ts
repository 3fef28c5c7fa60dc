import fc from 'fast-check';
import { applyEdits, getNodeValue, modify, parse, parseTree, visit } from 'jsonc-parser';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatText } from '../../src/content/format/format.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { compareText } from '../../src/ecs/index.ts';

const SEEDED = { seed: 6, numRuns: 300 };
const fmt = (text) => formatText(text, 'level.json').value;
const edit = (text, path, value) => applyEdits(text, modify(text, path, value, {}));
const LEVELS = readdirSync('levels').filter((file) => file.endsWith('.json'));
const read = (file) => readFileSync(`levels/${file}`, 'utf8');

/** A text's comments, numbers and strings, exactly as typed, sorted. */
function tokensOf(text) {
  const tokens = [];
  const take = (offset, length) =>
    void tokens.push(
      text
        .slice(offset, offset + length)
        .replaceAll('\r', '')
        .trim(),
    );
  const takeValue = (_value, offset, length) => take(offset, length);
  visit(text, { onComment: take, onLiteralValue: takeValue, onObjectProperty: takeValue });
  return tokens.toSorted(compareText);
}

test.each(LEVELS)('levels/%s is in the canonical layout', (file) => {
  expect(fmt(read(file))).toBe(read(file));
});

test('the layout', () => {
  const loose = `\uFEFF// A cellar.\r\n{"entities":{"start":{"yaw":1.50,"is":"PlayerStart"},"box":{"is":"Crate"},\r
\r\n\r\n\t// The watch.\r\n"watchman":{"links":{"Patrol":["well"]},"with":["Helmed","Mailed"],"at":[1,0,1],"is":"Guard"},
"well":{"is":"Waypoint"} // He rests here.\r,/* Unlit. */"arch":{"is":"Waypoint"}},"name":"Caf\\u00e9 é","format":1}`;
  expect(fmt(loose)).toBe(`// A cellar.
{
  "format": 1,
  "name": "Caf\\u00e9 é",

  "entities": {
    "box": { "is": "Crate" },
    "start": { "is": "PlayerStart", "yaw": 1.50 },

    // The watch.
    "watchman": {
      "is": "Guard", "at": [1, 0, 1],
      "with": ["Helmed", "Mailed"],
      "links": { "Patrol": ["well"] },
    },
    /* Unlit. */
    "arch": { "is": "Waypoint" },
    "well": { "is": "Waypoint" }, // He rests here.
  },
}
`);
});

test.each([
  ['{ "a": 1 "b": 2 }', 'level.json:1:10: error: A comma is missing before this.'],
  ['{\r\n"a": 1,\r\n"a": 2 }', 'level.json:3:1: error: The key "a" is repeated; it first stands on line 2.'],
  ['', 'level.json:1:1: error: The file is empty.'],
])('%j is refused', (text, problem) => {
  const { value, problems } = formatText(text, 'level.json');
  expect([value, problems.map(formatProblem)]).toEqual([undefined, [problem]]);
});

describe('any file', () => {
  const KEYS = 'entities rooms types groups level steps is at yaw min do if a B 10 9 é __proto__'.split(' ');
  const literal = fc.oneof(
    fc.constantFrom('-0', '1.50', '1E+2', '1e400', '12345678901234567890123', 'true', 'null', '"\\u00e9\\/\\ud800"'),
    fc.constantFrom('"// no comment"', '"/* nor this */"', '","', '"}"', '" \u2028\u00a0"', `"${'long '.repeat(15)}"`),
    fc.string({ unit: 'grapheme' }).map((text) => JSON.stringify(text)),
  );
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5, depthSize: 'large' },
      literal.map((token) => [token]),
      fc.array(tie('tree'), { maxLength: 4 }).map((items) => enclose('[]', items)),
      fc
        .uniqueArray(fc.tuple(fc.constantFrom(...KEYS), tie('tree')), { maxLength: 4, selector: ([key]) => key })
        .map((entries) =>
          enclose(
            '{}',
            entries.map(([key, value]) => [`"${key}"`, ':', ...value]),
          ),
        ),
    ),
  }));
  const enclose = ([open, close], items) => [open, ...items.flatMap((item, at) => (at ? [',', ...item] : item)), close];
  const space = fc.constantFrom('', '', '', ' ', '\t', '\n', '\r\n\r\n');
  const comment = fc.constantFrom('// é, "x" \n', '//\r\n', '/* a */', '/* b\r\n\n  c */');
  const gaps = fc.array(
    fc.oneof(
      { weight: 8, arbitrary: space },
      fc.array(fc.oneof(space, comment), { maxLength: 4 }).map((all) => all.join('')),
    ),
    { minLength: 20, maxLength: 60 },
  );
  const files = fc
    .tuple(tree, gaps)
    .map(([tokens, between]) => [...tokens, ''].map((token, at) => between[at % between.length] + token).join(''));

  test('keeps its values, its comments and its spelling, and formatting it again changes nothing', () => {
    fc.assert(
      fc.property(files, (text) => {
        const once = fmt(text);
        expect(getNodeValue(parseTree(once))).toEqual(getNodeValue(parseTree(text)));
        expect(tokensOf(once)).toEqual(tokensOf(text));
        expect(fmt(once)).toBe(once);
        expect(fmt(`\uFEFF${once.replaceAll('\n', '\r\n')}`)).toBe(once);
      }),
      SEEDED,
    );
  });
});

test.each(LEVELS)('without its comments, %s has one layout, whatever the order of its keys', (file) => {
  const reversed = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value;
  const level = parse(read(file));
  expect(fmt(JSON.stringify(level, reversed, '\t'))).toBe(fmt(JSON.stringify(level)));
});

test.each(LEVELS)('moving and turning any one entity of %s changes one line', (file) => {
  const text = read(file);
  const coordinate = fc.double({ min: -1e4, max: 1e4, noNaN: true });
  const ids = fc.constantFrom(...Object.keys(parse(text).entities));
  fc.assert(
    fc.property(ids, fc.tuple(coordinate, coordinate, coordinate), (id, at) => {
      const after = fmt(edit(edit(text, ['entities', id, 'at'], at), ['entities', id, 'yaw'], 12.345)).split('\n');
      const before = text.split('\n');
      expect(after.length).toBe(before.length);
      expect(after.filter((line, index) => line !== before[index]).length).toBe(1);
    }),
    { ...SEEDED, numRuns: 15 },
  );
});

describe('two branches', () => {
  function merge(base, ours, theirs) {
    const folder = mkdtempSync(join(tmpdir(), 'lampblack-merge-'));
    for (const [name, text] of Object.entries({ base, ours, theirs })) writeFileSync(join(folder, name), text);
    const { status, stdout } = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], {
      cwd: folder,
      encoding: 'utf8',
    });
    rmSync(folder, { recursive: true });
    return { conflicts: status, text: stdout };
  }
  /** Appends a type and an entity to their sets, as a modder would. */
  function add(text, name) {
    const receptrons = [{ stimulus: 'Use', effects: [{ do: 'say', text: `This is ${name}. `.repeat(5) }] }];
    const typed = edit(text, ['types', name], { is: 'Crate', receptrons });
    return fmt(edit(typed, ['entities', name.toLowerCase()], { is: name, at: [1, 0, 1] }));
  }
  const small = fmt('{ "format": 1, "types": { "Keg": { "is": "Crate" } }, "entities": { "keg": { "is": "Keg" } } }');

  test.each([['a small level', small], ...LEVELS.map((file) => [file, read(file)])])(
    'that each add a type and an entity to %s merge into the canonical layout',
    (_name, base) => {
      const merged = merge(base, add(base, 'Anvil'), add(base, 'Zither'));
      expect(merged).toEqual({ conflicts: 0, text: add(add(base, 'Anvil'), 'Zither') });
    },
  );

  test('merge when one appends an entity, and the other moves the first', () => {
    const base = add(small, 'Anvil');
    const move = (text) => fmt(edit(text, ['entities', 'anvil', 'at'], [5, 0, 5]));
    expect(merge(base, add(base, 'Zither'), move(base))).toEqual({ conflicts: 0, text: move(add(base, 'Zither')) });
  });
});

test('the example in docs/modding/formatting.md is in the canonical layout', () => {
  const [, example] = /```jsonc\n(.*?)```/s.exec(readFileSync('docs/modding/formatting.md', 'utf8'));
  expect(fmt(example)).toBe(example);
});
