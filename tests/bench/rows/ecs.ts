import * as bit from 'bitecs';
import { createSoADeserializer, createSoASerializer } from 'bitecs/serialization';
import * as koota from 'koota';
import { Patrol } from '../../../src/game/ai/properties.ts';
import { Health } from '../../../src/game/health/health.ts';
import { Motion } from '../../../src/space/physics/properties.ts';
import { Position } from '../../../src/space/placement.ts';
import { gameOf, times } from '../level.ts';
import { race } from '../row.ts';
import { COUNT, bitWorld, kootaWorld, miniplexWorld, ourWorld } from './peers.ts';

const sum = (values: number[]) => values.reduce((total, each) => total + each, 0);

async function worlds() {
  return { our: await ourWorld(), b: bitWorld(), k: kootaWorld(), m: miniplexWorld() };
}

function moveOurs(world) {
  const moving = world.batch(world.all(Motion));
  const { x, y, z } = moving.write(Position);
  const { x: dx, y: dy, z: dz } = moving.read(Motion);
  for (const { from, to } of moving.runs) {
    for (let slot = from; slot < to; slot++) {
      x[slot] += dx[slot];
      y[slot] += dy[slot];
      z[slot] += dz[slot];
    }
  }
}

function moveBits({ world, Position: { x, y, z }, Position: at, Velocity }) {
  const entities = bit.query(world, [at, Velocity], bit.asBuffer);
  const { x: dx, y: dy, z: dz } = Velocity;
  for (let index = 0; index < entities.length; index++) {
    const entity = entities[index];
    x[entity] += dx[entity];
    y[entity] += dy[entity];
    z[entity] += dz[entity];
  }
}

const ourSum = (world) =>
  sum(world.all(Motion).map((entity) => world.get(entity, Position.x) + world.get(entity, Position.z)));
const bitSum = ({ world, Position: at }) =>
  sum([...bit.query(world, [at])].map((entity) => at.x[entity] + at.z[entity]));

export async function iterate() {
  const { our, b, k, m } = await worlds();
  for (const { spawn } of [our, b, k, m]) times(COUNT, spawn);
  return race(
    600,
    { run: () => moveOurs(our.world), answer: () => ourSum(our.world) },
    {
      bitECS: { run: () => moveBits(b), answer: () => bitSum(b) },
      koota: {
        run: () =>
          k.world.query(k.moving).useStores(([at, velocity], entities) => {
            for (let index = 0; index < entities.length; index++) {
              const id = entities[index].id();
              at.x[id] += velocity.x[id];
              at.y[id] += velocity.y[id];
              at.z[id] += velocity.z[id];
            }
          }),
        answer: () => sum(k.world.query(k.moving).map((entity) => entity.get(k.Position).x + entity.get(k.Position).z)),
      },
      miniplex: {
        run() {
          for (const { position, velocity } of m.moving.entities) {
            position.x += velocity.x;
            position.y += velocity.y;
            position.z += velocity.z;
          }
        },
        answer: () => sum(m.moving.entities.map(({ position }) => position.x + position.z)),
      },
    },
  );
}

/**
 * Applies an operation to every entity, and undoes it. A live query is counted after each half, so that a lazy query
 * does its work too.
 */
const doAndUndo = (there, back, count) => ({
  run() {
    const made = [];
    for (let index = 0; index < COUNT; index++) made.push(there(index));
    const between = count();
    for (const each of made) back(each);
    return [between, count()];
  },
});

export async function spawn() {
  const { our, b, k, m } = await worlds();
  return race(
    60,
    doAndUndo(
      our.spawn,
      (entity) => our.world.destroy(entity),
      () => our.world.all(Motion).length,
    ),
    {
      bitECS: doAndUndo(
        b.spawn,
        (entity) => bit.removeEntity(b.world, entity),
        () => bit.query(b.world, [b.Velocity]).length,
      ),
      koota: doAndUndo(
        k.spawn,
        (entity) => entity.destroy(),
        () => k.world.query(k.moving).length,
      ),
      miniplex: doAndUndo(
        m.spawn,
        (entity) => m.world.remove(entity),
        () => m.moving.size,
      ),
    },
  );
}

export async function properties() {
  const { our, b, k, m } = await worlds();
  const [ours, bits, kootas, minis] = [our, b, k, m].map((each) => times(COUNT, each.spawn));
  const [BitHealth, KootaHealth] = [{ points: new Float64Array(2 * COUNT) }, koota.trait({ points: 50 })];
  const [kootaHealthy, miniHealthy] = [koota.createQuery(KootaHealth), m.world.with('health').connect()];
  return race(
    90,
    doAndUndo(
      (index) => (our.world.set(ours[index], Health.points, 50), ours[index]),
      (entity) => our.world.remove(entity, Health),
      () => our.world.all(Health).length,
    ),
    {
      bitECS: doAndUndo(
        (index) => (
          bit.addComponent(b.world, bits[index], BitHealth),
          (BitHealth.points[bits[index]] = 50),
          bits[index]
        ),
        (entity) => bit.removeComponent(b.world, entity, BitHealth),
        () => bit.query(b.world, [BitHealth]).length,
      ),
      koota: doAndUndo(
        (index) => (kootas[index].add(KootaHealth), kootas[index]),
        (entity) => entity.remove(KootaHealth),
        () => k.world.query(kootaHealthy).length,
      ),
      miniplex: doAndUndo(
        (index) => (m.world.addComponent(minis[index], 'health', { points: 50 }), minis[index]),
        (entity) => m.world.removeComponent(entity, 'health'),
        () => miniHealthy.size,
      ),
    },
  );
}

const TARGETS = 1000;

const linking = (entities, { add, from, to, remove }) => ({
  run() {
    const targetOf = (index) => entities[(index * 7) % TARGETS];
    let [forwards, backwards] = [0, 0];
    for (let index = TARGETS; index < COUNT; index++) add(entities[index], targetOf(index));
    for (let index = TARGETS; index < COUNT; index++) forwards += Number(from(entities[index])[0] === targetOf(index));
    for (let index = 0; index < TARGETS; index++) backwards += to(entities[index]).length;
    for (let index = TARGETS; index < COUNT; index++) remove(entities[index], targetOf(index));
    return [forwards, backwards, to(entities[0]).length];
  },
});

/** miniplex has no relations, so a component names the target, and a Map that is kept by hand leads back. */
export async function links() {
  const { our, b, k, m } = await worlds();
  const [patrol, BitPatrol, KootaPatrol, sources] = [
    our.world.links(Patrol),
    bit.createRelation(),
    koota.relation(),
    new Map(),
  ];
  return race(
    30,
    linking(times(COUNT, our.spawn), {
      add: (source, target) => patrol.add(source, target),
      from: (source) => patrol.targets(source),
      to: (target) => patrol.to(target),
      remove: (source, target) => patrol.remove(patrol.find(source, target)),
    }),
    {
      bitECS: linking(times(COUNT, b.spawn), {
        add: (source, target) => bit.addComponent(b.world, source, BitPatrol(target)),
        from: (source) => bit.getRelationTargets(b.world, source, BitPatrol),
        to: (target) => bit.query(b.world, [BitPatrol(target)]),
        remove: (source, target) => bit.removeComponent(b.world, source, BitPatrol(target)),
      }),
      koota: linking(times(COUNT, k.spawn), {
        add: (source, target) => source.add(KootaPatrol(target)),
        from: (source) => source.targetsFor(KootaPatrol),
        to: (target) => k.world.query(KootaPatrol(target)),
        remove: (source, target) => source.remove(KootaPatrol(target)),
      }),
      miniplex: linking(times(COUNT, m.spawn), {
        add(source, target) {
          m.world.addComponent(source, 'patrol', [target]);
          sources.set(target, (sources.get(target) ?? new Set()).add(source));
        },
        from: (source) => source.patrol,
        to: (target) => [...(sources.get(target) ?? [])],
        remove(source, target) {
          m.world.removeComponent(source, 'patrol');
          sources.get(target).delete(source);
        },
      }),
    },
  );
}

/**
 * Everything moves before each round, which takes a snapshot and restores that of the round before. Only bitECS has a
 * serializer. Its quickest restores the values alone, into entities that are still there.
 */
export async function snapshot() {
  const { our, b } = await worlds();
  times(COUNT, our.spawn);
  const entities = times(COUNT, b.spawn);
  const components = [b.Position, b.Velocity];
  const [writeValues, readValues] = [createSoASerializer(components), createSoADeserializer(components)];
  const swapping = (take, restore) => {
    let older = take();
    return () => {
      const newer = take();
      restore(older);
      older = newer;
    };
  };
  return race(
    150,
    {
      prepare: () => moveOurs(our.world),
      run: swapping(
        () => our.world.snapshot(),
        (older) => our.world.restore(older),
      ),
      answer: () => ourSum(our.world),
    },
    {
      bitECS: {
        prepare: () => moveBits(b),
        run: swapping(
          () => writeValues(entities),
          (older) => readValues(older),
        ),
        answer: () => bitSum(b),
      },
    },
  );
}

export async function inherit() {
  const types = Object.fromEntries(
    times(5, (depth) => [
      `T${depth}`,
      depth === 0 ? { is: 'Object', props: { Health: { points: 50 } } } : { is: `T${depth - 1}` },
    ]),
  );
  const { world } = await gameOf({ types });
  const [heirs, owners] = times(2, () => times(COUNT, () => world.create(world.type('level:T4'))));
  for (const owner of owners) world.set(owner, Health.points, 50);
  const reading = (entities) => ({
    run() {
      let total = 0;
      for (const entity of entities) total += world.get(entity, Health.points);
      return total;
    },
  });
  return race(900, reading(heirs), { own: reading(owners) });
}
