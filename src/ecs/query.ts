import type { Allocator } from './allocator.ts';
import type { ChangeLog } from './change-log.ts';
import { isType, type Entity } from './entity.ts';

/** The entities that pass a test, oldest first. The test may depend only on what `World.reshaped` reports. */
export class Query {
  private cursor = -1;
  private readonly members = new Set<Entity>();
  private sorted: readonly Entity[] = [];

  constructor(
    private readonly entities: Allocator,
    private readonly log: ChangeLog,
    private readonly test: (entity: Entity) => boolean,
  ) {}

  /** The list is never changed in place, so it is safe to change the world while going through it. */
  get result(): readonly Entity[] {
    if (this.cursor !== this.log.end) this.catchUp();
    return this.sorted;
  }

  private catchUp(): void {
    const changed = this.log.since(this.cursor);
    this.cursor = this.log.end;
    let stale = changed === undefined;
    if (stale) this.members.clear();
    for (const entity of changed ?? this.entities.everyone()) {
      const belongs = !isType(entity) && this.entities.exists(entity) && this.test(entity);
      if (belongs === this.members.has(entity)) continue;
      stale = true;
      if (belongs) this.members.add(entity);
      else this.members.delete(entity);
    }
    if (stale) this.sorted = [...this.members].toSorted((a, b) => this.entities.serial(a) - this.entities.serial(b));
  }
}
