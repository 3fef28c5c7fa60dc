import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { Suspended } from '../../rules/events/suspended.ts';

/** Follows conversations from line to line. They are the only suspended effects that count steps. */
export class Lines {
  private steps = new Map<Entity, number>();

  constructor(private readonly world: ReadonlyWorld) {
    this.begun();
  }

  /** The tick at which each line ends that has begun since the last call. */
  begun(): number[] {
    const { world, steps: before } = this;
    this.steps = new Map(world.all(Suspended).map((talk) => [talk, world.get(talk, Suspended.step)]));
    return [...this.steps]
      .filter(([talk, step]) => step > (before.get(talk) ?? 0))
      .map(([talk]) => world.get(talk, Suspended.due));
  }
}
