import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';

export const Grip = defineProperty({
  name: 'Grip',
  help: 'What the hands are doing with the tool that they hold.',
  inherited: false,
  fields: {
    raised: field.fraction(0, 'How far the tool has come up. It works at 1.'),
    windUp: field.fraction(0, 'How far the bow is drawn, or the arm drawn back.'),
    recoil: field.fraction(0, 'Runs from 1 to 0 after a shot or a blow.'),
    brace: field.fraction(0, 'Runs from 1 to 0 after the tool is held up to ward.'),
    sure: field.flag(false, 'A blow let go now would leave someone helpless.'),
  },
});

export const Hands = defineProperty({
  name: 'Hands',
  help: 'Lets someone use, carry and throw things, and wield tools.',
  require: { add: [Grip] },
  fields: {
    reach: field.amount(2, 'm', 'How far from his eyes he can use a thing.'),
    strength: field.amount(40, 'kg', 'The heaviest prop that he can carry.'),
    throwSpeed: field.amount(9, 'm/s', 'How fast he throws a light thing. A heavy one goes slower.'),
  },
});

export const Tool = defineProperty({
  name: 'Tool',
  help: 'An item that can be selected and held ready. Holding `attack` winds it up. Letting go looses or swings it, and gives it `Applied`.',
  fields: {
    model: field.name('models', "What the player sees in his hands, in the eye's frame."),
    raise: field.number(0.4, 'How long it takes to bring out.', { unit: 's', min: 0, max: 1 }),
    windUp: field.amount(0.8, 's', 'How long a full wind-up takes.'),
    recoil: field.amount(0.5, 's', 'How long until it can be wound up again.'),
    windUpSound: field.name('sounds', 'Played as the wind-up starts.'),
    releaseSound: field.name('sounds', 'Played as it is let go.'),
    brace: field.amount(
      0,
      's',
      'How long it is out of use after `use` with nothing to use, which gives it `Braced`. At 0 that does nothing.',
    ),
    order: field.number(100, 'Its place in the inventory: lower comes first.'),
  },
});

export const Wields = defineFlavor({
  name: 'Wields',
  help: 'From someone to the item that he has selected.',
  cardinality: 'one-to-one',
  internal: true,
  fields: {},
});

export const Carries = defineFlavor({
  name: 'Carries',
  help: 'From someone to the prop that he holds out, or the body on his shoulder.',
  cardinality: 'one-to-one',
  internal: true,
  fields: { turn: field.number(0, "The prop's yaw, less his own.", { unit: '°' }) },
});

export const Focus = defineFlavor({
  name: 'Focus',
  help: 'From the player to what `use` would act on now.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Melee = defineProperty({
  name: 'Melee',
  help: 'A tool that is swung. The blow lands as it is let go.',
  fields: {
    stimulus: field.name('types', 'What it delivers.'),
    weakest: field.amount(10, '', 'The intensity after no wind-up.'),
    strongest: field.amount(10, '', 'After a full one.'),
    reach: field.amount(1.5, 'm', "From the wielder's eyes."),
  },
});

export const Writing = defineProperty({
  name: 'Writing',
  help: 'What `read` shows of a thing.',
  fields: { text: field.text('', 'The words.') },
});

export const Reads = defineFlavor({
  name: 'Reads',
  help: 'From the player to the page that he has open. Using again, or walking off, puts it down.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Picks = defineFlavor({
  name: 'Picks',
  help: 'From the player to the lock that he is picking.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {
    set: field.amount(0, '', 'How many pins are set.'),
    began: field.amount(0, 'ticks', 'When he began on this pin.'),
    pick: field.fraction(0, 'Where the pick is in its travel.'),
    pin: field.fraction(0, 'Where in it the pin gives.'),
    ready: field.flag(false, 'Using now would set the pin.'),
  },
});
