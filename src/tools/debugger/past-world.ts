import { Journal, World } from '../../ecs/index.ts';
import type { Timeline } from '../../game/time/timeline.ts';

/** A world to read the history in. It moves far faster than a `Simulation`, which must measure its bodies anew. */
export class PastWorld {
  private readonly world: World;
  private readonly journal: Journal;

  constructor(private readonly timeline: Timeline) {
    const { declarations, origin } = timeline.game.level;
    this.world = new World(declarations);
    this.world.restore(origin.root);
    this.journal = new Journal(this.world, origin);
  }

  /** It is good until the next call. */
  at(tick: number): World {
    this.journal.goTo(this.timeline.momentAt(tick));
    return this.world;
  }
}
