import type { Entity, World } from '../ecs/index.ts';
import type { TickRecord } from '../rules/record.ts';
import type { Rulebook } from '../rules/rulebook.ts';
import type { Space } from '../space/space.ts';
import type { Moon } from '../space/terrain.ts';

/** What presentation reads of a running game. It must never write to any of it. */
export interface Observed {
  readonly world: World;
  readonly space: Space;
  readonly record: TickRecord;
  readonly book: Rulebook;
  readonly moon: Moon;
  /** How many ticks have been played. */
  readonly tick: number;
  /** `NOBODY` in a level with no player. */
  readonly player: Entity;
}
