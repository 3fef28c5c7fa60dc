import { stateWords } from '../rules/appearance/states.ts';
import { chronicleWords } from '../rules/chronicle/words.ts';
import { objectiveWords } from '../rules/events/objectives.ts';
import { eventWords } from '../rules/events/words.ts';
import { gatherVocabulary, type Words } from '../rules/language/vocabulary.ts';
import { trapWords } from '../rules/traps/words.ts';
import { coreWords } from '../rules/words.ts';
import { gameCoreWords } from './core/core-vocabulary.ts';
import { handWords } from './hands/words.ts';
import { healthWords } from './health/health.ts';
import { inventoryWords } from './inventory/words.ts';
import { lightWords } from './light/words.ts';
import { logbookWords } from './logbook/words.ts';
import { mindWords } from './minds/words.ts';
import { missileWords } from './missiles/missiles.ts';
import { moverWords } from './movers/words.ts';
import { noiseWords } from './noise/noise.ts';
import { notebookWords } from './notebook/notebook.ts';
import { playerWords } from './player/steer-player.ts';
import { presenceWords } from './presence/words.ts';
import { propWords } from './props/words.ts';
import { senseWords } from './senses/words.ts';
import { sensorWords } from './sensors/sensors.ts';
import { spillWords } from './spills/words.ts';
import { crossingWords } from './story/crossings.ts';
import { difficultyWords } from './story/difficulty.ts';
import { speechWords } from './story/speech.ts';
import { talkWords } from './story/talk.ts';
import { timeWords } from './time/rewinder.ts';
import { walkerWords } from './walkers/words.ts';
import { weaponsVocabulary } from './weapons/weapons-vocabulary.ts';

/** A feature is one line. */
let parts: readonly Words[] = [
  coreWords,
  trapWords,
  stateWords,
  chronicleWords,
  eventWords,
  objectiveWords,
  crossingWords,
  talkWords,
  difficultyWords,
  gameCoreWords,
  presenceWords,
  speechWords,
  lightWords,
  healthWords,
  walkerWords,
  playerWords,
  inventoryWords,
  weaponsVocabulary,
  handWords,
  missileWords,
  propWords,
  spillWords,
  moverWords,
  sensorWords,
  noiseWords,
  senseWords,
  mindWords,
  notebookWords,
  logbookWords,
  timeWords,
];

/** Every property, flavor, operator, effect, propagator and action that a level can use. */
export let VOCABULARY = gatherVocabulary(parts);

/** For a plugin, before any level is loaded. A name that is taken throws, and changes nothing. */
export function extendVocabulary(words: Words): void {
  VOCABULARY = gatherVocabulary([...parts, words]);
  parts = [...parts, words];
}
