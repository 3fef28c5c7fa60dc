import { Journal, World, type ReadonlyWorld } from '../../ecs/index.ts';
import type { Timeline } from '../../game/time/timeline.ts';

/** A read-only World at any tick of the history. It seeks far faster than a `Simulation`, which must rebuild its bodies. */
export class PastWorld {
  private readonly world: World;
  private readonly journal: Journal;

  constructor(private readonly timeline: Timeline) {
    const { declarations, origin } = timeline.game.level;
    this.world = new World(declarations);
    this.world.restore(origin.root);
    this.journal = new Journal(this.world, origin);
  }

  /** The result is valid until the next call. */
  at(tick: number): ReadonlyWorld {
    this.journal.goTo(this.timeline.momentAt(tick));
    return this.world;
  }
}
