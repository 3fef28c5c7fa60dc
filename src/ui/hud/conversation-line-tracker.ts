import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { Suspended } from '../../rules/events/suspended.ts';

/**
 * Detects the start of each line of a conversation. Conversations are the only `Suspended` effects that count steps.
 */
export class ConversationLineTracker {
  private steps = new Map<Entity, number>();

  constructor(private readonly world: ReadonlyWorld) {
    this.pollNewLines();
  }

  /** Returns the end tick of each line that has started since the last call. */
  pollNewLines(): number[] {
    const { world, steps: before } = this;
    this.steps = new Map(
      world.all(Suspended).map((conversation) => [conversation, world.get(conversation, Suspended.step)]),
    );
    return [...this.steps]
      .filter(([conversation, step]) => step > (before.get(conversation) ?? 0))
      .map(([conversation]) => world.get(conversation, Suspended.due));
  }
}
