import { beforeAll, describe, expect, it } from 'vitest';
import { complete } from '../../src/tools/debugger/completion.ts';
import { play } from '../play.ts';

let scope;
beforeAll(async () => {
  const level = { vars: { alarmed: false }, entities: { bell: { is: 'Object', at: [0, 1, 0] } } };
  scope = (await play(level)).level.scope;
});

/** Completes a line. The caret is at the `|`, or else at the end. */
function at(marked: string) {
  const line = marked.replace('|', '');
  const { from, to, suggestions, usage } = complete(
    scope,
    line,
    marked.includes('|') ? marked.indexOf('|') : undefined,
  );
  const accepted = suggestions[0] && line.slice(0, from) + suggestions[0].insert + line.slice(to);
  return { labels: suggestions.map(({ label }) => label), accepted, usage };
}

describe('completion', () => {
  it.each([
    ['ge', '["get", '],
    ['dama', '{"do": "damage"'],
    ['["ge', '["get", '],
    ['["time', '["time"]'],
    ['["get", be', '["get", "bell"'],
    ['["get", "bell", "health.poi', '["get", "bell", "Health.points"'],
    ['["get", "be|ast", "Health.points"]', '["get", "bell", "Health.points"]'],
    ['["+", 1, ["var", "alarme', '["+", 1, ["var", "alarmed"'],
    ['["==", ["time"], va', '["==", ["time"], ["var", '],
    ['["get", ["follow", "bell", "Contr', '["get", ["follow", "bell", "Controls"'],
    ['{', '{"do": '],
    ['{"do": "stim', '{"do": "stimulate"'],
    ['{"do": "stimulate", "inte', '{"do": "stimulate", "intensity": '],
    ['{"do": "destroy", "target": {"is": "Torc', '{"do": "destroy", "target": {"is": "Torch"'],
    ['[{"do": "destroy"}, {"do": "end", "outcome": "w', '[{"do": "destroy"}, {"do": "end", "outcome": "won"'],
    ['{"do": "say", "text": "a [\\"{", "urgent": t', '{"do": "say", "text": "a [\\"{", "urgent": true'],
    ['{"do": "spawn", "at": [1, ti', '{"do": "spawn", "at": [1, ["time"]'],
    ['{"do": "converse", "lines": [{"wh', '{"do": "converse", "lines": [{"who": '],
    ['{"do": "ask", "options": [{"effects": [dama', '{"do": "ask", "options": [{"effects": [{"do": "damage"'],
  ])('completes %s to %s', (line, accepted) => expect(at(line).accepted).toBe(accepted));

  it('offers only the types that fit', () => {
    expect(at('{"do": "stimulate", "stimulus": "').labels).toContain('Fire');
    expect(at('{"do": "stimulate", "stimulus": "').labels).not.toContain('Burning');
    expect(at('{"do": "add", "meta": "').labels).toContain('Burning');
    expect(at('{"do": "add", "meta": "').labels).not.toContain('Fire');
  });

  it('offers no key twice, and nothing after a finished value', () => {
    expect(at('{"do": "damage", "amount": 3, ').labels).toEqual(['target', 'if']);
    expect(at('["get", "bell"').labels).toEqual([]);
    expect(at('["time"]').labels).toEqual([]);
  });

  it('gives the usage of the innermost operator', () => {
    expect(at('["not", ["get", ').usage).toMatch(/^\["get", who, "Property.field"\] The value of an entity/);
    expect(at('["not", ["time"], ').usage).toMatch(/^\["not", boolean\]/);
  });

  it('copes with every substring of a line', () => {
    const line = '[{"do": "set", "constructor": [1, {"a": "\\"}]"}], "if": ["all", ["is", "$it", "Dead"]]}]}]:,';
    for (let from = 0; from < line.length; from += 3)
      for (let to = from; to <= line.length; to++) expect(complete(scope, line.slice(from, to)).to).toBe(to - from);
  });
});
