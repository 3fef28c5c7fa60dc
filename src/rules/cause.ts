import { NOBODY, type Entity } from '../ecs/index.ts';
import { WorkMeter } from '../space/work/work-meter.ts';

/** The state shared by everything that follows from one first cause in one tick (S7). */
export interface Chain {
  deliveries: number;
  cut: boolean;
  /** The work that its rules have done. */
  readonly work: WorkMeter;
  /**
   * The chain was cut for exceeding the work budget (S8), so its effects do not run and its selectors match nothing.
   */
  overBudget: boolean;
  /** The chain's number in the World. It is 0 until a delayed signal has to carry the chain into a later tick. */
  id: number;
  /** The instigator, or `NOBODY`. */
  readonly blame: Entity;
}

/** Why something is happening: its chain, and the delivery and chronicle entry that led to it. */
export interface Cause {
  readonly chain: Chain;
  /** The id of the delivery that is being handled, or 0. */
  readonly delivery: number;
  /** The number of the chronicle's entry that led to this, or 0. */
  readonly happening: number;
  /** The number of the latest chronicle entry that this cause has produced, or 0. */
  lastHappening: number;
}

export function newChain(blame: Entity, id = 0): Chain {
  return { deliveries: 0, cut: false, work: new WorkMeter(), overBudget: false, id, blame };
}

/** Starts a new chain of causes. `blame` is its instigator. */
export function firstCause(blame = NOBODY, delivery = 0, happening = 0): Cause {
  return { chain: newChain(blame), delivery, happening, lastHappening: 0 };
}

/** The chronicle entry to cite as the cause of whatever follows from this cause. */
export function happeningBehind({ happening, lastHappening }: Cause): number {
  return lastHappening || happening;
}
