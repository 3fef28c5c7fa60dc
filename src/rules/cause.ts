import { NOBODY, type Entity } from '../ecs/index.ts';
import { WorkMeter } from '../space/work/work-meter.ts';

/** All that follows from one first cause in one tick (S7). */
export interface Chain {
  deliveries: number;
  cut: boolean;
  /** The work that its rules have done between ticks. */
  readonly work: WorkMeter;
  /** It was cut for that work (S8), so its effects do not run and its selectors match nothing. */
  overBudget: boolean;
  /** Its number in the World, once a delayed signal must carry it into a later tick; 0 before. */
  id: number;
  /** Who set it off, or `NOBODY`. */
  readonly blame: Entity;
}

export interface Cause {
  readonly chain: Chain;
  /** The id of the delivery that is being answered, or 0. */
  readonly delivery: number;
  /** The number of the chronicle's entry that led to this, or 0. */
  readonly happening: number;
  /** The last entry that this has led to so far, or 0. */
  noted: number;
}

export function newChain(blame: Entity, id = 0): Chain {
  return { deliveries: 0, cut: false, work: new WorkMeter(), overBudget: false, id, blame };
}

export function firstCause(blame = NOBODY, delivery = 0, happening = 0): Cause {
  return { chain: newChain(blame), delivery, happening, noted: 0 };
}

/** The chronicle's entry behind whatever follows from a cause. */
export function happeningBehind({ happening, noted }: Cause): number {
  return noted || happening;
}
