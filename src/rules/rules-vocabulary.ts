import { HasMeta, IsA } from '../ecs/index.ts';
import { Motion, Physics } from '../space/physics/properties.ts';
import { Barrier, Offset, Position, Rotation, Scale, Shape } from '../space/placement.ts';
import { Dressed } from './appearance/apply-appearances.ts';
import { Brain, BrainOverride, Running } from './behaviour/run-behaviour.ts';
import { Blames, Impetus } from './blame.ts';
import { Throttled } from './budget.ts';
import { Globals, Variable } from './globals.ts';
import { EFFECTS } from './language/effects.ts';
import { OPERATORS } from './language/operators.ts';
import type { Words } from './language/vocabulary.ts';
import { Expires } from './objects.ts';
import { contactPropagator } from './react/contact.ts';
import { HasReceptron, HasSource } from './react/held-rules.ts';
import { mediumPropagator } from './react/medium.ts';
import { PROPAGATORS } from './react/propagators.ts';
import { Medium } from './react/properties.ts';
import { Firing, Touching } from './react/sources.ts';

/** The part of the language that `rules/` provides without any feature of `game/`. */
export const rulesVocabulary: Words = {
  properties: [Position, Rotation, Scale, Shape, Offset, Barrier, Physics, Motion, Medium, Brain, BrainOverride],
  privateProperties: [Globals, Variable, Dressed, Impetus],
  flavors: [IsA, HasMeta, Blames, Expires, HasReceptron, HasSource, Firing, Touching, Running, Throttled],
  operators: OPERATORS,
  effects: EFFECTS,
  propagators: [...PROPAGATORS, contactPropagator, mediumPropagator],
};
