import type { PerspectiveCamera } from 'three';
import type { Mission } from '../content/level/load-level.ts';
import type { Command } from '../game/core/command.ts';
import type { Timeline } from '../game/time/timeline.ts';
import type { LookAngles } from '../ui/input/player-input.ts';

/** The services of the running game that the app provides to the overlay and the debugger. */
export interface ToolHost {
  readonly mission: Mission;
  readonly timeline: Timeline;
  readonly camera: PerspectiveCamera;
  /** The player's look angles. */
  readonly look: LookAngles;
  /** Plays one tick. */
  step(): void;
  /** Moves the game and its view to a tick of the history. */
  seek(tick: number): void;
  /** Plays one tick, with these effects or named commands in its `Command`. */
  run(orders: Pick<Command, 'effects' | 'typed'>): void;
  /**
   * Releases or regains pointer lock. While it is released, the page gets the mouse and keys, and the game does not
   * pause.
   */
  freePointer(free: boolean): void;
}
