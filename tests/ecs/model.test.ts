import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as ecs from '../../src/ecs/index.ts';
import { NaiveWorld } from './naive-world.ts';

const { field } = ecs;
const fields = { size: field.number(7, ''), lit: field.flag(false, ''), name: field.text('none', '') };
const properties = [
  ecs.levelProperty(0, 'Sparse', fields),
  ...['direct', 'packed'].map((storage, at) => ({ ...ecs.levelProperty(at + 1, storage, fields), storage })),
  { ...ecs.levelProperty(3, 'Raw', fields), inherited: false },
];
const flavors = [
  {},
  { indexes: ['pair'] },
  { repeats: true },
  { cardinality: 'many-to-one' },
  { cardinality: 'one-to-many', indexes: ['pair'] },
  { cardinality: 'one-to-one' },
].map((rules, at) => ({ ...ecs.levelFlavor(at, `Flavor${at}`, { weight: field.number(0, '') }), ...rules }));

const pick = (list, number) => list[number % list.length];
const number = fc.nat(1000);
const values = fc.record(
  { size: fc.integer({ min: -3, max: 3 }), lit: fc.boolean(), name: fc.constantFrom('', 'a', 'b') },
  { requiredKeys: [] },
);
const traits = fc.array(fc.record({ property: number, values: fc.option(values) }), { maxLength: 2 });
const typeSpec = fc.record({ parent: number, metas: fc.array(fc.tuple(number, fc.nat(4)), { maxLength: 3 }), traits });
const KINDS = [
  'create',
  'create',
  'destroy',
  'add',
  'add',
  'remove',
  'become',
  'set',
  'drop',
  'cut',
  'link',
  'link',
  'unlink',
];
const move = fc.record({ kind: fc.constantFrom(...KINDS), a: number, b: number, c: number, values });
const script = fc.record({
  metas: fc.array(typeSpec, { minLength: 3, maxLength: 7 }),
  objects: fc.array(typeSpec, { minLength: 2, maxLength: 5 }),
  moves: fc.array(move, { minLength: 20, maxLength: 70 }),
});

/** A real world and a naive one, changed in step. */
class WorldPair {
  world = new ecs.World({ properties, flavors });
  naive = new NaiveWorld();
  entities = [];

  constructor({ metas, objects }) {
    this.metas = this.createTypes('Meta', metas, undefined);
    this.types = this.createTypes('Object', objects, this.metas);
    this.apply({ kind: 'create', a: 0, b: 0 });
  }

  createTypes(root, specs, availableMetas) {
    const { world, naive } = this;
    const made = [world.createType(root)];
    naive.create(made[0], undefined);
    for (const spec of specs) {
      const parent = pick(made, spec.parent);
      const type = world.createType(`${root}${made.length}`, parent);
      naive.create(type, parent);
      for (const [index, odds] of spec.metas) {
        const [meta, shed] = [pick(availableMetas ?? made, index), odds === 0];
        world.links(ecs.HasMeta).add(type, meta, { shed });
        naive.holders.get(type).metas.push({ meta, shed });
      }
      for (const trait of spec.traits) this.write(type, pick(properties, trait.property), trait.values);
      made.push(type);
    }
    return made;
  }

  write(holder, property, given) {
    if (given) this.world.add(holder, property, given);
    else this.world.cut(holder, property);
    if (given) this.naive.set(holder, property, given);
    else this.naive.holders.get(holder)?.props.set(property, { cut: true });
  }

  /** Moves aim at destroyed entities too, whose slots may be in use again. */
  apply({ kind, a, b, c, values: given }) {
    const { world, naive, entities } = this;
    const [entity, other] = [pick(entities, a), pick(entities, c)];
    const [type, meta, property, flavor] = [this.types, this.metas, properties, flavors].map((list) => pick(list, b));
    const moves = {
      create: () => naive.create(entities[entities.push(world.create(type)) - 1], type),
      destroy: () => [world.destroy(entity), naive.destroy(entity)],
      add: () => [ecs.addMeta(world, entity, meta), naive.addMeta(entity, meta)],
      remove: () => [ecs.removeMeta(world, entity, meta), naive.removeMeta(entity, meta)],
      become: () => [ecs.become(world, entity, type), Object.assign(naive.holders.get(entity) ?? {}, { parent: type })],
      set: () => this.write(entity, property, given),
      cut: () => this.write(entity, property, null),
      drop: () => [world.remove(entity, property), naive.holders.get(entity)?.props.delete(property)],
      link: () => [world.links(flavor).add(entity, other, { weight: a }), naive.link(flavor, entity, other, a)],
      unlink() {
        world.links(flavor).remove(world.links(flavor).firstFrom(entity));
        const first = naive.links.find((link) => link.flavor === flavor && link.from === entity);
        naive.links = naive.links.filter((link) => link !== first);
      },
    };
    moves[kind]();
  }

  observe(world = this.world) {
    const row = (links) => (link) => [
      links.source(link),
      links.destination(link),
      links.get(link, links.flavor.fields[0]),
    ];
    return {
      entities: this.entities.map((entity) => ({
        order: world.exists(entity) ? ecs.lookUpOrder(world, entity) : [],
        props: properties.map((each) => [world.has(entity, each), ...each.fields.map((one) => world.get(entity, one))]),
        links: flavors
          .map((each) => world.links(each))
          .map((links) => [links.from(entity).map(row(links)), links.to(entity).map(row(links))]),
      })),
      all: properties.map((each) => world.all(each)),
      links: flavors.map((each) => world.links(each)).map((links) => links.all().map(row(links))),
    };
  }

  predict() {
    const { naive, entities } = this;
    const rows = (flavor, end?, entity?) =>
      naive.links
        .filter((link) => link.flavor === flavor && (!end || link[end] === entity))
        .map(({ from, to, weight }) => [from, to, weight]);
    const has = (entity, property) => naive.valuesFor(entity, property).length > 0;
    return {
      entities: entities.map((entity) => ({
        order: naive.order(entity),
        props: properties.map((each) => [has(entity, each), ...each.fields.map((one) => naive.get(entity, each, one))]),
        links: flavors.map((each) => [rows(each, 'from', entity), rows(each, 'to', entity)]),
      })),
      all: properties.map((each) => entities.filter((entity) => has(entity, each))),
      links: flavors.map((each) => rows(each)),
    };
  }
}

const forAllScripts = (numRuns, check) => fc.assert(fc.property(script, check), { seed: 1225, numRuns });

test('O1 to O6: after every move, the world agrees with the naive model', () => {
  forAllScripts(120, (given) => {
    const pair = new WorldPair(given);
    for (const each of given.moves) {
      pair.apply(each);
      expect(JSON.stringify(pair.observe())).toBe(JSON.stringify(pair.predict()));
    }
    expect(new Set(pair.entities).size).toBe(pair.entities.length);
  });
});

test('a snapshot restores the whole state, in the same world or in another', () => {
  forAllScripts(120, (given) => {
    const pair = new WorldPair(given);
    const half = given.moves.length >> 1;
    given.moves.slice(0, half).forEach((each) => pair.apply(each));
    const [snapshot, hash, seen, born] = [
      pair.world.snapshot(),
      ecs.hashWorld(pair.world),
      pair.predict(),
      pair.entities.length,
    ];
    given.moves.slice(half).forEach((each) => pair.apply(each));
    pair.observe();
    pair.entities.length = born;
    for (const world of [pair.world, new ecs.World({ properties, flavors })]) {
      world.restore(snapshot);
      expect(pair.observe(world)).toEqual(seen);
      expect(ecs.hashWorld(world)).toBe(hash);
    }
  });
});

function journalled(given) {
  const pair = new WorldPair(given);
  const origin = ecs.Moment.first(pair.world.snapshot());
  const journal = new ecs.Journal(pair.world, origin);
  const states = given.moves.map((each) => {
    pair.apply(each);
    return {
      moment: journal.commit(),
      hash: ecs.hashWorld(pair.world),
      seen: pair.predict(),
      born: [...pair.entities],
    };
  });
  const expectToBe = (world, { hash, seen, born }) => {
    pair.entities.splice(0, Infinity, ...born);
    expect(pair.observe(world)).toEqual(seen);
    expect(ecs.hashWorld(world)).toBe(hash);
  };
  return { pair, origin, journal, states, expectToBe };
}

const hops = (states) => states.slice(0, 8).map((_, index) => states[(index * 7919 + 3) % states.length]);

test('every write is in the journal: a world goes to any of its moments, in any order', () => {
  forAllScripts(60, (given) => {
    const { pair, journal, states, expectToBe } = journalled(given);
    for (const state of hops(states)) {
      pair.world.set(pair.world.create(pair.types[0]), ecs.Id.text, 'made on a branch');
      journal.goTo(state.moment);
      expectToBe(pair.world, state);
      expect(journal.commit()).toBe(state.moment);
    }
  });
});

test('a delta applied to one world gives the other', () => {
  forAllScripts(60, (given) => {
    const { origin, states, expectToBe } = journalled(given);
    const elsewhere = new ecs.World({ properties, flavors });
    elsewhere.restore(origin.root);
    let at = origin;
    for (const state of hops(states)) {
      elsewhere.apply(structuredClone(ecs.diff(at, state.moment)));
      expectToBe(elsewhere, state);
      at = state.moment;
    }
  });
});

test('worlds with no common ancestor are not compared', () => {
  const first = () => ecs.Moment.first(new ecs.World({ properties, flavors }).snapshot());
  expect(() => ecs.diff(first(), first())).toThrow('no common ancestor');
});

test('a saved state gives the same hash in a world whose memory is laid out otherwise', () => {
  forAllScripts(60, (given) => {
    const [pair, other] = [new WorldPair(given), new WorldPair(given)];
    given.moves.forEach((each) => pair.apply(each));
    given.moves.toReversed().forEach((each) => other.apply(each));
    ecs.loadState(other.world, ecs.saveState(pair.world));
    expect(ecs.hashWorld(other.world)).toBe(ecs.hashWorld(pair.world));
  });
});
