import * as cannon from 'cannon-es';
import { sourcesOf } from '../../../src/rules/react/held-rules.ts';
import { findOccluderToBody } from '../../../src/rules/react/occlusion.ts';
import { closestPointOnBody } from '../../../src/space/collision/body.ts';
import { IDENTITY_ROTATION } from '../../../src/space/math/quaternion.ts';
import { GRAVITY, TICK } from '../../../src/space/math/time.ts';
import { ZERO, addScaled, distance, heading, vec } from '../../../src/space/math/vector.ts';
import { Motion, Physics, setPropVelocity } from '../../../src/space/physics/properties.ts';
import { place, positionOf } from '../../../src/space/placement.ts';
import { seededRandom } from '../../../src/view/util/random.ts';
import { gameOf, named, times } from '../level.ts';
import { race } from '../row.ts';

/** The side of the hall, the side of a crate and the height of a drop, in metres. */
const [SIDE, CRATE, DROP] = [150, 0.6, 0.3];
const ROOMS = { hall: { min: [0, 0, 0], max: [SIDE, 10, SIDE] } };
const AWAKE = 20;

/** 2,000 pillars and 300 crates, scattered over the squares of a hall's floor, in our space and in cannon-es. */
async function warehouse() {
  const random = seededRandom(9);
  const squares = times(2500, (index) => ({
    x: 3 * (index % 50) + 1.5,
    z: 3 * Math.floor(index / 50) + 1.5,
    lot: random(),
  })).toSorted((a, b) => a.lot - b.lot);
  const pillars = squares
    .slice(0, 2000)
    .map(({ x, z }) => ({ x, z, half: 0.2 + 0.4 * random(), height: 1 + 3 * random() }));
  const crates = squares.slice(2000, 2300);
  const game = await gameOf({
    rooms: ROOMS,
    solids: named(
      'pillar',
      pillars.map(({ x, z, half, height }) => ({ min: [x - half, 0, z - half], max: [x + half, height, z + half] })),
    ),
    types: {
      Box: { is: 'Object', props: { Physics: { mass: 10 }, Shape: { width: CRATE, height: CRATE, depth: CRATE } } },
    },
    entities: named(
      'crate',
      crates.map(({ x, z }) => ({ is: 'Box', at: [x, 0, z] })),
    ),
  });
  for (const crate of game.world.all(Physics)) game.world.remove(crate, Motion);

  const stock = new cannon.World({ gravity: new cannon.Vec3(0, -GRAVITY, 0), allowSleep: true });
  stock.broadphase = new cannon.SAPBroadphase(stock);
  const addBox = (mass, [x, y, z], half) => {
    const body = new cannon.Body({
      mass,
      position: new cannon.Vec3(x, y, z),
      shape: new cannon.Box(new cannon.Vec3(...half)),
    });
    stock.addBody(body);
    return body;
  };
  addBox(0, [SIDE / 2, -1, SIDE / 2], [SIDE / 2, 1, SIDE / 2]);
  for (const { x, z, half, height } of pillars) addBox(0, [x, height / 2, z], [half, height / 2, half]);
  const twins = crates.map(({ x, z }) => addBox(10, [x, CRATE / 2, z], [CRATE / 2, CRATE / 2, CRATE / 2]));
  for (const twin of twins) twin.sleep();
  return { game, stock, crates, twins };
}

/** Twenty crates are dropped, and land. The answer is where they lie, to 10 cm, and that they are still awake. */
export async function physics() {
  const { game, stock, crates, twins } = await warehouse();
  const { world, rigidBodies } = game;
  const dropped = crates
    .slice(0, AWAKE)
    .map(({ x, z }, index) => ({ x, z, entity: world.named(`crate${index}`), twin: twins[index] }));
  const coarse = ({ x, y, z }) => [x, y, z].map((metres) => Math.round(10 * metres) + 0);
  const TICKS = 36;
  return race(
    9,
    {
      prepare() {
        for (const { entity, x, z } of dropped) {
          place(world, entity, vec(x, DROP, z), IDENTITY_ROTATION);
          setPropVelocity(world, entity, ZERO, ZERO);
          world.set(entity, Motion.still, 0);
        }
      },
      run() {
        for (let tick = 0; tick < TICKS; tick++) {
          rigidBodies.step({ passes: () => false, mayMove: () => true, onJam() {} });
          rigidBodies.wakeDisturbed(() => true);
        }
      },
      answer: () => [world.all(Motion).length, dropped.map(({ entity }) => coarse(positionOf(world, entity)))],
    },
    {
      'cannon-es': {
        prepare() {
          for (const { twin, x, z } of dropped) {
            twin.position.set(x, DROP + CRATE / 2, z);
            twin.quaternion.set(0, 0, 0, 1);
            for (const velocity of [twin.velocity, twin.angularVelocity]) velocity.setZero();
            twin.wakeUp();
          }
        },
        run: () => times(TICKS, () => stock.step(TICK)),
        answer: () => [
          twins.filter(({ sleepState }) => sleepState !== cannon.Body.SLEEPING).length,
          dropped.map(({ twin: { position } }) => coarse({ ...position, y: position.y - CRATE / 2 })),
        ],
      },
    },
  );
}

/** Rays of 15 m, about as far as a guard sees well. The answer is how far each gets, to the millimetre. */
export async function rays() {
  const { game, stock } = await warehouse();
  const random = seededRandom(10);
  const lines = times(2000, () => {
    const from = vec(18 + 3 * Math.floor(38 * random()), 0.3 + 1.5 * random(), 18 + (SIDE - 36) * random());
    return { from, to: addScaled(from, heading(360 * random(), 10 * random() - 5), 15) };
  });
  const ends = lines.map(({ from, to }) => [from, to].map(({ x, y, z }) => new cannon.Vec3(x, y, z)));
  const [stops, hit, options] = [({ solid }) => solid, new cannon.RaycastResult(), { skipBackfaces: true }];
  const reaches = (measure) => {
    const metres = new Float64Array(lines.length);
    return {
      run() {
        for (let index = 0; index < lines.length; index++) metres[index] = measure(index);
      },
      answer: () => [...metres].map((each) => Math.round(1000 * each)),
    };
  };
  return race(
    21,
    reaches((index) => 15 * (game.space.ray(lines[index].from, lines[index].to, stops)?.fraction ?? 1)),
    {
      'cannon-es': reaches((index) =>
        stock.raycastClosest(ends[index][0], ends[index][1], options, hit) ? hit.distance : 15,
      ),
    },
  );
}

/**
 * The answer is the receivers that are reached. The baseline rejects a pair by its bounds, and tests the rest as we do.
 */
export async function stimuli() {
  const RADIUS = 1.5;
  const random = seededRandom(11);
  const scatter = (is) => times(5000, () => ({ is, at: [SIDE * random(), 0, SIDE * random()] }));
  const game = await gameOf({
    rooms: ROOMS,
    types: {
      Sender: { is: 'Object', sources: [{ stimulus: 'Water', via: 'radius', radius: RADIUS }] },
      Taker: { is: 'Object', props: { Shape: {} } },
    },
    entities: { ...named('sender', scatter('Sender')), ...named('taker', scatter('Taker')) },
  });
  const [senders, takers] = ['Sender', 'Taker'].map((type) => game.instances(game.world.type(`level:${type}`)));
  const isTaker = new Set(takers);
  const { propagation, stimulus } = sourcesOf(game, senders[0])[0].rule;
  const bodies = takers.map((taker) => game.space.bodies.of(taker));
  const bounds = Float64Array.from(bodies.flatMap(({ bounds: { min, max } }) => [min.x, max.x, min.z, max.z]));
  let found = [];
  const answer = () =>
    found.map((reached) =>
      reached.filter(({ entity, blocked }) => isTaker.has(entity) && !blocked).map(({ entity }) => entity),
    );
  const testAll = (sender) => {
    const from = game.space.bodies.of(sender).middle;
    const [west, east, north, south] = [from.x - RADIUS, from.x + RADIUS, from.z - RADIUS, from.z + RADIUS];
    const reached = [];
    for (let at = 0; at < bounds.length; at += 4) {
      if (bounds[at] > east || bounds[at + 1] < west || bounds[at + 2] > south || bounds[at + 3] < north) continue;
      const body = bodies[at / 4];
      const to = closestPointOnBody(body, from);
      if (distance(from, to) <= RADIUS)
        reached.push({ entity: body.entity, blocked: findOccluderToBody(game, from, sender, body, to) });
    }
    return reached;
  };
  return race(
    21,
    { run: () => void (found = senders.map((sender) => propagation.reach(game, sender, 1, stimulus))), answer },
    { 'all pairs': { run: () => void (found = senders.map(testAll)), answer } },
  );
}
