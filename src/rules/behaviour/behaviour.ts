import type { Context } from '../stage.ts';

export type NodeStatus = 'running' | 'done' | 'failed';

/** How far a running node has got. It is kept in the World between ticks. */
export interface NodeProgress {
  /** Ticks since the node began; 0 on its first run. */
  readonly ticks: number;
  /** A number in which the node keeps its own state, such as the index of its current child; 0 at first. */
  step: number;
}

/** What a node receives for one tick: its progress, its context and a way to run its children. */
export interface NodeTick extends NodeProgress {
  readonly context: Context;
  /** Runs the node's child with this index, and keeps its progress while it is running. */
  run(child: number): NodeStatus;
}

/** One compiled node of a behaviour tree, with its subtree. */
export interface Behaviour {
  readonly label: string;
  readonly children: readonly Behaviour[];
  /** The number of nodes in this subtree, including this one. Nodes are numbered depth first. */
  readonly size: number;
  /** Each child's number, relative to this node's. */
  readonly offsets: readonly number[];
  readonly tick: (visit: NodeTick) => NodeStatus;
  /** Set on the root of a stock tree. A save compares checksums to find the trees that a release has edited. */
  readonly stock?: { readonly key: string; readonly checksum: number };
}
