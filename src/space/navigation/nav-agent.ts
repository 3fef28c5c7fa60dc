import type { Property } from '../../ecs/index.ts';
import type { WalkerSize } from '../collision/character-controller.ts';
import type { Box } from '../math/box.ts';
import type { BodyTest } from '../space.ts';

/** The dimensions that shape a navigation mesh. Agents that agree in these share one. */
export interface NavSize extends WalkerSize {
  /** The deepest drop that the agent takes, in metres. */
  readonly drop: number;
}

/** A box in which walking costs more. */
export interface CostArea {
  readonly bounds: Box;
  /** What one metre counts for, while the feet are in the box. It is above 1, and `Infinity` blocks the box. */
  readonly cost: number;
}

/** The size and the rules of the walker for whom a path is found. */
export interface NavAgent extends NavSize {
  /** Tests which solid bodies the agent must go round or over. */
  readonly stops: BodyTest;
  /** If given, only bodies with one of these properties are tested, and all others stop the agent. Share the array. */
  readonly passable?: readonly Property[];
  readonly areas?: readonly CostArea[];
}
