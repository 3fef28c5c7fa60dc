import { defineProperty, field } from '../../ecs/index.ts';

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
