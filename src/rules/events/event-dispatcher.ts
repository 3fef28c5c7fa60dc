import { NOBODY, type Entity, type World } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause } from '../cause.ts';
import type { Channel, Listeners } from '../rulebook.ts';
import type { Context } from '../stage.ts';

/** A compiled trigger. */
export interface Wait {
  readonly channel: Channel;
  /** The stimulus that it waits for, if any, and the type that its subject must have. */
  readonly stimulus: Entity | undefined;
  readonly is: Entity | undefined;
  matches(context: Context, detail: unknown): boolean;
}

interface Listener {
  readonly waits: readonly Wait[];
  readonly answer: (context: Context) => void;
}

/** Who waits for what in one level. It is filled on load, and holds no state of any game. */
export class EventDispatcher implements Listeners {
  private readonly byChannel = new Map<Channel, Listener[]>();
  private readonly waits: Wait[] = [];
  private readonly byStimulus = new Map<Entity, readonly Wait[]>();

  /** `answer` is called whenever any of the triggers fires: once, though several match the same thing. */
  listen(waits: readonly Wait[], answer: Listener['answer']): void {
    this.waits.push(...waits);
    for (const channel of new Set(waits.map((wait) => wait.channel))) {
      const listener = { waits: waits.filter((wait) => wait.channel === channel), answer };
      if (!this.byChannel.get(channel)?.push(listener)) this.byChannel.set(channel, [listener]);
    }
  }

  hears(channel: Channel): boolean {
    return this.byChannel.has(channel);
  }

  tell<Detail>(channel: Channel<Detail>, context: Context, detail: Detail): void {
    for (const { waits, answer } of this.byChannel.get(channel) ?? []) {
      context.stage.space.budget.charge(COST.expressionNode * waits.length);
      if (!waits.some((wait) => wait.matches(context, detail))) continue;
      answer(channel.isClock ? { ...context, cause: firstCause() } : context);
    }
  }

  awaits(world: World, receiver: Entity, stimulus: Entity): boolean {
    let waits = this.byStimulus.get(stimulus);
    if (!waits)
      this.byStimulus.set(stimulus, (waits = this.waits.filter((wait) => world.is(stimulus, wait.stimulus ?? NOBODY))));
    return waits.some(({ is }) => is === undefined || world.is(receiver, is));
  }
}
