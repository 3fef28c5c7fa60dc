import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

const direction = { min: -1, max: 1 };

export const Door = defineProperty({
  name: 'Door',
  help: 'Opens and shuts, by swinging about its -x edge or by rising. At either end it gets `Arrived`, with `open` as the intensity.',
  require: { report: [Shape] },
  fields: {
    open: field.fraction(0, 'How far open it is: 0 is shut, and 1 is fully open.'),
    moving: field.number(0, '1 while it opens, and -1 while it shuts.', direction),
    seconds: field.number(1, 'How long it takes to open or shut fully.', { unit: 's', min: 0.01 }),
    swing: field.number(90, 'How far it turns.', { unit: '°', min: 0, max: 180 }),
    side: field.number(1, '1 swings it towards its -z side, and -1 the other way.', direction),
    yields: field.flag(true, 'Whether it swings away from the nearest character.'),
    rise: field.number(0, 'How far it slides up, as a share of its height.', { min: -10, max: 10 }),
    byHand: field.flag(true, 'Whether guards expect it to open when they use it.'),
  },
});

export const Lift = defineProperty({
  name: 'Lift',
  help: 'Moves up and down with what stands on it. At either end it gets `Arrived`, with `at` as the intensity.',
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
  },
});
