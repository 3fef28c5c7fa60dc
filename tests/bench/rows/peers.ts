// Ten thousand entities with a position and a velocity, in our World and in each peer's.
import * as bit from 'bitecs';
import * as koota from 'koota';
import * as miniplex from 'miniplex';
import { vec } from '../../../src/space/math/vector.ts';
import { Motion } from '../../../src/space/physics/properties.ts';
import { place } from '../../../src/space/placement.ts';
import { gameOf } from '../level.ts';

export const COUNT = 10_000;

export async function ourWorld() {
  const { world } = await gameOf();
  const spawn = (index: number) => {
    const entity = world.create();
    place(world, entity, vec(index, 0, 0));
    world.setNumbers(entity, Motion, [1, 2, 3]);
    return entity;
  };
  return { world, spawn };
}

export function bitWorld() {
  const columns = () => ({
    x: new Float64Array(2 * COUNT),
    y: new Float64Array(2 * COUNT),
    z: new Float64Array(2 * COUNT),
  });
  const [world, Position, Velocity] = [bit.createWorld(), columns(), columns()];
  const spawn = (index: number) => {
    const entity = bit.addEntity(world);
    bit.addComponent(world, entity, Position);
    bit.addComponent(world, entity, Velocity);
    Position.x[entity] = index;
    Position.y[entity] = Position.z[entity] = 0;
    Velocity.x[entity] = 1;
    Velocity.y[entity] = 2;
    Velocity.z[entity] = 3;
    return entity;
  };
  return { world, Position, Velocity, spawn };
}

export function kootaWorld() {
  const [world, Position, Velocity] = [
    koota.createWorld(),
    koota.trait({ x: 0, y: 0, z: 0 }),
    koota.trait({ x: 1, y: 2, z: 3 }),
  ];
  const spawn = (index: number) => world.spawn(Position({ x: index }), Velocity);
  return { world, Position, Velocity, spawn, moving: koota.createQuery(Position, Velocity) };
}

export function miniplexWorld() {
  const world = new miniplex.World();
  const spawn = (index: number) => world.add({ position: { x: index, y: 0, z: 0 }, velocity: { x: 1, y: 2, z: 3 } });
  return { world, spawn, moving: world.with('position', 'velocity').connect() };
}
