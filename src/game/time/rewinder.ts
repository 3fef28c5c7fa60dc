import { defineProperty, field } from '../../ecs/index.ts';
import type { Words } from '../../rules/language/vocabulary.ts';

export const Rewinder = defineProperty({
  name: 'Rewinder',
  help: 'How far the player can rewind on each difficulty, counted from the furthest moment reached.',
  fields: {
    easy: field.amount(0, 's', 'On easy.'),
    normal: field.amount(0, 's', 'On normal.'),
    hard: field.amount(0, 's', 'On hard.'),
  },
});

export const timeVocabulary: Words = { properties: [Rewinder] };
