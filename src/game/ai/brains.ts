import { Brain, runBehaviourTree } from '../../rules/behaviour/run-behaviour.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { Intent } from '../core/character.ts';
import { resetSearchBudget } from './planning.ts';

export function runBrains(stage: Stage): void {
  const { world } = stage;
  resetSearchBudget(stage);
  for (const agent of world.all(Brain)) {
    // The walker stands still unless an action sets its intent in this tick.
    if (world.has(agent, Intent)) {
      world.set(agent, Intent.x, 0);
      world.set(agent, Intent.z, 0);
    }
    if (mayUpdate(stage, agent)) runBehaviourTree(stage, agent);
  }
}
