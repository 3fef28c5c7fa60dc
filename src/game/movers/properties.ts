import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

const direction = { min: -1, max: 1 };
const share = { min: -100, max: 100 };

export const Door = defineProperty({
  name: 'Door',
  help: 'Opens and shuts, by swinging about its `Hinge` or by rising. At either end it gets `Arrived`, with `open` as the intensity.',
  require: { report: [Shape] },
  fields: {
    open: field.fraction(0, 'How far open it is: 0 is shut, and 1 is fully open.'),
    moving: field.number(0, '1 while it opens, and -1 while it shuts.', direction),
    seconds: field.number(1, 'How long it takes to open or shut fully.', { unit: 's', min: 0.01 }),
    swing: field.number(90, 'How far it turns.', { unit: '°', min: 0, max: 180 }),
    side: field.number(
      1,
      '1 swings it anticlockwise about its hinge, which takes a door towards its -z side, and -1 the other way.',
      direction,
    ),
    yields: field.flag(true, 'Whether it swings away from the nearest character.'),
    rise: field.number(0, 'How far it slides up, as a share of its height.', { min: -10, max: 10 }),
    byHand: field.flag(true, 'Whether guards expect it to open when they use it.'),
  },
});

export const Hinge = defineProperty({
  name: 'Hinge',
  help: 'The line about which a `Door` swings, in its own frame. A door without this property uses the defaults: its -x edge.',
  fields: {
    axis: field.choice(['y', 'x', 'z'], 'The direction of the line.'),
    x: field.number(-0.5, "How far the line is from the door's position, as a share of its width.", share),
    y: field.number(0, 'The same, as a share of its height.', share),
    z: field.number(0, 'The same, as a share of its depth.', share),
  },
});

export const Lift = defineProperty({
  name: 'Lift',
  help: 'Moves along its own y axis, with whatever rests on it. At either end it gets `Arrived`, with `at` as the intensity.',
  require: { report: [Shape] },
  fields: {
    at: field.fraction(0, 'How far it has travelled: 0 is its position, and 1 is the far end.'),
    moving: field.number(0, '1 on the way out, and -1 on the way back.', direction),
    rise: field.number(3, 'How far above its position the far end is; below, if negative.', {
      unit: 'm',
      min: -1000,
      max: 1000,
    }),
    speed: field.number(1, 'How fast it goes.', { unit: 'm/s', min: 0.01, max: 10 }),
  },
});

export const Lock = defineProperty({
  name: 'Lock',
  help: 'Tells guards and lockpicks that the entity is locked. The metaproperty `Locked` provides it.',
  fields: {
    locked: field.flag(false, 'Whether it is locked now.'),
    pins: field.number(3, 'How many pins must be set to pick it. With 0, it cannot be picked.', { min: 0, max: 12 }),
    play: field.number(0.22, "The fraction of the pick's travel in which a pin sets.", { min: 0.02, max: 1 }),
    sweep: field.number(1.1, 'How long the pick takes from one end to the other.', { unit: 's', min: 0.1, max: 10 }),
  },
});

export const Unlocks = defineFlavor({ name: 'Unlocks', help: 'From a key to each lock that it fits.', fields: {} });

const turning = { unit: '°/s', min: -3600, max: 3600 };

export const Spin = defineProperty({
  name: 'Spin',
  help: 'Turns the entity about its position, with whatever rests on it.',
  fields: {
    yaw: field.number(0, 'About the vertical, however the entity is tilted. Positive values turn left.', turning),
    pitch: field.number(0, 'About its own x axis.', turning),
    roll: field.number(0, 'About its own z axis.', turning),
    on: field.flag(true, 'Whether it turns now.'),
  },
});

export const Mover = defineProperty({
  name: 'Mover',
  help: 'Travels along `Track` links while it is on. At the far end it gets `Arrived` with an intensity of 1, and back at its start with 0. Doors, lifts and spinning things read only `sweeps`.',
  fields: {
    on: field.flag(false, 'Whether it is under way.'),
    speed: field.number(1, 'How fast it travels.', { unit: 'm/s', min: 0, max: 20 }),
    back: field.flag(false, 'Whether it travels back towards its start.'),
    atEnd: field.choice(
      ['stop', 'return', 'shuttle'],
      'What it does at either end: stays, waits to be sent the other way, or goes the other way at once.',
    ),
    turn: field.number(0, 'How fast it turns to face along the track. At 0 it keeps its heading.', {
      unit: '°/s',
      min: 0,
      max: 720,
    }),
    sweeps: field.amount(
      10,
      'kg',
      'The most that the props which it pushes aside may weigh together. It stops for more.',
    ),
  },
});

export const Track = defineFlavor({
  name: 'Track',
  help: 'From a `Mover` to its first waypoint, and from each waypoint to the next. A link to an earlier one, or to the mover, makes a loop.',
  cardinality: 'many-to-one',
  fields: {},
});

export const OnLeg = defineFlavor({
  name: 'OnLeg',
  help: 'From a `Mover` to the waypoint at which its leg of the track begins. On the first leg there is none, or one to itself.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Voyage = defineProperty({
  name: 'Voyage',
  help: 'The state of a `Mover` that has set out.',
  inherited: false,
  fields: {
    x: field.number(0, 'Where its track begins, east.', { unit: 'm' }),
    y: field.number(0, 'Up.', { unit: 'm' }),
    z: field.number(0, 'South.', { unit: 'm' }),
    pause: field.amount(0, 'ticks', 'How long it has still to wait at a waypoint.'),
  },
});

export const Afloat = defineProperty({
  name: 'Afloat',
  help: 'Makes the entity rise and fall with the liquid that it lies in, with whatever rests on it. Without a `Track`, it drifts with the current. Props use `Buoyancy` instead.',
  fields: {
    draught: field.amount(0.1, 'm', 'How far its position is below the surface.'),
    launched: field.flag(false, 'Whether it has been in water. Until then, it stays at the height where it was put.'),
  },
});
