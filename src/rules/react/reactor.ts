import { NOBODY } from '../../ecs/index.ts';
import type { Vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause, happeningBehind, type Cause } from '../cause.ts';
import { STIMULATED, dispatchTriggers } from '../events/channels.ts';
import { nameOf } from '../names.ts';
import type { Delivery, Reaction } from '../record.ts';
import type { Context, Stage, Stimulation } from '../stage.ts';
import { receptronsFor } from './held-rules.ts';
import type { Receptron } from './rule.ts';

/**
 * How many deliveries one first cause may lead to in a tick (S7 in docs/modding/act-react.md). It also caps the delayed
 * signals of one cause, and of one sender.
 */
export const MAX_PER_CAUSE = 10_000;

/** The result of a dry run: whether a receptron ran, and the metaproperties that would be added. */
export interface DryRunResult {
  readonly taken: boolean;
  readonly added: NonNullable<Context['dryRun']>;
}

interface Queued {
  readonly stimulation: Stimulation;
  readonly cause: Cause;
  /** Captured when the delivery is queued, because the source may be destroyed before it is delivered. */
  readonly origin: Origin;
}

interface Origin {
  readonly from: Vec | undefined;
  readonly name: string;
}

/** The most deliveries in one chain of `parent`. The chain of a clock circuit would otherwise grow for ever. */
const MAX_CAUSE_DEPTH = 200;

/** The Act/React queue, which delivers stimuli to receptrons. It is empty between ticks, so a save needs none of it. */
export class Reactor {
  private readonly queue: Queued[] = [];

  constructor(private readonly stage: Stage) {}

  enqueue(stimulation: Stimulation, cause: Cause): boolean {
    const { chain } = cause;
    if (!chain.cut && chain.deliveries++ >= MAX_PER_CAUSE) {
      chain.cut = true;
      const warning = `One cause led to more than ${MAX_PER_CAUSE} deliveries in a tick, and was cut.`;
      this.stage.record.warn(`${warning} ${describeLoop(this.stage, cause)}`);
    }
    if (chain.cut) return false;
    this.stage.space.budget.charge(COST.delivery);
    this.queue.push({ stimulation, cause, origin: originOf(this.stage, stimulation) });
    return true;
  }

  drain(): void {
    // The queue grows during this loop, as deliveries cause more.
    for (const queued of this.queue) this.deliver(queued);
    this.queue.length = 0;
  }

  private deliver({ stimulation, cause, origin }: Queued): void {
    const { stage } = this;
    const { stimulus, receiver, source, intensity, broadcast } = stimulation;
    const receptrons = receptronsFor(stage, receiver, stimulus);
    const taken = receptrons.length > 0 || stage.rules.listeners.awaitsStimulus(stage.world, receiver, stimulus);
    stage.space.budget.charge(COST.candidate * receptrons.length);
    if (!stage.world.exists(receiver) || (broadcast && !taken)) return;
    const unhandled = !taken
      ? { reason: 'no receptron takes it', at: stage.space.bodies.of(receiver)?.middle }
      : undefined;
    const recorded = recordDelivery(stage, stimulation, cause, unhandled, origin);

    const delivery = { intensity, aborted: false };
    const nextCause = {
      chain: cause.chain,
      delivery: recorded.id,
      happening: happeningBehind(cause),
      lastHappening: 0,
    };
    const context = { stage, self: receiver, source, it: NOBODY, cause: nextCause, delivery };
    dispatchTriggers(context, STIMULATED, receiver, stimulus);
    nextCause.happening = happeningBehind(nextCause);
    for (const { holder, rule } of receptrons) {
      const outcome = react(rule, context, delivery.intensity);
      const reaction = { holder, rule: rule.name, outcome, intensity: delivery.intensity };
      recorded.reactions.push(reaction);
      stage.probe?.afterReaction?.(recorded, reaction);
      if (delivery.aborted) return;
    }
  }
}

/** Dry-runs a delivery without changing anything, to learn whether a receptron would run and what it would add. */
export function dryRunDelivery(
  stage: Stage,
  { stimulus, receiver, source, intensity }: Omit<Stimulation, 'via'>,
): DryRunResult {
  const delivery = { intensity, aborted: false };
  const added: NonNullable<Context['dryRun']> = [];
  const context: Context = { stage, self: receiver, source, it: NOBODY, cause: firstCause(), delivery, dryRun: added };
  let taken = false;
  for (const { rule } of receptronsFor(stage, receiver, stimulus)) {
    const outcome = react(rule, context, delivery.intensity);
    taken ||= outcome === 'ran' || outcome === 'aborted';
    if (delivery.aborted) break;
  }
  return { taken, added };
}

function react(rule: Receptron, context: Context, intensity: number): Reaction['outcome'] {
  if (!(intensity >= rule.min)) return 'too weak';
  if (intensity > rule.max) return 'too strong';
  if (rule.test && !rule.test(context)) return 'condition failed';
  rule.effect(context);
  return context.delivery?.aborted ? 'aborted' : 'ran';
}

function originOf({ space, world }: Stage, { from, source }: Stimulation): Origin {
  return { from: from ?? space.bodies.of(source)?.middle, name: nameOf(world, source) };
}

export function recordDelivery(
  stage: Stage,
  stimulation: Stimulation,
  cause: Cause,
  blocked: Delivery['blocked'],
  { from, name }: Origin = originOf(stage, stimulation),
): Delivery {
  const { record, space, tick, world } = stage;
  const earlier = record.find(cause.delivery);
  const parent = earlier && earlier.depth < MAX_CAUSE_DEPTH ? earlier : undefined;
  const { stimulus, intensity, source, receiver, via, path, note } = stimulation;
  const to = stimulation.to ?? space.bodies.of(receiver)?.middle;
  const delivery = {
    id: record.nextId(),
    tick,
    parentId: cause.delivery,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    causeHappening: happeningBehind(cause),
    sourceName: name,
    receiverName: nameOf(world, receiver),
    blamed: world.exists(cause.chain.blame) ? nameOf(world, cause.chain.blame) : '',
    stimulus,
    intensity,
    source,
    receiver,
    via,
    from,
    to,
    path,
    note,
    blocked,
    reactions: [],
    happenings: [],
  };
  record.keep(delivery);
  return delivery;
}

/** Describes a runaway chain by following it back until a receiver repeats. One loop always gives the same text. */
export function describeLoop({ record, world }: Stage, cause: Cause): string {
  const receivers: number[] = [];
  let step = record.find(cause.delivery);
  for (; step && !receivers.includes(step.receiver); step = record.find(step.parentId)) receivers.push(step.receiver);
  const names = receivers.slice(step ? receivers.indexOf(step.receiver) : 0).map((each) => nameOf(world, each));
  const forwards = names.toReversed();
  if (!step)
    return forwards.length > 0
      ? `It ran through ${forwards.slice(0, 12).join(' → ')}.`
      : 'It reached too many at once.';
  const first = forwards.indexOf(names.toSorted()[0]);
  const loop = [...forwards.slice(first), ...forwards.slice(0, first + 1)];
  return `The loop is ${loop.length > 13 ? [...loop.slice(0, 12), '...'].join(' → ') : loop.join(' → ')}.`;
}
