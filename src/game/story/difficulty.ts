import { defineProperty, field, type World } from '../../ecs/index.ts';
import type { Difficulty } from '../../rules/globals.ts';
import type { Words } from '../../rules/language/vocabulary.ts';

export const OnlyOn = defineProperty({
  name: 'OnlyOn',
  help: "The difficulties on which an entity of the level exists. It is set from the entity's `difficulty` key.",
  inherited: false,
  fields: {
    easy: field.flag(false, 'On easy.'),
    normal: field.flag(false, 'On normal.'),
    hard: field.flag(false, 'On hard.'),
  },
});

export const difficultyVocabulary: Words = { privateProperties: [OnlyOn] };

/** Destroys the entities that do not exist on this difficulty. */
export function applyDifficulty(world: World, difficulty: Difficulty): void {
  for (const entity of world.all(OnlyOn)) if (!world.get(entity, OnlyOn[difficulty])) world.destroy(entity);
}
