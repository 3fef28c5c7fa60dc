import { defineFlavor, defineProperty, field, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { forwardOf } from '../../space/math/quaternion.ts';
import { vec, yawOf, type Vec } from '../../space/math/vector.ts';
import { Shape, rotationOf } from '../../space/placement.ts';

const speed = { unit: 'm/s', min: -100, max: 100 };

export const Head = defineProperty({
  name: 'Head',
  help: "Where someone looks, in the world's frame. His `Rotation` is where his body faces.",
  storage: 'packed',
  inherited: false,
  fields: {
    yaw: field.number(0, '0 faces -z, and more turns left.', { unit: '°', min: -180, max: 180 }),
    pitch: field.number(0, 'More looks up.', { unit: '°', min: -89, max: 89 }),
  },
  setUp: (world, entity): void => world.set(entity, Head.yaw, yawOf(forwardOf(rotationOf(world, entity)))),
});

export const Gait = defineProperty({
  name: 'Gait',
  help: 'How someone is moving now.',
  storage: 'packed',
  inherited: false,
  fields: {
    x: field.number(0, 'His velocity, east.', speed),
    y: field.number(0, 'Up.', speed),
    z: field.number(0, 'South.', speed),
    grounded: field.flag(true, 'He stands on something.'),
    crouched: field.flag(false, 'He is crouching.'),
    swimming: field.flag(false, 'He is swimming.'),
    travelled: field.amount(0, 'm', 'How far he has walked in all. It times his steps.'),
  },
});

export const Intent = defineProperty({
  name: 'Intent',
  help: 'How someone means to move in this tick. A player and a brain both steer through it.',
  storage: 'packed',
  inherited: false,
  fields: {
    x: field.number(0, 'Which way, east.', { min: -1, max: 1 }),
    z: field.number(0, 'Which way, south.', { min: -1, max: 1 }),
    pace: field.choice(['walk', 'run', 'creep'], 'How fast.'),
    crouch: field.flag(false, 'He wants to crouch.'),
    jump: field.flag(false, 'He wants to jump.'),
    rise: field.flag(false, 'He wants to get up: over a ledge, or to the surface.'),
    lean: field.number(0, 'He wants to lean: -1 left, and 1 right.', { min: -1, max: 1 }),
  },
});

export const Walker = defineProperty({
  name: 'Walker',
  help: 'Someone who goes on foot. His `Shape` is an upright cylinder, whose height follows his stance.',
  storage: 'packed',
  require: { add: [Head, Gait, Intent], report: [Shape] },
  fields: {
    walk: field.amount(2.2, 'm/s', 'Walking speed.'),
    run: field.amount(4.2, 'm/s', 'Running speed.'),
    creep: field.amount(0.9, 'm/s', 'Creeping speed.'),
    crouch: field.amount(1.2, 'm/s', 'Speed when crouched.'),
    height: field.number(1.8, 'Height when upright.', { unit: 'm', min: 0.1, max: 10 }),
    crouchedHeight: field.number(1, 'Height when crouched.', { unit: 'm', min: 0.1, max: 10 }),
    eyes: field.amount(0.14, 'm', 'How far his eyes are below the top of his head.'),
    step: field.number(0.35, 'The highest edge that he walks up.', { unit: 'm', min: 0, max: 2 }),
    jump: field.number(0.6, 'How high he jumps.', { unit: 'm', min: 0, max: 20 }),
    stride: field.number(0.75, 'The way from one footfall to the next.', { unit: 'm', min: 0.1, max: 10 }),
    mantle: field.number(0, 'The highest ledge that he pulls himself onto.', { unit: 'm', min: 0, max: 10 }),
    climb: field.amount(0, 'm/s', 'His speed on a ladder or a rope. At 0 he cannot climb.'),
    swim: field.amount(1.4, 'm/s', 'Swimming speed.'),
    burdened: field.amount(1.5, 'm/s', 'His best speed with a body on his shoulder.'),
    lean: field.number(0.45, 'How far to the side his eyes can go.', { unit: 'm', min: 0, max: 2 }),
    mass: field.amount(75, 'kg', 'What he weighs on a plate.'),
  },
});

export const StandsOn = defineFlavor({
  name: 'StandsOn',
  help: 'From someone to the thing under his feet, if it is not the terrain.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export function velocityOfWalker(world: ReadonlyWorld, walker: Entity): Vec {
  return vec(world.get(walker, Gait.x), world.get(walker, Gait.y), world.get(walker, Gait.z));
}

export const Helpless = defineProperty({
  name: 'Helpless',
  help: 'Someone who has it cannot move or use his hands.',
  fields: {},
});

export const Lean = defineProperty({
  name: 'Lean',
  help: 'How far someone has put his head out to the side.',
  inherited: false,
  fields: { right: field.number(0, 'To the left, if negative.', { unit: 'm', min: -2, max: 2 }) },
});
