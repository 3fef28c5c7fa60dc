import type { Context } from '../stage.ts';

export type Status = 'running' | 'done' | 'failed';

/** How far a running node has got. It is kept in the World between ticks. */
export interface Progress {
  /** Ticks since it began; 0 on its first run. */
  readonly ticks: number;
  /** The node's own note of where it is; 0 at first. */
  step: number;
}

/** One tick of one node. */
export interface Visit extends Progress {
  readonly context: Context;
  /** Runs the node's child with this index, and keeps its progress while it is running. */
  run(child: number): Status;
}

export interface Behaviour {
  readonly label: string;
  readonly children: readonly Behaviour[];
  /** How many nodes it has, with itself. Nodes are numbered depth first. */
  readonly size: number;
  /** How far each child's number is past its own. */
  readonly offsets: readonly number[];
  readonly tick: (visit: Visit) => Status;
  /** Set on the root of a stock tree. A save compares checksums to find the trees that a release has edited. */
  readonly stock?: { readonly key: string; readonly checksum: number };
}
