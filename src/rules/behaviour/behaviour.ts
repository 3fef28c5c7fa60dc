import type { Context } from '../stage.ts';

export type Status = 'running' | 'done' | 'failed';

/** How far a running node has got. It is kept in the World between ticks. */
export interface Progress {
  /** Ticks since it began; 0 on its first run. */
  readonly ticks: number;
  /** The node's own note of where it is; 0 at first. */
  step: number;
}

export interface Thought {
  readonly context: Context;
  /** Runs the node with this number in the tree, and keeps its progress while it is running. */
  run(node: Behaviour, number: number): Status;
}

export interface Behaviour {
  readonly label: string;
  readonly children: readonly Behaviour[];
  /** How many nodes it has, with itself. Nodes are numbered depth first. */
  readonly size: number;
  tick(thought: Thought, number: number, progress: Progress): Status;
}
