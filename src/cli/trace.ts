import type { Simulation } from '../game/simulation.ts';
import { happeningsOf } from '../rules/chronicle/read.ts';
import { causesOfHappening, formatArrival, formatCauses, formatReactions } from '../rules/why.ts';
import { TICKS_PER_SECOND } from '../space/math/time.ts';

/** The last tick's deliveries with their receptrons, and why each of its happenings came about. */
export function traceOf(game: Simulation): string[] {
  const { world, record, tick } = game;
  const time = (tick / TICKS_PER_SECOND).toFixed(2).padStart(7);
  const arrivals = record.deliveries.flatMap((delivery) => {
    const { sourceName, receiverName, via, blocked } = delivery;
    const head = `${time}  ${formatArrival(world, delivery)} from ${sourceName} to ${receiverName}, via ${via}${blocked ? `: ${blocked.reason}` : ''}`;
    return [head, ...formatReactions(game, delivery).map((line) => `           ${line}`)];
  });
  const happened = happeningsOf(world).filter((happening) => happening.tick === tick);
  return [
    ...arrivals,
    ...happened.map((happening) => `${time}  why: ${formatCauses(causesOfHappening(game, happening))}`),
  ];
}
