import type { Allocator } from './allocator.ts';
import type { ChangeLog } from './change-log.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import { lengthened } from './table.ts';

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
    const changed = this.log.since(this.cursor);
    this.cursor = this.log.end;
    const { slots } = this.entities;
    if (this.members.length < slots) this.members = lengthened(this.members, 2 * slots);
    this.sorted = changed ? this.amended(changed) : this.afresh();
  }

  private afresh(): Entity[] {
    const { entities, members } = this;
    const { slots } = entities;
    const found: Entity[] = [];
    members.fill(NOBODY);
    for (let slot = 1; slot < slots; slot++) {
      const entity = entities.at(slot);
      if (entity !== NOBODY && !isType(entity) && this.test(entity)) found.push((members[slot] = entity));
    }
    return this.byAge(found);
  }

  private amended(changed: readonly Entity[]): readonly Entity[] {
    const { entities, members } = this;
    const joined: Entity[] = [];
    let hasLost = false;
    for (const entity of changed) {
      const belongs = entities.exists(entity) && this.test(entity);
      if (belongs === (members[slotOf(entity)] === entity)) continue;
      // One who joins may take the slot of one who has gone.
      hasLost ||= members[slotOf(entity)] !== NOBODY;
      members[slotOf(entity)] = belongs ? entity : NOBODY;
      if (belongs) joined.push(entity);
    }
    const kept = hasLost ? this.sorted.filter((entity) => members[slotOf(entity)] === entity) : this.sorted;
    return joined.length > 0 ? this.byAge(kept.concat(joined)) : kept;
  }

  /** They mostly come in order, or in its reverse, from slots that were freed in order. */
  private byAge(members: Entity[]): Entity[] {
    const { entities } = this;
    let rises = 0;
    let last = Infinity;
    for (const member of members) {
      const serial = entities.serial(member);
      if (serial > last) rises++;
      last = serial;
    }
    if (rises === members.length - 1) return members;
    return rises === 0 ? members.toReversed() : members.toSorted((a, b) => entities.serial(a) - entities.serial(b));
  }
}
