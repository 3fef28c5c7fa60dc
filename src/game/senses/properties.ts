import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Head } from '../core/character.ts';

export const FIGHTING = 4;

const lastKnownPlace = {
  x: field.number(0, 'Where he last knew it to be, east.', { unit: 'm' }),
  y: field.number(0, 'Up.', { unit: 'm' }),
  z: field.number(0, 'South.', { unit: 'm' }),
};

export const Alert = defineProperty({
  name: 'Alert',
  help: 'How alarmed someone is. Each change of level gives him `AlertRose` or `AlertFell`, with the new level as the intensity.',
  storage: 'packed',
  fields: {
    meter: field.number(
      0,
      'Its whole part is the level: 0 calm, 1 curious, 2 investigating, 3 searching, 4 fighting.',
      { min: 0, max: FIGHTING },
    ),
    stirred: field.amount(0, 'ticks', 'When it last rose, was fed or fell a level.'),
    wary: field.flag(false, 'He has searched or fought, and is keener for good.'),
    curious: field.amount(5, 's', 'How long level 1 lasts when nothing feeds it.'),
    investigating: field.amount(8, 's', 'Level 2.'),
    searching: field.amount(25, 's', 'Level 3.'),
    fighting: field.amount(12, 's', 'Level 4, after the foe is lost from sight.'),
    afterFight: field.amount(60, 's', 'Level 3, after a fight.'),
    fought: field.flag(false, 'This search follows a fight.'),
  },
});

export const Eyes = defineProperty({
  name: 'Eyes',
  help: 'Sees foes, by light, motion, stance and distance. The cones follow the head.',
  storage: 'packed',
  require: { add: [Head, Alert] },
  fields: {
    keenAngle: field.number(70, 'The width of the narrow, keen cone.', { unit: '°', min: 0, max: 360 }),
    wideAngle: field.number(150, 'The width of the wide one.', { unit: '°', min: 0, max: 360 }),
    wideShare: field.fraction(0.55, 'How far he sees in the wide cone, against the keen one.'),
    around: field.amount(1.6, 'm', 'How far he senses someone well lit in any direction.'),
    dark: field.amount(1.5, 'm', 'How far he sees someone walking in no light.'),
    lit: field.amount(15, 'm', 'How far he sees well in full light.'),
    furthest: field.amount(40, 'm', 'Past this he sees nothing.'),
    quickness: field.amount(1.2, '/s', 'How fast his meter fills at the edge of what he sees well. Closer is faster.'),
  },
});

export const Aware = defineFlavor({
  name: 'Aware',
  help: 'From someone to each thing that he has noticed, with where he last knew it to be.',
  fields: {
    ...lastKnownPlace,
    when: field.amount(0, 'ticks', 'When he last noticed it.'),
    inSight: field.flag(false, 'He sees it now.'),
  },
});

export const Attends = defineFlavor({
  name: 'Attends',
  help: 'From someone to what alarms him most, with where he takes it to be. For a mere noise it leads to himself.',
  cardinality: 'many-to-one',
  internal: true,
  fields: { ...lastKnownPlace, when: field.amount(0, 'ticks', 'When he learnt that.') },
});

export const Hostile = defineFlavor({
  name: 'Hostile',
  help: 'From a type, faction or entity to its foe. It holds both ways, and for all that inherit from either.',
  fields: {},
});
