import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Journal, Moment, World, defineProperty, field, hashWorld } from '../../src/ecs/index.ts';

const fields = { a: field.number(0, ''), b: field.number(7, ''), c: field.number(0, '') };
const declare = (name, rules) => defineProperty({ name, help: '', fields, watched: true, ...rules });
const Raw = declare('Raw', { storage: 'direct', inherited: false });
const properties = [Raw, declare('Packed', { storage: 'packed' }), declare('Sparse', {})];
const newWorld = () => new World({ properties, flavors: [] });

const pick = (list, number) => list[number % list.length];
const number = fc.constantFrom(0, -0, 1, 7, -2.5);
const move = fc.record({
  kind: fc.constantFrom('create', 'create', 'destroy', 'remove', 'set', 'setNumbers', 'sweep', 'sweep', 'goBack'),
  who: fc.nat(1000),
  what: fc.nat(1000),
  numbers: fc.array(number, { minLength: 1, maxLength: 3 }),
});

const slotsOf = ({ runs }) => runs.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, at) => from + at));

const BY_FIELD = {
  setNumbers: (world, entity, property, numbers) =>
    numbers.forEach((value, index) => world.set(entity, property.fields[index], value)),
  sweep(world, members, by) {
    for (const member of members) for (const each of Raw.fields) world.set(member, each, world.get(member, each) + by);
  },
};

const IN_BULK = {
  setNumbers: (world, entity, property, numbers) => world.setNumbers(entity, property, numbers),
  sweep(world, members, by) {
    const batch = world.batch(members);
    for (const column of Object.values(batch.write(Raw))) for (const slot of slotsOf(batch)) column[slot] += by;
  },
};

/** A world with a journal, which is written either field by field or in bulk. */
class JournalledWorld {
  world = newWorld();
  journal = new Journal(this.world, Moment.first(this.world.snapshot()));
  everyone = this.world.query(() => true);
  entities = [this.world.create()];
  moments = [this.journal.commit()];

  constructor(writers) {
    this.writers = writers;
  }

  /** Makes a move, and returns the entities in the log of value changes, or `undefined` if the log was reset. */
  play({ kind, who, what, numbers }) {
    const { world, writers, entities } = this;
    const [entity, property] = [pick(entities, who), pick(properties, what)];
    const moves = {
      create: () => entities.push(...Array.from({ length: 1 + (who % 9) }, () => world.create())),
      destroy: () => world.destroy(entity),
      remove: () => world.remove(entity, property),
      set: () => world.set(entity, pick(property.fields, who), numbers[0]),
      setNumbers: () => writers.setNumbers(world, entity, property, numbers),
      sweep: () => writers.sweep(world, what % 2 ? world.all(Raw) : this.everyone.result, numbers[0]),
      goBack: () => this.journal.goTo(pick(this.moments, who)),
    };
    const cursor = world.valueChanges.end;
    moves[kind]();
    this.moments.push(this.journal.commit());
    return world.valueChanges.since(cursor);
  }
}

test('writes in bulk do what writes of single fields do, to the world, its logs, its journal and its snapshots', () => {
  const check = (moves) => {
    const [plain, bulk, elsewhere] = [new JournalledWorld(BY_FIELD), new JournalledWorld(IN_BULK), newWorld()];
    const hashes = [hashWorld(plain.world)];
    for (const each of moves) {
      const [changed, logged] = [plain.play(each), bulk.play(each)];
      if (changed) expect(logged).toEqual(each.kind === 'sweep' ? expect.arrayContaining(changed) : changed);
      elsewhere.restore(bulk.world.snapshot());
      hashes.push(hashWorld(plain.world));
      for (const world of [bulk.world, elsewhere]) {
        expect(hashWorld(world)).toBe(hashes.at(-1));
        const batch = world.batch(world.all(Raw));
        const { a, b, c } = batch.read(Raw);
        expect(slotsOf(batch).map((slot) => ({ a: a[slot] + 0, b: b[slot] + 0, c: c[slot] + 0 }))).toEqual(
          plain.world.all(Raw).map((entity) => plain.world.read(entity, Raw)),
        );
      }
    }
    const revisit = (moment) => (bulk.journal.goTo(moment), hashWorld(bulk.world));
    expect(bulk.moments.map(revisit)).toEqual(hashes);
  };
  fc.assert(fc.property(fc.array(move, { minLength: 20, maxLength: 50 }), check), { seed: 1225, numRuns: 60 });
});

test('a batch that is larger than the log makes its readers rebuild', () => {
  const world = newWorld();
  const batch = world.batch(Array.from({ length: 10_000 }, () => world.create()));
  const cursor = world.valueChanges.end;
  batch.write(Raw);
  expect(world.valueChanges.since(cursor)).toBeUndefined();
});

test('what cannot be done in bulk is refused', () => {
  const world = newWorld();
  const entity = world.create();
  const batch = world.batch([entity]);
  expect(() => batch.read(properties[1])).toThrow('Packed has no raw columns');
  expect(() => batch.read(Raw)).toThrow('has no Raw');
  expect(() => world.setNumbers(entity, Raw, [1, 2, 3, 4])).toThrow('Too many numbers for Raw');
  batch.write(Raw);
  world.destroy(entity);
  world.add(world.create(), Raw);
  expect(() => batch.write(Raw)).toThrow('is gone');
});

test('a zero reads without a sign, which a save could not keep', () => {
  const world = newWorld();
  const entity = world.create();
  world.setNumbers(entity, Raw, [-0, -0]);
  expect([world.get(entity, Raw.a), world.read(entity, Raw).b]).toEqual([0, 0]);
});
