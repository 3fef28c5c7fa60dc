import type { Words } from '../../rules/language/vocabulary.ts';
import { Grip, Melee, Tool } from './properties.ts';

export const weaponsVocabulary: Words = { properties: [Grip, Tool, Melee] };
