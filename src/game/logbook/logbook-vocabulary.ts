import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineOperator, type Words } from '../../rules/language/vocabulary.ts';
import { Explored, LastLogged } from './logbook.ts';
import { Trod } from './route.ts';

export const logbookVocabulary: Words = {
  privateProperties: [LastLogged],
  flavors: [Explored, Trod],
  operators: [
    defineOperator({
      name: 'sum',
      help: 'Adds up the number for each match of the selector, with the match as `$it`.',
      args: [arg.selector, arg.number],
      build: ([matches, each]) =>
        numeric((context) => matches(context).reduce((sum, it) => sum + each.evaluate({ ...context, it }), 0)),
    }),
  ],
};
