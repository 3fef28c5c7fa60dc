import { surveyAhead } from '../../game/ai/surveying.ts';
import type { Simulation } from '../../game/simulation.ts';
import { toTicks } from '../../space/math/time.ts';

/** A tile holds only while the props in it stay put, and they settle as a level starts. */
const SETTLED = toTicks(1);
const MILLISECONDS_A_FRAME = 1.5;

/** Spends a little of each early frame on the floors, so that no guard's first long walk holds a frame up. */
export class NavPrewarmer {
  private readonly steps: Generator<void, void>;

  constructor(private readonly game: Simulation) {
    this.steps = surveyAhead(game);
  }

  work(): void {
    if (this.game.tick < SETTLED) return;
    const until = performance.now() + MILLISECONDS_A_FRAME;
    while (!this.steps.next().done && performance.now() < until);
  }
}
