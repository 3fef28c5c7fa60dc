import type { PerspectiveCamera } from 'three';
import type { Mission } from '../content/level/load-level.ts';
import type { Command } from '../game/core/command.ts';
import type { Timeline } from '../game/time/timeline.ts';
import type { Look } from '../ui/input/controls.ts';

/** All that a tool may read of the running game, and ask of it. */
export interface ToolHost {
  readonly mission: Mission;
  readonly timeline: Timeline;
  readonly camera: PerspectiveCamera;
  /** Where the player looks. */
  readonly look: Look;
  /** Plays one tick. */
  step(): void;
  /** Takes the game, and its picture, to a tick of its history. */
  seek(tick: number): void;
  /** Plays one tick, with these in its command. */
  run(orders: Pick<Command, 'effects' | 'typed'>): void;
  /** While the pointer is free, the mouse and the keys are the page's, and the game does not pause. */
  freePointer(free: boolean): void;
}
