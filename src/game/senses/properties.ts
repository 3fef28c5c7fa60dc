import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Head } from '../core/character.ts';

export const FIGHTING = 4;

const lastKnownPlace = {
  x: field.number(0, 'The last known position, east.', { unit: 'm' }),
  y: field.number(0, 'Up.', { unit: 'm' }),
  z: field.number(0, 'South.', { unit: 'm' }),
};

export const Alert = defineProperty({
  name: 'Alert',
  help: 'How alarmed a character is. Each change of level gives it `AlertRose` or `AlertFell`, with the new level as the intensity.',
  storage: 'packed',
  fields: {
    meter: field.number(
      0,
      'Its whole part is the level: 0 calm, 1 curious, 2 investigating, 3 searching, 4 fighting.',
      { min: 0, max: FIGHTING },
    ),
    stirred: field.amount(0, 'ticks', 'When the meter last rose, was renewed or fell a level.'),
    wary: field.flag(false, 'Whether the character has searched or fought, which sharpens its sight permanently.'),
    curious: field.amount(5, 's', 'How long level 1 lasts when nothing renews it.'),
    investigating: field.amount(8, 's', 'How long level 2 lasts.'),
    searching: field.amount(25, 's', 'How long level 3 lasts.'),
    fighting: field.amount(12, 's', 'How long level 4 lasts after the foe is lost from sight.'),
    afterFight: field.amount(60, 's', 'How long level 3 lasts after a fight.'),
    fought: field.flag(false, 'Whether the current search follows a fight.'),
  },
});

export const Eyes = defineProperty({
  name: 'Eyes',
  help: 'Lets a character see foes, depending on light, motion, stance and distance. The vision cones follow the head.',
  storage: 'packed',
  require: { add: [Head, Alert] },
  fields: {
    keenAngle: field.number(70, 'The full width of the narrow, central cone.', { unit: '°', min: 0, max: 360 }),
    wideAngle: field.number(150, 'The full width of the wide, peripheral cone.', { unit: '°', min: 0, max: 360 }),
    wideShare: field.fraction(0.55, 'The range in the wide cone, as a fraction of that in the narrow one.'),
    around: field.amount(1.6, 'm', 'The range at which a well-lit foe is sensed in any direction.'),
    dark: field.amount(1.5, 'm', 'The range at which a walking foe is seen in total darkness.'),
    lit: field.amount(15, 'm', 'The range of clear sight in full light.'),
    furthest: field.amount(40, 'm', 'The range beyond which nothing is seen.'),
    quickness: field.amount(
      1.2,
      '/s',
      'How fast the alert meter fills for a foe at the edge of clear sight. It fills faster for a closer foe.',
    ),
  },
});

export const Aware = defineFlavor({
  name: 'Aware',
  help: "From a character to each entity that it has noticed, with that entity's last known position.",
  fields: {
    ...lastKnownPlace,
    when: field.amount(0, 'ticks', 'When the entity was last noticed.'),
    inSight: field.flag(false, 'Whether the entity is the foe that the character saw most clearly at its last look.'),
  },
});

export const Attends = defineFlavor({
  name: 'Attends',
  help: 'From a character to what alarms it most, with the position where it believes that to be. For a mere noise, the link leads to the character itself.',
  cardinality: 'many-to-one',
  internal: true,
  fields: { ...lastKnownPlace, when: field.amount(0, 'ticks', 'When the character learnt that position.') },
});

export const Hostile = defineFlavor({
  name: 'Hostile',
  help: 'From a type, faction or entity to its foe. It applies in both directions, and to everything that inherits from either end.',
  fields: {},
});
