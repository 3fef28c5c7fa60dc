import { applyAppearances } from '../rules/appearance/apply-appearances.ts';
import { cueDeliveries } from '../rules/appearance/stimulus-cues.ts';
import { runDueTimers } from '../rules/events/control-flow.ts';
import { expireMetas } from '../rules/objects.ts';
import { trackTouches } from '../rules/react/contact.ts';
import { fireDueSources } from '../rules/react/sources.ts';
import { capPendingSignals, sendDueSignals } from '../rules/traps/delays.ts';
import { evaluateGates } from '../rules/traps/signals.ts';
import { runBrains } from './ai/brains.ts';
import { carryPosts } from './ai/carry-posts.ts';
import { placeLoads } from './ai/loads.ts';
import { runCommandEffects } from './console.ts';
import type { System } from './core/game.ts';
import { flowFluids } from './fluids/flow.ts';
import { advanceFronts, startFronts } from './fluids/fronts.ts';
import { expireLifetimes } from './fluids/lifetimes.ts';
import { regroupPools } from './fluids/pools.ts';
import { layOutFluids } from './fluids/pour.ts';
import { spreadFlames } from './fluids/spread-flames.ts';
import { moveCarriedProps } from './interaction/carrying.ts';
import { updateFocus } from './interaction/focus.ts';
import { updateLockpicking } from './interaction/lockpicking.ts';
import { updateHands } from './interaction/update-hands.ts';
import { placeWornItems } from './inventory/wearing.ts';
import { moveWalkers } from './locomotion/move-walkers.ts';
import { resetRides } from './locomotion/riding.ts';
import { updateBreath } from './locomotion/swim.ts';
import { updateLogbook } from './logbook/logbook.ts';
import { moveMissiles } from './missiles/missiles.ts';
import { floatMovers } from './movers/afloat.ts';
import { moveDoors } from './movers/doors.ts';
import { moveLifts } from './movers/lifts.ts';
import { moveSpinners } from './movers/spin.ts';
import { followTracks } from './movers/tracks.ts';
import { steerPlayer } from './player/steer-player.ts';
import { floatProps } from './props/buoyancy.ts';
import { stepProps } from './props/props.ts';
import { drainAlerts } from './senses/alert.ts';
import { updateSight } from './senses/sight.ts';
import { readSensors } from './sensors/sensors.ts';
import { runConversations } from './story/conversations.ts';
import { trackRoomChanges } from './story/room-triggers.ts';
import { runEvents } from './story/run-events.ts';
import { driftLooseThings } from './support/adrift.ts';
import { moveFallingThings } from './support/falling.ts';
import { updateSupports } from './support/supports.ts';
import { previewBlow } from './weapons/tools.ts';

/** The systems of one tick, in order, each with its name. The queue of deliveries is drained after each system. */
export const SYSTEMS = Object.entries<System>({
  runCommandEffects,
  expireMetas,
  sendDueSignals,
  runDueTimers,
  evaluateGates,

  steerPlayer,
  updateHands,
  updateSight,
  drainAlerts,
  runBrains,

  resetRides,
  moveDoors,
  moveLifts,
  followTracks,
  moveSpinners,
  floatMovers,
  carryPosts,
  moveWalkers,
  updateBreath,
  placeWornItems,
  placeLoads,
  moveCarriedProps,
  floatProps,
  stepProps,
  driftLooseThings,
  moveFallingThings,
  moveMissiles,

  layOutFluids,
  flowFluids,
  advanceFronts,
  spreadFlames,
  regroupPools,
  expireLifetimes,
  readSensors,
  fireDueSources,
  trackTouches,
  updateLockpicking,

  trackRoomChanges: (game) => trackRoomChanges(game),
  updateLogbook,
  runConversations,
  runEvents,

  startFronts,
  applyAppearances,
  updateFocus,
  previewBlow,

  cueDeliveries,
  capPendingSignals,
  updateSupports,
});
