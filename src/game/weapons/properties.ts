import { defineProperty, field } from '../../ecs/index.ts';

export const Grip = defineProperty({
  name: 'Grip',
  help: 'The state of the tool that a character holds.',
  inherited: false,
  fields: {
    raised: field.fraction(0, 'How far the tool has been raised. It can be used at 1.'),
    windUp: field.fraction(0, 'How far the bow is drawn, or the arm drawn back.'),
    recoil: field.fraction(0, 'Runs from 1 to 0 after a shot or a blow.'),
    brace: field.fraction(0, 'Runs from 1 to 0 after the tool is held up to parry.'),
    sure: field.flag(false, 'Whether a blow released now would leave its victim helpless.'),
  },
});

export const Tool = defineProperty({
  name: 'Tool',
  help: 'An item that can be equipped. Holding `attack` winds it up. Releasing the button shoots or swings it, and gives it `Applied`.',
  fields: {
    model: field.name('models', "The first-person model, in the frame of the player's eyes."),
    raise: field.number(0.4, 'How long it takes to raise after it is selected.', { unit: 's', min: 0, max: 1 }),
    windUp: field.amount(0.8, 's', 'How long a full wind-up takes.'),
    recoil: field.amount(0.5, 's', 'How long until it can be wound up again.'),
    windUpSound: field.name('sounds', 'The sound that is played as the wind-up starts.'),
    releaseSound: field.name('sounds', 'The sound that is played on release.'),
    brace: field.amount(
      0,
      's',
      'How long a parry keeps the tool busy. Pressing `use` with nothing in focus parries, and gives the tool `Braced`. At 0 the tool cannot parry.',
    ),
    order: field.number(100, 'Its place in the inventory: lower comes first.'),
  },
});

export const Melee = defineProperty({
  name: 'Melee',
  help: 'Makes a `Tool` a melee weapon. The blow lands as `attack` is released.',
  fields: {
    stimulus: field.name('types', 'The stimulus that a blow delivers.'),
    weakest: field.amount(10, '', 'The intensity with no wind-up.'),
    strongest: field.amount(10, '', 'The intensity after a full wind-up.'),
    reach: field.amount(1.5, 'm', "The range of a blow, from the wielder's eyes."),
  },
});
