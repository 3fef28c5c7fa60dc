import { applyAppearances } from '../rules/appearance/apply-appearances.ts';
import { showDeliveries } from '../rules/appearance/signs.ts';
import { runDueTimers } from '../rules/events/flow.ts';
import { expireMetas } from '../rules/objects.ts';
import { trackTouches } from '../rules/react/contact.ts';
import { fireDueSources } from '../rules/react/sources.ts';
import { capPending, sendDueSignals } from '../rules/traps/delays.ts';
import { judgeGates } from '../rules/traps/signals.ts';
import { runBrains } from './ai/brains.ts';
import { runCommandEffects } from './console.ts';
import type { System } from './core/game.ts';
import { expireLifetimes, spreadSpills } from './fluids/spreading.ts';
import { holdLoads } from './interaction/carrying.ts';
import { findFocus } from './interaction/focus.ts';
import { sweepPicks } from './interaction/lockpicking.ts';
import { workHands } from './interaction/work-hands.ts';
import { placeWornItems } from './inventory/wearing.ts';
import { moveWalkers } from './locomotion/move-walkers.ts';
import { breathe } from './locomotion/swim.ts';
import { keepLogbook } from './logbook/logbook.ts';
import { flyMissiles } from './missiles/missiles.ts';
import { moveDoors } from './movers/doors.ts';
import { moveLifts } from './movers/lifts.ts';
import { steerPlayer } from './player/steer-player.ts';
import { floatProps } from './props/buoyancy.ts';
import { stepProps, wakeDisturbedProps } from './props/props.ts';
import { drainAlerts } from './senses/alert.ts';
import { updateSight } from './senses/sight.ts';
import { readSensors } from './sensors/sensors.ts';
import { trackCrossings } from './story/crossings.ts';
import { runEvents } from './story/run-events.ts';
import { carryOnTalk } from './story/talk.ts';
import { foretellBlows } from './weapons/tools.ts';

/** The systems of one tick, in order, each with its name. The queue of deliveries is drained after each system. */
export const SYSTEMS = Object.entries<System>({
  runCommandEffects,
  expireMetas,
  sendDueSignals,
  runDueTimers,
  judgeGates,

  steerPlayer,
  workHands,
  updateSight,
  drainAlerts,
  runBrains,

  moveDoors,
  moveLifts,
  moveWalkers,
  breathe,
  placeWornItems,
  holdLoads,
  floatProps,
  stepProps,
  flyMissiles,

  spreadSpills,
  expireLifetimes,
  readSensors,
  fireDueSources,
  trackTouches,
  sweepPicks,

  trackCrossings: (game) => trackCrossings(game),
  keepLogbook,
  carryOnTalk,
  runEvents,

  applyAppearances,
  findFocus,
  foretellBlows,

  showDeliveries,
  capPending,
  wakeDisturbedProps,
});
