import { expect, it } from 'vitest';
import { HALL, problemsIn, start } from '../play.ts';
import { element, watch } from './watch.ts';

const entities = { me: start([0, 0, 0]) };
const dread = ['var', 'dread'];

it("shows a level's element while its test holds, with its values as they are now", async () => {
  const hud = { dread: { kind: 'bar', if: ['>', dread, 0], label: ['text', 'dread ', dread], value: dread, max: 8 } };
  const { game, read, run } = await watch({ vars: { dread: 0 }, hud, entities });
  expect(element(run(1), 'level:dread')).toBeUndefined();
  expect(element(run(1, { do: 'set', var: 'dread', to: 3 }), 'level:dread')).toMatchObject({
    label: 'dread 3',
    value: 3,
    max: 8,
  });
  const hash = game.hash();
  read();
  expect(game.hash()).toBe(hash);
});

it('lets a level replace and remove stock elements, and place its own among them', async () => {
  const hud = {
    gem: null,
    health: { kind: 'counter', anchor: 'bottomLeft', label: 'Blood', value: 7 },
    name: { kind: 'text', anchor: 'bottomLeft', order: -1, text: 'Wick' },
  };
  const { run } = await watch({ hud, entities });
  const { elements } = run(1);
  expect(elements.filter(({ kind }) => kind === 'gem')).toEqual([]);
  expect(elements.filter(({ anchor }) => anchor === 'bottomLeft').map(({ key }) => key)).toEqual([
    'level:name',
    'level:health',
  ]);
});

it('gives the bytes of an image', async () => {
  const bytes = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
  const level = { images: { seal: { file: 'seal.png' } }, hud: { seal: { kind: 'image', image: 'seal' } }, entities };
  const hudState = (await watch(level, [], { 'seal.png': bytes })).run(1);
  expect(hudState.imageOf(element(hudState, 'level:seal').image)).toEqual(bytes);
});

it('shows breath only while some is spent', async () => {
  const { run } = await watch({ entities });
  expect(element(run(1), 'breath')).toBeUndefined();
  const { value, max } = element(run(1, { do: 'set', field: 'Breath.spent', to: 5 }), 'breath');
  expect(max - value).toBeCloseTo(5, 0);
});

it.each([
  [{ gme: null }, 'no stock HUD element "gme" to remove. Did you mean "gem"?'],
  [{ a: { text: 'a' } }, 'needs "kind": text, counter'],
  [{ a: { kind: 'Bar', value: 1 } }, 'Did you mean "bar"?'],
  [{ a: { kind: 'bar', value: 'half' } }, 'Expected a number'],
  [{ a: { kind: 'text', text: 'a', color: '#ffffff' } }, 'Did you mean "colour"?'],
  [{ a: { kind: 'text', text: 'a', colour: 'url(a.png)' } }, 'a colour, as "#rrggbb"'],
  [{ a: { kind: 'text', text: 'a', size: '2em' } }, 'Expected a number'],
  [{ a: { kind: 'text', text: 'a', offset: [1] } }, '[right, down]'],
  [{ a: { kind: 'pips', value: 1, count: 1e6 } }, '50 or less'],
  [{ a: { kind: 'image', image: 'seal' } }, 'There is no image "seal"'],
])('refuses %j', async (hud, cause) => {
  expect(await problemsIn({ format: 1, rooms: HALL, hud })).toEqual([expect.stringContaining(cause)]);
});
