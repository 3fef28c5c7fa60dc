import * as arg from '../../rules/language/args.ts';
import { logical } from '../../rules/language/expressions.ts';
import { defineOperator, type Words } from '../../rules/language/vocabulary.ts';
import { holdsKeyTo } from './doors.ts';
import { Afloat, Door, Hinge, Lift, Lock, Mover, OnLeg, Spin, Track, Unlocks, Voyage } from './properties.ts';

export const moverVocabulary: Words = {
  properties: [Door, Hinge, Lift, Lock, Spin, Mover, Afloat],
  privateProperties: [Voyage],
  flavors: [Unlocks, Track, OnLeg],
  operators: [
    defineOperator({
      name: 'unlocks',
      help: 'Whether the first entity is a key to the second, or has one.',
      args: [arg.who, arg.who],
      build: ([holder, lock]) => logical((context) => holdsKeyTo(context.stage.world, holder(context), lock(context))),
    }),
  ],
};
