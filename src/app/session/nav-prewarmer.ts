import { prewarmNavTiles } from '../../game/ai/nav-prewarm.ts';
import type { Simulation } from '../../game/simulation.ts';
import { toTicks } from '../../space/math/time.ts';

/** Ticks to wait. A cached tile is valid only while the props in it stay put, and props settle as a level starts. */
const SETTLING_TICKS = toTicks(1);
const BUDGET_MS = 1.5;

/** Builds navigation tiles a little at a time in early frames, so that a guard's first long path causes no hitch. */
export class NavPrewarmer {
  private readonly steps: Generator<void, void>;

  constructor(private readonly game: Simulation) {
    this.steps = prewarmNavTiles(game);
  }

  update(): void {
    if (this.game.tick < SETTLING_TICKS) return;
    const until = performance.now() + BUDGET_MS;
    while (!this.steps.next().done && performance.now() < until);
  }
}
