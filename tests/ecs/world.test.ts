import { expect, test } from 'vitest';
import {
  World,
  addMeta,
  defineFlavor,
  defineProperty,
  field,
  hashWorld,
  originOf,
  reshape,
  setUp,
} from '../../src/ecs/index.ts';

const Note = defineProperty({
  name: 'Note',
  help: '',
  fields: { text: field.text('', ''), size: field.number(0, '') },
});
const Holds = defineFlavor({ name: 'Holds', help: '', onDestroy: 'destroyDestination', fields: {} });

test('the hash does not depend on slots, rows, interning or the order of declarations', () => {
  const Other = defineProperty({ name: 'Other', help: '', fields: {} });
  const build = (properties, doomedFirst) => {
    const world = new World({ properties, flavors: [Holds] });
    const doomed = [world.create(), world.create()];
    doomed.forEach((entity, at) => world.set(entity, Note.text, `${doomedFirst}${at}`));
    for (const entity of doomedFirst ? doomed : doomed.toReversed()) world.destroy(entity);
    const [a, b] = [world.create(), world.create()];
    const writes = [() => world.set(a, Note.text, 'a'), () => world.set(b, Note.text, 'b')];
    for (const write of doomedFirst ? writes : writes.toReversed()) write();
    world.links(Holds).add(a, b);
    return { world, a };
  };
  const [one, two] = [build([Note, Other], true), build([Other, Note], false)];
  expect(one.a).not.toBe(two.a);
  expect(hashWorld(one.world)).toBe(hashWorld(two.world));
  two.world.set(two.a, Note.size, 1e-300);
  expect(hashWorld(one.world)).not.toBe(hashWorld(two.world));
});

test('O6: an id is never used again, even when its slot runs out of generations', () => {
  const world = new World({ properties: [], flavors: [] });
  const ids = new Set();
  for (let round = 0; round < 10_000; round++) {
    const entity = world.create();
    ids.add(entity);
    world.destroy(entity);
  }
  expect(ids.size).toBe(10_000);
  expect([...ids].every((id) => id > 0 && !world.exists(id))).toBe(true);
});

test('a flavor can take its destination along when its source is destroyed, even round a loop', () => {
  const world = new World({ properties: [], flavors: [Holds] });
  const [chest, purse, coin, owner] = [world.create(), world.create(), world.create(), world.create()];
  for (const [from, to] of [
    [owner, chest],
    [chest, purse],
    [purse, coin],
    [coin, chest],
  ])
    world.links(Holds).add(from, to);
  world.destroy(chest);
  expect([chest, purse, coin, owner].map((each) => world.exists(each))).toEqual([false, false, false, true]);
});

test('required properties are added or reported, and set-ups run in order, once', () => {
  const calls = [];
  const declare = (name, rules = {}) =>
    defineProperty({ name, help: '', fields: {}, setUp: () => calls.push(name), ...rules });
  const [Base, Missing, Early] = [declare('Base'), declare('Missing'), declare('Early')];
  const Middle = declare('Middle', { require: { add: [Base] } });
  const Top = declare('Top', { require: { add: [Middle], report: [Missing] }, after: [Early] });
  const Worn = declare('Worn');
  const world = new World({ properties: [Worn, Top, Middle, Early, Missing, Base], flavors: [] });
  const [type, meta] = [world.createType('Type'), world.createType('Meta')];
  world.add(type, Top);
  world.add(type, Early);
  world.add(meta, Worn);

  const entity = world.create(type);
  expect(setUp(world, entity)).toEqual([{ property: Top, lacks: Missing }]);
  reshape(world, entity, () => addMeta(world, entity, meta));
  expect(calls).toEqual(['Base', 'Middle', 'Early', 'Top', 'Worn']);
});

test('each value can say where it came from', () => {
  const world = new World({ properties: [Note], flavors: [] });
  const type = world.createType('Type');
  world.set(type, Note.text, 'inherited');
  const entity = world.create(type);
  expect([Note.text, Note.size].map((each) => originOf(world, entity, Note, each))).toEqual([type, 0]);
  world.set(entity, Note.size, 2);
  expect(originOf(world, entity, Note, Note.size)).toBe(entity);
});

test('a query that falls far behind still catches up', () => {
  const world = new World({ properties: [Note], flavors: [] });
  expect(world.all(Note)).toEqual([]);
  const entities = Array.from({ length: 20_000 }, () => world.create());
  for (const entity of entities) world.add(entity, Note);
  expect(world.all(Note)).toEqual(entities);
});
