import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Document } from '../../src/content/document.ts';
import { EditHistory } from '../../src/content/edit/edit-history.ts';
import { editText, formatKeepingLineEnds } from '../../src/content/edit/edit-text.ts';
import { valueAt } from '../../src/content/edit/edit.ts';

const set = (path, value, beside?) => ({ file: 'f', path, value, beside });
const valueOf = (text) => {
  const { value, problems } = new Document('f', text.replace('\uFEFF', ''));
  expect(problems).toEqual([]);
  return JSON.parse(JSON.stringify(value));
};

test.each([
  ['a number, and only the one that differs', '{"at":[1.0,2e0,3]}', set(['at'], [1, 2, 4]), '{"at":[1.0,2e0,4]}'],
  ['a key on a line of several', '{ "a": 1 }', set(['b'], { c: [1, 2] }), '{ "a": 1, "b": { "c": [1, 2] } }'],
  ['a key whose parents are missing', '{}', set(['a', 'b', 'c'], 1), '{ "a": { "b": { "c": 1 } } }'],
  ['strict JSON gets no last comma', '{\n\t"a": 1 // one\n}', set(['b'], 2), '{\n\t"a": 1, // one\n\t"b": 2\n}'],
  ['line ends are as they were', '{\r\n  "a": 1,\r\n}', set(['b'], 2), '{\r\n  "a": 1,\r\n  "b": 2,\r\n}'],
  ['the last key goes with its comma', '{\n  "a": 1,\n  "b": 2\n}', set(['b'], undefined), '{\n  "a": 1\n}'],
  [
    'comments around a removed key stay',
    '{\n  // above\n  "a": 1, // beside\n  "b": 2,\n}',
    set(['a'], undefined),
    '{\n  // above\n  // beside\n  "b": 2,\n}',
  ],
  ['an item from the middle', '[1, /* 2 */ 2, 3, 4]', set([], [1, 2, 4]), '[1, /* 2 */ 2, 4]'],
  ['an item at the head', '[\n  2, // two\n]', set([], [1, 2]), '[\n  1,\n  2, // two\n]'],
  ['a name goes after the one below it', '{"s":{"a":1,"z":2}}', set(['s', 'm'], 3), '{"s":{"a":1, "m": 3,"z":2}}'],
  ['a new key', '{ /* kept */ "a": 1 }', { file: 'f', path: ['a'], key: 'b "c"' }, '{ /* kept */ "b \\"c\\"": 1 }'],
])('%s', (_, before, edit, after) => {
  expect(editText(before, [edit])).toBe(after);
});

const STARTER = readFileSync('src/cli/starter/level.json', 'utf8');
const STRICT = JSON.stringify(valueOf(STARTER), null, '\t');
const TEXTS = [
  STARTER,
  `\uFEFF${STARTER.replaceAll('\n', '\r\n')}`,
  STRICT,
  JSON.stringify(valueOf(STARTER)),
  STRICT.replaceAll(/,\n\s*/g, ' /* c */\n, ').replaceAll('{\n', '{ // d\n'),
];

function* pathsIn(value, path = []) {
  for (const [key, inner] of typeof value === 'object' && value ? Object.entries(value) : []) {
    const step = Array.isArray(value) ? Number(key) : key;
    yield [...path, step];
    yield* pathsIn(inner, [...path, step]);
  }
}

/** Turns a random operation into an edit, and applies the same change to the expected value. */
function applyOperation(root, { pick, kind, key, value }) {
  const paths = [...pathsIn(root)];
  const path = paths[pick % paths.length];
  const [parent, last] = [valueAt(root, path.slice(0, -1)), path.at(-1)];
  const isNew = !Array.isArray(parent) && !Object.hasOwn(parent, key);
  const copy = JSON.parse(JSON.stringify(value));
  if (kind === 'remove') {
    if (Array.isArray(parent)) parent.splice(last, 1);
    else delete parent[last];
    return set(path, undefined);
  }
  if (kind === 'rename' && isNew) {
    parent[key] = parent[last];
    delete parent[last];
    return { file: 'f', path, key };
  }
  if (kind === 'add' && Array.isArray(parent)) {
    parent.splice(last, 0, copy);
    return set(path.slice(0, -1), structuredClone(parent));
  }
  const step = kind === 'add' && isNew ? key : last;
  parent[step] = copy;
  return set([...path.slice(0, -1), step], structuredClone(copy));
}

test('any sequence of edits gives the requested values, and undoing it restores the original text', () => {
  const operation = fc.record({
    pick: fc.nat(),
    kind: fc.constantFrom('set', 'add', 'remove', 'rename'),
    key: fc.constantFrom('a', 'zed', 'é "q"', '// no', '}'),
    value: fc.jsonValue({ maxDepth: 2 }).filter((each) => !JSON.stringify(each).includes('__proto__')),
  });
  const runs = fc.array(fc.array(operation, { minLength: 1, maxLength: 3 }), { maxLength: 8 });
  fc.assert(
    fc.property(fc.constantFrom(...TEXTS), runs, (first, batches) => {
      const draft = new EditHistory();
      draft.open('f', first);
      const expected = valueOf(first);
      const versions = [first];
      for (const batch of batches) {
        const edits = batch.map((each) => applyOperation(expected, each));
        if (draft.edit('test', edits)) versions.push(draft.texts.get('f'));
        expect(valueOf(versions.at(-1))).toEqual(expected);
      }
      const last = versions.at(-1);
      if (formatKeepingLineEnds(first) === first) expect(formatKeepingLineEnds(last)).toBe(last);
      if (first === STRICT) expect(JSON.parse(last)).toEqual(expected);
      for (const version of versions.toReversed()) {
        expect(draft.texts.get('f')).toBe(version);
        draft.undo();
      }
      expect(draft.undoLabel).toBeUndefined();
      while (draft.redoLabel) draft.redo();
      expect(draft.texts.get('f')).toBe(last);
    }),
    { seed: 8, numRuns: 150, endOnFailure: true },
  );
});
