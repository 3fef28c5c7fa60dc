import { defineFlavor, defineProperty, field, type Entity, type World } from '../../ecs/index.ts';
import { vec, type Vec } from '../math/vector.ts';
import { Shape } from '../placement.ts';

const speed = { unit: 'm/s', min: -1000, max: 1000 };
const spin = { unit: 'rad/s', min: -1000, max: 1000 };

export const Motion = defineProperty({
  name: 'Motion',
  help: 'The velocity of a prop that is awake. A prop at rest has no `Motion`, and is not simulated.',
  storage: 'direct',
  inherited: false,
  fields: {
    x: field.number(0, 'East.', speed),
    y: field.number(0, 'Up.', speed),
    z: field.number(0, 'South.', speed),
    spinX: field.number(0, 'About x.', spin),
    spinY: field.number(0, 'About y.', spin),
    spinZ: field.number(0, 'About z.', spin),
    still: field.amount(0, 'ticks', 'How long the prop has been almost still.'),
  },
});

export const Physics = defineProperty({
  name: 'Physics',
  help: 'Makes the entity a prop: a rigid body that falls, tumbles and stacks.',
  storage: 'packed',
  require: { add: [Motion], report: [Shape] },
  fields: {
    mass: field.number(10, 'Its mass.', { unit: 'kg', min: 0.01, max: 100_000 }),
    friction: field.number(0.6, 'Its coefficient of friction.', { min: 0, max: 2 }),
  },
});

export function velocityOf(world: World, entity: Entity): Vec {
  return vec(world.get(entity, Motion.x), world.get(entity, Motion.y), world.get(entity, Motion.z));
}

export function wake(world: World, entity: Entity): void {
  if (world.has(entity, Physics)) world.set(entity, Motion.still, 0);
}

/** Sets a prop's linear and angular velocity, and wakes it. */
export function setPropVelocity(world: World, entity: Entity, { x, y, z }: Vec, angular: Vec): void {
  world.setNumbers(entity, Motion, [x, y, z, angular.x, angular.y, angular.z, 0]);
}

export const Suspends = defineFlavor({
  name: 'Suspends',
  help: 'From a rope or a hook to a hanging prop. The prop stays still until its last such link is removed.',
  fields: {},
});
