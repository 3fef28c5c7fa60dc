import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { folderWith, removeFolders } from './folders.ts';

const MANUAL = readFileSync('docs/modding/plugins.md', 'utf8');
const [, EXAMPLE, KITCHEN] = /```ts\n(.*?)```.*?```json\n(.*?)```/s.exec(MANUAL);

/** A plugin that uses every published member. */
const EVERYTHING = `
import { arg, defineEffect, defineProperty, definePropagator, field, positionOf, type Words } from 'lampblack';

const fields = { charge: field.number(0, '') };
const Charge = defineProperty({ name: 'Charge', help: '', storage: 'direct', inherited: false, watched: true, fields });
const args = {
  by: arg.number, when: arg.boolean, note: arg.optional(arg.text), cap: arg.withDefault(arg.constant(0), 9),
  loud: arg.flag, mode: arg.choice('fast', 'slow'), from: arg.who, only: arg.type('Object'),
};
const charge = defineEffect({
  name: 'charge', help: '', args,
  build: ({ by, when, note, cap, loud, mode, from, only }) => (context, target) => {
    const { world, tick, player } = context.stage;
    const entities = [context.self, context.source, context.it, player, from(context)];
    if (!when.evaluate(context) || note?.evaluate(context).length || !loud || mode === 'slow') return;
    if (!entities.some((each) => world.exists(each) && world.is(each, only) && world.has(each, Charge))) return;
    world.remove(target, Charge);
    world.add(target, Charge, { charge: tick + world.read(target, Charge).charge });
    world.set(target, Charge.charge, world.get(target, Charge.charge) + by.evaluate(context));
    world.setNumbers(target, Charge, [cap]);
    const batch = world.batch(world.all(Charge));
    const column = batch.write(Charge).charge;
    for (const { from: slot } of batch.runs) column[slot] = batch.read(Charge).charge[slot] + batch.members.length;
  },
});
const arc = definePropagator({
  name: 'arc', help: '', args: { radius: arg.constant() },
  build: ({ radius }) => ({
    extent: { kind: 'sphere', radius },
    reach: ({ world }, bearer, intensity) => [{ entity: bearer, share: positionOf(world, bearer).y / intensity }],
  }),
});
export default { properties: [Charge], effects: [charge], propagators: [arc] } satisfies Words;`;

const STAGE_INTERNALS = ['space', 'rules', 'record', 'probe', 'stimulate', 'contextFor'];
const WORLD_INTERNALS = ['memory', 'snapshot', 'restore', 'apply', 'entities', 'inheritance', 'create', 'destroy'];
const INTERNALS = [...STAGE_INTERNALS, ...WORLD_INTERNALS.map((member) => `world.${member}`)];

/** A plugin that uses each internal twice: once in an effect, and once in a propagator. */
const uses = (stage) => INTERNALS.map((member) => `void ${stage}.${member};`).join('\n');
const PRYING = `
import { defineEffect, definePropagator } from 'lampblack';

defineEffect({ name: 'a', help: '', args: {}, build: () => (context) => { ${uses('context.stage')} } });
definePropagator({
  name: 'b', help: '', args: {},
  build: () => ({ extent: { kind: 'none' }, reach(stage) { ${uses('stage')} return []; } }),
});`;

const tsc = (cwd, ...args) => spawnSync(resolve('node_modules/.bin/tsc'), args, { cwd, encoding: 'utf8' });

let folder;

// Lays out the package's manifest and declarations as npm would install them.
beforeAll(() => {
  folder = folderWith({ 'package.json': { type: 'module' }, 'kitchen.json': KITCHEN });
  const installed = join(folder, 'node_modules/lampblack');
  const emitted = tsc('.', '-p', 'tsconfig.types.json', '--outDir', join(installed, 'lib/types'));
  expect(emitted).toMatchObject({ status: 0, stdout: '' });
  cpSync('package.json', join(installed, 'package.json'));
}, 60_000);
afterAll(removeFolders);

function compile(name, text) {
  writeFileSync(join(folder, name), text);
  return tsc(folder, '--noEmit', '--strict', '--module', 'nodenext', '--pretty', 'false', name);
}

test("the manual's plugin compiles against the published types, and runs", () => {
  expect(compile('warmth.ts', EXAMPLE)).toMatchObject({ status: 0, stdout: '' });
  const steps = [{ wait: 1 }, { expect: ['==', ['get', 'ham', 'Warmth.degrees'], 15] }];
  writeFileSync(join(folder, 'test.json'), JSON.stringify({ format: 1, level: 'kitchen.json', steps }));
  // A plugin stays in the vocabulary of its process, which other test files share, so it runs in another.
  const run = [resolve('src/cli/main.ts'), 'run', 'test.json', '--plugin', 'warmth.ts'];
  const { status, stdout } = spawnSync(resolve('node_modules/.bin/tsx'), run, { cwd: folder, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringMatching(/^ok test\.json/) });
}, 60_000);

test('a plugin that uses every member which the manual lists compiles', () => {
  const listed = [...MANUAL.matchAll(/`(?:context|stage|world)\.(\w+)/g)].map(([, member]) => member);
  expect(listed.filter((member) => !new RegExp(`\\b${member}\\b`).test(EVERYTHING))).toEqual([]);
  expect(compile('everything.ts', EVERYTHING)).toMatchObject({ status: 0, stdout: '' });
}, 60_000);

test("a plugin that uses the engine's internals does not compile", () => {
  const { stdout } = compile('prying.ts', PRYING);
  const missing = [...stdout.matchAll(/Property '(\w+)' does not exist/g)].map(([, member]) => member);
  const members = [...STAGE_INTERNALS, ...WORLD_INTERNALS];
  expect(missing).toEqual([...members, ...members]);
}, 60_000);
