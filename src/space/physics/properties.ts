import { defineFlavor, defineProperty, field, type Entity, type World } from '../../ecs/index.ts';
import { vec, type Vec } from '../math/vector.ts';
import { Shape } from '../placement.ts';

const speed = { unit: 'm/s', min: -1000, max: 1000 };
const spin = { unit: 'rad/s', min: -1000, max: 1000 };

export const Motion = defineProperty({
  name: 'Motion',
  help: 'How a prop is moving. One that has come to rest has none, and costs nothing.',
  storage: 'direct',
  inherited: false,
  fields: {
    x: field.number(0, 'East.', speed),
    y: field.number(0, 'Up.', speed),
    z: field.number(0, 'South.', speed),
    spinX: field.number(0, 'About x.', spin),
    spinY: field.number(0, 'About y.', spin),
    spinZ: field.number(0, 'About z.', spin),
    still: field.amount(0, 'ticks', 'How long it has hardly moved.'),
  },
});

export const Physics = defineProperty({
  name: 'Physics',
  help: 'Makes a thing a prop, which falls, tumbles and stacks.',
  storage: 'packed',
  require: { add: [Motion], report: [Shape] },
  fields: {
    mass: field.number(10, 'Its mass.', { unit: 'kg', min: 0.01, max: 100_000 }),
    friction: field.number(0.6, 'How it grips.', { min: 0, max: 2 }),
  },
});

export function velocityOf(world: World, entity: Entity): Vec {
  return vec(world.get(entity, Motion.x), world.get(entity, Motion.y), world.get(entity, Motion.z));
}

export function wake(world: World, entity: Entity): void {
  if (world.has(entity, Physics)) world.set(entity, Motion.still, 0);
}

/** Sets a prop moving. */
export function propel(world: World, entity: Entity, { x, y, z }: Vec, turning: Vec): void {
  world.setNumbers(entity, Motion, [x, y, z, turning.x, turning.y, turning.z, 0]);
}

export const Suspends = defineFlavor({
  name: 'Suspends',
  help: 'From a rope or a hook to a prop that hangs still until no such link leads to it.',
  fields: {},
});
