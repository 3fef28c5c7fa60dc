import type { Allocator } from './allocator.ts';
import type { ChangeLog } from './change-log.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';

/** The entities that pass a test, oldest first. The test may depend only on what `World.reshaped` reports. */
export class Query {
  private cursor = -1;
  /** For each slot, the member that has it. */
  private members = new Int32Array(0);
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
    const { entities } = this;
    const changed = this.log.since(this.cursor);
    this.cursor = this.log.end;
    if (changed === undefined || this.members.length < entities.slots) {
      const members = new Int32Array(2 * entities.slots);
      if (changed === undefined) this.sorted = [];
      else members.set(this.members);
      this.members = members;
    }
    const { members } = this;
    const joined: Entity[] = [];
    let hasLost = false;
    for (const entity of changed ?? entities.everyone()) {
      const belongs = !isType(entity) && entities.exists(entity) && this.test(entity);
      if (belongs === (members[slotOf(entity)] === entity)) continue;
      // One who joins may take the slot of one who has gone.
      hasLost ||= members[slotOf(entity)] !== NOBODY;
      members[slotOf(entity)] = belongs ? entity : NOBODY;
      if (belongs) joined.push(entity);
    }
    const kept = hasLost ? this.sorted.filter((entity) => members[slotOf(entity)] === entity) : this.sorted;
    this.sorted = joined.length > 0 ? this.byAge(kept.concat(joined)) : kept;
  }

  /** They mostly come in order, or in its reverse, from slots that were freed in order. */
  private byAge(members: Entity[]): Entity[] {
    const { entities } = this;
    let rises = 0;
    for (let index = 1; index < members.length; index++)
      rises += Number(entities.serial(members[index - 1]) < entities.serial(members[index]));
    if (rises === members.length - 1) return members;
    return rises === 0 ? members.toReversed() : members.toSorted((a, b) => entities.serial(a) - entities.serial(b));
  }
}
