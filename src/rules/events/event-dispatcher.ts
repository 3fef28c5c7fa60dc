import { NOBODY, type Entity, type World } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause } from '../cause.ts';
import type { EventChannel, TriggerDispatcher } from '../rulebook.ts';
import type { Context } from '../stage.ts';

/** A compiled trigger. */
export interface CompiledTrigger {
  readonly channel: EventChannel;
  /** The stimulus that it waits for, if any, and the type that its subject must have. */
  readonly stimulus: Entity | undefined;
  readonly is: Entity | undefined;
  matches(context: Context, detail: unknown): boolean;
}

interface Subscription {
  readonly triggers: readonly CompiledTrigger[];
  readonly callback: (context: Context) => void;
}

/** Routes occurrences to the triggers of one level. It is filled on load, and holds no state of any game. */
export class EventDispatcher implements TriggerDispatcher {
  private readonly byChannel = new Map<EventChannel, Subscription[]>();
  private readonly triggers: CompiledTrigger[] = [];
  private readonly byStimulus = new Map<Entity, readonly CompiledTrigger[]>();

  /**
   * Calls `callback` whenever any of the triggers fires. It is called once even if several match the same occurrence.
   */
  listen(triggers: readonly CompiledTrigger[], callback: Subscription['callback']): void {
    this.triggers.push(...triggers);
    for (const channel of new Set(triggers.map((trigger) => trigger.channel))) {
      const listener = { triggers: triggers.filter((trigger) => trigger.channel === channel), callback };
      if (!this.byChannel.get(channel)?.push(listener)) this.byChannel.set(channel, [listener]);
    }
  }

  hasListeners(channel: EventChannel): boolean {
    return this.byChannel.has(channel);
  }

  dispatch<Detail>(channel: EventChannel<Detail>, context: Context, detail: Detail): void {
    for (const { triggers, callback } of this.byChannel.get(channel) ?? []) {
      context.stage.space.budget.charge(COST.expressionNode * triggers.length);
      if (!triggers.some((trigger) => trigger.matches(context, detail))) continue;
      callback(channel.isClock ? { ...context, cause: firstCause() } : context);
    }
  }

  awaitsStimulus(world: World, receiver: Entity, stimulus: Entity): boolean {
    let triggers = this.byStimulus.get(stimulus);
    if (!triggers)
      this.byStimulus.set(
        stimulus,
        (triggers = this.triggers.filter((trigger) => world.is(stimulus, trigger.stimulus ?? NOBODY))),
      );
    return triggers.some(({ is }) => is === undefined || world.is(receiver, is));
  }
}
