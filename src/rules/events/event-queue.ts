import { NOBODY, compareText, defineProperty, field, type World } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { spendWork } from '../budget.ts';
import { happeningBehind } from '../cause.ts';
import { MAX_PER_CAUSE } from '../react/reactor.ts';
import type { Context, Effect, Stage } from '../stage.ts';

/** One compiled entry of a level's `events`. */
export interface LevelEvent {
  readonly key: string;
  readonly name: string;
  readonly once: boolean;
  readonly test: (context: Context) => boolean;
  readonly effect: Effect;
}

export const EventState = defineProperty({
  name: 'EventState',
  help: 'The state of an event that has run. It is kept on an entity that has no type.',
  inherited: false,
  fields: { runs: field.amount(0, '', "How many times the event's effects have run.") },
});

const idOf = (key: string): string => `$event:${key}`;

export function eventRunCount(world: World, key: string): number {
  return world.get(world.named(idOf(key)), EventState.runs);
}

/** The events whose triggers have fired in this tick. It is empty between ticks, so a save needs none of it. */
const queues = new WeakMap<Stage, { readonly event: LevelEvent; readonly context: Context }[]>();

/**
 * Queues an event whose trigger has fired. It counts as a delivery of its first cause, so events that trigger each
 * other are cut like any loop (S7 in docs/modding/events.md).
 */
export function queueEvent(event: LevelEvent, { stage, self, source, cause, delivery }: Context): void {
  const { chain } = cause;
  if (event.once && eventRunCount(stage.world, event.key) > 0) return;
  if (!chain.cut && chain.deliveries++ >= MAX_PER_CAUSE) {
    chain.cut = true;
    stage.record.warn(
      `One cause set off more than ${MAX_PER_CAUSE} events and deliveries in a tick, and was cut at the event ${event.name}.`,
    );
  }
  if (chain.cut) return;
  stage.space.budget.charge(COST.delivery);
  const context = {
    stage,
    self,
    source,
    it: NOBODY,
    cause: { chain, delivery: cause.delivery, happening: happeningBehind(cause), lastHappening: 0 },
    delivery: delivery && { intensity: delivery.intensity, aborted: false },
  };
  if (!queues.get(stage)?.push({ event, context })) queues.set(stage, [{ event, context }]);
}

export function clearEventQueue(stage: Stage): void {
  queues.delete(stage);
}

/** Runs the queued events in the order of their ids (E1, F2). Returns false if there were none. */
export function runQueuedEvents(stage: Stage): boolean {
  const { world } = stage;
  const due = queues.get(stage) ?? [];
  clearEventQueue(stage);
  for (const { event, context } of due.toSorted((a, b) => compareText(a.event.name, b.event.name))) {
    const runs = eventRunCount(world, event.key);
    if ((event.once && runs > 0) || !event.test(context) || !spendWork(context, COST.effect, ['events', event.name]))
      continue;
    world.set(world.named(idOf(event.key)) || world.create(NOBODY, idOf(event.key)), EventState.runs, runs + 1);
    event.effect(context);
  }
  return due.length > 0;
}
