import type { ReadonlyStage } from '../../rules/stage.ts';
import type { Moon } from '../../space/terrain/terrain.ts';

/** A running game as presentation sees it. The compiler rejects any write to its World. */
export interface ReadonlyGame extends ReadonlyStage {
  readonly moon: Moon;
}
