import { defineFlavor, defineProperty, field, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { forwardOf } from '../../space/math/quaternion.ts';
import { vec, yawOf, type Vec } from '../../space/math/vector.ts';
import { Shape, rotationOf } from '../../space/placement.ts';

const speed = { unit: 'm/s', min: -100, max: 100 };

export const Head = defineProperty({
  name: 'Head',
  help: 'Where a character looks, in world space. Its `Rotation` is where its body faces.',
  storage: 'packed',
  inherited: false,
  fields: {
    yaw: field.number(0, 'The heading: 0 faces -z, and positive values turn left.', { unit: '°', min: -180, max: 180 }),
    pitch: field.number(0, 'Positive values look up.', { unit: '°', min: -89, max: 89 }),
  },
  setUp: (world, entity): void => world.set(entity, Head.yaw, yawOf(forwardOf(rotationOf(world, entity)))),
});

export const Gait = defineProperty({
  name: 'Gait',
  help: 'How a character is moving now.',
  storage: 'packed',
  inherited: false,
  fields: {
    x: field.number(0, 'Velocity, east.', speed),
    y: field.number(0, 'Velocity, up.', speed),
    z: field.number(0, 'Velocity, south.', speed),
    grounded: field.flag(true, 'Whether the character stands on something.'),
    crouched: field.flag(false, 'Whether the character is crouching.'),
    swimming: field.flag(false, 'Whether the character is swimming.'),
    travelled: field.amount(0, 'm', 'The total distance walked, which times the footsteps.'),
  },
});

export const Intent = defineProperty({
  name: 'Intent',
  help: "How a character wants to move in this tick. Both the player's input and behaviour trees steer by writing it.",
  storage: 'packed',
  inherited: false,
  fields: {
    x: field.number(0, 'The direction to move in, east.', { min: -1, max: 1 }),
    z: field.number(0, 'The direction to move in, south.', { min: -1, max: 1 }),
    pace: field.choice(['walk', 'run', 'creep'], 'Which of the `Walker` speeds to use.'),
    crouch: field.flag(false, 'Whether to crouch.'),
    jump: field.flag(false, 'Whether to jump.'),
    rise: field.flag(false, 'Whether to go up: to mantle onto a ledge, or to swim to the surface.'),
    lean: field.number(0, 'Which way to lean: -1 is left, and 1 is right.', { min: -1, max: 1 }),
  },
});

export const Walker = defineProperty({
  name: 'Walker',
  help: 'A character that moves on foot. Its `Shape` is an upright cylinder, whose height follows its stance.',
  storage: 'packed',
  require: { add: [Head, Gait, Intent], report: [Shape] },
  fields: {
    walk: field.amount(2.2, 'm/s', 'Walking speed.'),
    run: field.amount(4.2, 'm/s', 'Running speed.'),
    creep: field.amount(0.9, 'm/s', 'Creeping speed.'),
    crouch: field.amount(1.2, 'm/s', 'Speed when crouched.'),
    height: field.number(1.8, 'Height when upright.', { unit: 'm', min: 0.1, max: 10 }),
    crouchedHeight: field.number(1, 'Height when crouched.', { unit: 'm', min: 0.1, max: 10 }),
    eyes: field.amount(0.14, 'm', 'How far the eyes are below the top of the head.'),
    step: field.number(0.35, 'The highest step that the character can walk up.', { unit: 'm', min: 0, max: 2 }),
    jump: field.number(0.6, 'The height of a jump.', { unit: 'm', min: 0, max: 20 }),
    stride: field.number(0.75, 'The distance from one footstep to the next.', { unit: 'm', min: 0.1, max: 10 }),
    mantle: field.number(0, 'The highest ledge that the character can mantle onto.', { unit: 'm', min: 0, max: 10 }),
    climb: field.amount(0, 'm/s', 'Speed on a ladder or a rope. At 0 the character cannot climb.'),
    catches: field.amount(
      8,
      'm/s',
      'The fastest fall that the character can stop by catching a ledge, a ladder or a rope.',
    ),
    swim: field.amount(1.4, 'm/s', 'Swimming speed.'),
    burdened: field.amount(1.5, 'm/s', 'Top speed while carrying a body.'),
    lean: field.number(0.45, 'How far the eyes move to the side in a full lean.', { unit: 'm', min: 0, max: 2 }),
    mass: field.amount(75, 'kg', "The character's weight on a pressure plate."),
  },
});

export const StandsOn = defineFlavor({
  name: 'StandsOn',
  help: 'From a walker to the entity that it stands on, or is mantling onto. There is no link on terrain.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export function velocityOfWalker(world: ReadonlyWorld, walker: Entity): Vec {
  return vec(world.get(walker, Gait.x), world.get(walker, Gait.y), world.get(walker, Gait.z));
}

export const Helpless = defineProperty({
  name: 'Helpless',
  help: 'A character that has this cannot move or use its hands.',
  fields: {},
});

export const Lean = defineProperty({
  name: 'Lean',
  help: 'How far a character is leaning to the side.',
  inherited: false,
  fields: {
    right: field.number(0, 'The offset of the head to the right; negative is to the left.', {
      unit: 'm',
      min: -2,
      max: 2,
    }),
  },
});
