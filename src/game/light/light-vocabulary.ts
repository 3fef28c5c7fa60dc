import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineOperator, type Words } from '../../rules/language/vocabulary.ts';
import { lightOn } from './light-model.ts';
import { Light } from './properties.ts';

export const lightVocabulary: Words = {
  properties: [Light],
  operators: [
    defineOperator({
      name: 'light',
      help: "The light at the entity's middle, from 0 to 1.",
      args: [arg.who],
      build: ([who]) => numeric((context) => lightOn(context.stage.space, who(context))),
    }),
  ],
};
