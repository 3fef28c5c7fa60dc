import type { Stage } from '../../rules/stage.ts';
import type { RigidBodies } from '../../space/physics/rigid-bodies.ts';
import type { Command } from './command.ts';
import type { Level } from './level.ts';

/** A running game, as its systems see it. */
export interface Game extends Stage {
  readonly level: Level;
  readonly rigidBodies: RigidBodies;
  /** Drains the queue of deliveries now, without waiting for the current system to end. */
  deliverAll(): void;
}

export type System = (game: Game, command: Command) => void;
