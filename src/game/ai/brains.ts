import { Brain, think } from '../../rules/behaviour/think.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { Intent } from '../core/character.ts';
import { renewEffort } from './planning.ts';

export function runBrains(stage: Stage): void {
  const { world } = stage;
  renewEffort(stage);
  for (const thinker of world.all(Brain)) {
    // He stands still unless an action says otherwise.
    if (world.has(thinker, Intent)) {
      world.set(thinker, Intent.x, 0);
      world.set(thinker, Intent.z, 0);
    }
    if (mayUpdate(stage, thinker)) think(stage, thinker);
  }
}
