import { DIFFICULTIES } from '../../rules/globals.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Keys } from '../../rules/language/form.ts';
import { TEXT, listOf, may, needs, objectOf, tableOf } from './keys.ts';
import { FILE_KEYS, LEVEL_KEYS } from './level-keys.ts';

export const SCENARIO_KEYS = {
  ...FILE_KEYS,
  about: arg.explained('What the scenario demonstrates.', arg.optional(arg.words)),
  level: needs(either(TEXT, objectOf(LEVEL_KEYS)), 'The level to play: its path from this file, or a whole level.'),
  files: may(
    tableOf(either(TEXT, objectOf({ base64: needs(TEXT, 'The bytes of a file that is not text.') }))),
    'Path → contents, for a recording that embeds its level.',
  ),
  seed: arg.explained('The seed of the random number generator.', arg.withDefault(arg.constant(), 0)),
  difficulty: arg.explained('The difficulty to play on.', arg.withDefault(arg.choice(...DIFFICULTIES), 'normal')),
  from: may({ is: 'anything' }, 'The saved state that a recording starts from.'),
  steps: needs(listOf({ is: 'step' }), 'The actions and expectations, in order. They start after the first tick.'),
} satisfies Keys;
