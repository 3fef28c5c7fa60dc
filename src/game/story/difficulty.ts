import { defineProperty, field, type World } from '../../ecs/index.ts';
import type { Difficulty } from '../../rules/globals.ts';
import type { Words } from '../../rules/language/vocabulary.ts';

export const OnlyOn = defineProperty({
  name: 'OnlyOn',
  help: 'The difficulties on which an entity of the level is there. It comes from the key `difficulty`.',
  inherited: false,
  fields: {
    easy: field.flag(false, 'On easy.'),
    normal: field.flag(false, 'On normal.'),
    hard: field.flag(false, 'On hard.'),
  },
});

export const difficultyVocabulary: Words = { privateProperties: [OnlyOn] };

export function applyDifficulty(world: World, difficulty: Difficulty): void {
  for (const entity of world.all(OnlyOn)) if (!world.get(entity, OnlyOn[difficulty])) world.destroy(entity);
}
