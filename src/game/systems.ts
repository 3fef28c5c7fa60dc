import { dress } from '../rules/appearance/dress.ts';
import { showDeliveries } from '../rules/appearance/signs.ts';
import { runDueTimers } from '../rules/events/flow.ts';
import { expireMetas } from '../rules/objects.ts';
import { trackTouches } from '../rules/react/contact.ts';
import { fireDueSources } from '../rules/react/sources.ts';
import { capPending, sendDueSignals } from '../rules/traps/delays.ts';
import { judgeGates } from '../rules/traps/signals.ts';
import { runCommandEffects } from './console.ts';
import type { System } from './game.ts';
import { holdLoads } from './hands/carrying.ts';
import { findFocus } from './hands/focus.ts';
import { sweepPicks } from './hands/lockpicking.ts';
import { foretellBlows } from './hands/tools.ts';
import { workHands } from './hands/work-hands.ts';
import { placeWornItems } from './inventory/wearing.ts';
import { keepLogbook } from './logbook/logbook.ts';
import { runBrains } from './minds/brains.ts';
import { flyMissiles } from './missiles/missiles.ts';
import { moveDoors } from './movers/doors.ts';
import { moveLifts } from './movers/lifts.ts';
import { steerPlayer } from './player/steer-player.ts';
import { floatProps } from './props/buoyancy.ts';
import { stepProps, wakeDisturbedProps } from './props/props.ts';
import { drainAlerts } from './senses/alert.ts';
import { look } from './senses/sight.ts';
import { readSensors } from './sensors/sensors.ts';
import { age, spreadSpills } from './spills/spreading.ts';
import { trackCrossings } from './story/crossings.ts';
import { runEvents } from './story/run-events.ts';
import { carryOnTalk } from './story/talk.ts';
import { moveWalkers } from './walkers/move-walkers.ts';
import { breathe } from './walkers/swim.ts';

/** One tick, in order, each under its name. The queue of deliveries is drained after each. */
export const SYSTEMS = Object.entries<System>({
  runCommandEffects,
  expireMetas,
  sendDueSignals,
  runDueTimers,
  judgeGates,

  steerPlayer,
  workHands,
  look,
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
  age,
  readSensors,
  fireDueSources,
  trackTouches,
  sweepPicks,

  trackCrossings: (game) => trackCrossings(game),
  keepLogbook,
  carryOnTalk,
  runEvents,

  dress,
  findFocus,
  foretellBlows,

  showDeliveries,
  capPending,
  wakeDisturbedProps,
});
