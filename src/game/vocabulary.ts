import { stateVocabulary } from '../rules/appearance/states.ts';
import { chronicleVocabulary } from '../rules/chronicle/chronicle-vocabulary.ts';
import { eventVocabulary } from '../rules/events/event-vocabulary.ts';
import { objectiveVocabulary } from '../rules/events/objectives.ts';
import { gatherVocabulary, type Words } from '../rules/language/vocabulary.ts';
import { rulesVocabulary } from '../rules/rules-vocabulary.ts';
import { trapVocabulary } from '../rules/traps/trap-vocabulary.ts';
import { aiVocabulary } from './ai/ai-vocabulary.ts';
import { coreVocabulary } from './core/core-vocabulary.ts';
import { cueVocabulary } from './cues/cue-vocabulary.ts';
import { fireVocabulary } from './fluids/fire-vocabulary.ts';
import { fluidVocabulary } from './fluids/fluid-vocabulary.ts';
import { healthVocabulary } from './health/health.ts';
import { interactionVocabulary } from './interaction/interaction-vocabulary.ts';
import { inventoryVocabulary } from './inventory/inventory-vocabulary.ts';
import { lightVocabulary } from './light/light-vocabulary.ts';
import { locomotionVocabulary } from './locomotion/locomotion-vocabulary.ts';
import { logbookVocabulary } from './logbook/logbook-vocabulary.ts';
import { missileVocabulary } from './missiles/missiles.ts';
import { moverVocabulary } from './movers/mover-vocabulary.ts';
import { noiseVocabulary } from './noise/noise.ts';
import { notebookVocabulary } from './notebook/notebook.ts';
import { playerVocabulary } from './player/steer-player.ts';
import { propVocabulary } from './props/prop-vocabulary.ts';
import { senseVocabulary } from './senses/sense-vocabulary.ts';
import { sensorVocabulary } from './sensors/sensors.ts';
import { conversationVocabulary } from './story/conversations.ts';
import { difficultyVocabulary } from './story/difficulty.ts';
import { roomTriggerVocabulary } from './story/room-triggers.ts';
import { speechVocabulary } from './story/speech.ts';
import { supportVocabulary } from './support/properties.ts';
import { timeVocabulary } from './time/rewinder.ts';
import { weaponsVocabulary } from './weapons/weapons-vocabulary.ts';

/** The vocabulary of each feature. A new feature adds one line here. */
let parts: readonly Words[] = [
  rulesVocabulary,
  trapVocabulary,
  stateVocabulary,
  chronicleVocabulary,
  eventVocabulary,
  objectiveVocabulary,
  roomTriggerVocabulary,
  conversationVocabulary,
  difficultyVocabulary,
  coreVocabulary,
  cueVocabulary,
  speechVocabulary,
  lightVocabulary,
  healthVocabulary,
  locomotionVocabulary,
  playerVocabulary,
  inventoryVocabulary,
  weaponsVocabulary,
  interactionVocabulary,
  missileVocabulary,
  propVocabulary,
  fluidVocabulary,
  fireVocabulary,
  moverVocabulary,
  supportVocabulary,
  sensorVocabulary,
  noiseVocabulary,
  senseVocabulary,
  aiVocabulary,
  notebookVocabulary,
  logbookVocabulary,
  timeVocabulary,
];

/** Every property, flavor, operator, effect, propagator and action that a level can use. */
export let VOCABULARY = gatherVocabulary(parts);

/** Adds a plugin's vocabulary, before any level is loaded. If a name is taken, it throws and changes nothing. */
export function extendVocabulary(words: Words): void {
  VOCABULARY = gatherVocabulary([...parts, words]);
  parts = [...parts, words];
}
