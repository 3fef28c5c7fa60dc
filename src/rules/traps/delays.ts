import type { Entity } from '../../ecs/index.ts';
import { blameOf, recordInstigator } from '../blame.ts';
import { happeningBehind, newChain, type Cause, type Chain } from '../cause.ts';
import { Globals, globalsOf } from '../globals.ts';
import { nameOf } from '../names.ts';
import { MAX_PER_CAUSE, describeLoop } from '../react/reactor.ts';
import type { Context, Stage } from '../stage.ts';
import { Pending } from './properties.ts';
import { sendSignal } from './signals.ts';

/** The chains that have delayed a signal in this tick, which `capPendingSignals` checks. */
const delaying = new WeakMap<Stage, Map<Chain, Cause>>();

export function sendSignalLater(context: Context, sender: Entity, state: boolean, ticks: number): void {
  const { stage, cause } = context;
  const { world } = stage;
  const { chain } = cause;
  if (chain.cut) return;
  if (chain.id === 0) {
    chain.id = world.get(globalsOf(world), Globals.causes) + 1;
    world.set(globalsOf(world), Globals.causes, chain.id);
  }
  recordInstigator(context, sender);
  const due = stage.tick + ticks;
  world.links(Pending).add(sender, sender, { state, due, cause: chain.id, happening: happeningBehind(cause) });
  stage.record.remember(`${sender} due ${due}`, cause.delivery);
  delaying.set(stage, (delaying.get(stage) ?? new Map<Chain, Cause>()).set(chain, cause));
}

export function sendDueSignals(stage: Stage): void {
  const pending = stage.world.links(Pending);
  const chains = new Map<number, Chain>();
  for (const link of pending.all()) {
    const due = pending.get(link, Pending.due);
    if (due > stage.tick) continue;
    const [sender, state, id] = [
      pending.source(link),
      pending.get(link, Pending.state),
      pending.get(link, Pending.cause),
    ];
    const chain = chains.get(id) ?? newChain(blameOf(stage.world, sender), id);
    chains.set(id, chain);
    const happening = pending.get(link, Pending.happening);
    pending.remove(link);
    sendSignal(stage, sender, state, {
      chain,
      delivery: stage.record.recall(`${sender} due ${due}`),
      happening,
      lastHappening: 0,
    });
  }
}

/**
 * Limits the signals that wait for a later tick (S7). A first cause with too many pending signals, or whose chain was
 * cut, loses them all. A sender that is filled by one new cause after another, as when a clock feeds a loop, drops its
 * oldest.
 */
export function capPendingSignals(stage: Stage): void {
  const causes = delaying.get(stage);
  if (!causes) return;
  delaying.delete(stage);
  const pending = stage.world.links(Pending);
  const byCause = new Map<number, number>();
  for (const link of pending.all()) {
    const id = pending.get(link, Pending.cause);
    byCause.set(id, (byCause.get(id) ?? 0) + 1);
  }
  const cutChains = new Set<number>();
  for (const [chain, cause] of causes) {
    if (!chain.cut && (byCause.get(chain.id) ?? 0) <= MAX_PER_CAUSE) continue;
    cutChains.add(chain.id);
    const warning = `One cause left more than ${MAX_PER_CAUSE} signals waiting, and was cut.`;
    if (!chain.cut) stage.record.warn(`${warning} ${describeLoop(stage, cause)}`);
  }
  const bySender = new Map<Entity, number>();
  for (const link of pending.all().toReversed()) {
    const sender = pending.source(link);
    const waiting = (bySender.get(sender) ?? 0) + 1;
    if (cutChains.has(pending.get(link, Pending.cause))) pending.remove(link);
    else if (waiting <= MAX_PER_CAUSE) bySender.set(sender, waiting);
    else {
      stage.record.warn(`${nameOf(stage.world, sender)} has ${MAX_PER_CAUSE} signals waiting, and drops the oldest.`);
      pending.remove(link);
    }
  }
}
