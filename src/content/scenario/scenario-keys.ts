import { DIFFICULTIES } from '../../rules/globals.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Keys } from '../../rules/language/form.ts';
import { TEXT_FORM, listForm, objectForm, optionalKey, requiredKey, tableForm } from '../level/key-builders.ts';
import { FILE_KEYS, LEVEL_KEYS } from '../level/level-keys.ts';

export const SCENARIO_KEYS = {
  ...FILE_KEYS,
  about: arg.explained('What the scenario demonstrates.', arg.optional(arg.words)),
  level: requiredKey(
    either(TEXT_FORM, objectForm(LEVEL_KEYS)),
    'The level to play: its path from this file, or a whole level.',
  ),
  files: optionalKey(
    tableForm(
      either(TEXT_FORM, objectForm({ base64: requiredKey(TEXT_FORM, 'The bytes of a file that is not text.') })),
    ),
    'Path → contents, for a recording that embeds its level.',
  ),
  seed: arg.explained('The seed of the random number generator.', arg.withDefault(arg.constant(), 0)),
  difficulty: arg.explained('The difficulty to play on.', arg.withDefault(arg.choice(...DIFFICULTIES), 'normal')),
  from: optionalKey({ is: 'anything' }, 'The saved state that a recording starts from.'),
  steps: requiredKey(
    listForm({ is: 'step' }),
    'The actions and expectations, in order. They start after the first tick.',
  ),
} satisfies Keys;
