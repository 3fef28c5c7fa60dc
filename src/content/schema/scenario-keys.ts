import { DIFFICULTIES } from '../../rules/globals.ts';
import { either, type Keys } from '../../rules/language/form.ts';
import { TEXT, listOf, may, needs, objectOf, tableOf } from './keys.ts';
import { FILE_KEYS, LEVEL_KEYS } from './level-keys.ts';

export const SCENARIO_KEYS: Keys = {
  ...FILE_KEYS,
  about: may(TEXT, 'What it shows.'),
  level: needs(either(TEXT, objectOf(LEVEL_KEYS)), 'The level to play: its path from this file, or a whole level.'),
  files: may(
    tableOf(either(TEXT, objectOf({ base64: needs(TEXT, 'The bytes of a file that is not text.') }))),
    'Path → contents, for a recording that carries its level with it.',
  ),
  seed: { ...may({ is: 'number' }, 'Fixes all chance.'), fallback: 0 },
  difficulty: { ...may({ is: 'choice', choices: DIFFICULTIES }, 'The difficulty to play on.'), fallback: 'normal' },
  from: may({ is: 'anything' }, 'The saved state that a recording starts from.'),
  steps: needs(listOf({ is: 'step' }), 'What is done and expected, in order. The first tick has been played before.'),
};

export const STEP_HELP: Readonly<Record<string, string>> = {
  wait: 'Lets this many seconds pass.',
  expect: 'Fails the scenario unless this holds now.',
  until: 'Plays on until this holds.',
  within: 'The seconds after which the wait fails.',
  hold: 'Keeps these buttons down.',
  for: 'The seconds for which they are held.',
  press: 'Puts a button down for a tick, and lets it up.',
  holding: 'Buttons that are kept down meanwhile.',
  lookAt: "Turns the head to a point, or to a thing's middle.",
  select: 'Takes an item of this type in hand.',
  command: 'Types this in the console, for events to answer.',
  choose: 'Answers the open question with the option that has this text.',
  save: 'Saves the game to this slot, in memory.',
  load: 'Loads the game from this slot.',
  rewind: 'Goes back this many seconds.',
  replay: 'Plays recorded commands: rows of ticks, buttons, a look and other input.',
  hash: 'Fails the scenario unless the state has this hash.',
  walkTo: 'Walks to a point, or to within reach of a thing. It opens no door, and fails after 60 s.',
};
