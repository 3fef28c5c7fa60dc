import type { Allocator } from './allocator.ts';
import type { ChangeLog } from './change-log.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import { growWords } from './table.ts';

/**
 * A cached list of the entities that pass a test, oldest first. The test may depend only on what
 * `World.structuralChanges` logs, and so never on a field's value.
 */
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
    if (this.cursor !== this.log.end) this.update();
    return this.sorted;
  }

  private update(): void {
    const changed = this.log.since(this.cursor);
    this.cursor = this.log.end;
    const { slots } = this.entities;
    if (this.members.length < slots) this.members = growWords(this.members, 2 * slots);
    this.sorted = changed ? this.applyChanges(changed) : this.rebuild();
  }

  private rebuild(): Entity[] {
    const { entities, members } = this;
    const { slots } = entities;
    const found: Entity[] = [];
    members.fill(NOBODY);
    for (let slot = 1; slot < slots; slot++) {
      const entity = entities.at(slot);
      if (entity !== NOBODY && !isType(entity) && this.test(entity)) found.push((members[slot] = entity));
    }
    return this.sortByAge(found);
  }

  private applyChanges(changed: readonly Entity[]): readonly Entity[] {
    const { entities, members } = this;
    const joined: Entity[] = [];
    let hasLost = false;
    for (const entity of changed) {
      const belongs = entities.exists(entity) && this.test(entity);
      if (belongs === (members[slotOf(entity)] === entity)) continue;
      // A new member may have taken the slot of a destroyed one.
      hasLost ||= members[slotOf(entity)] !== NOBODY;
      members[slotOf(entity)] = belongs ? entity : NOBODY;
      if (belongs) joined.push(entity);
    }
    const kept = hasLost ? this.sorted.filter((entity) => members[slotOf(entity)] === entity) : this.sorted;
    return joined.length > 0 ? this.sortByAge(kept.concat(joined)) : kept;
  }

  /** Sorts by serial number. The input is usually sorted or reversed already, so those cases skip the sort. */
  private sortByAge(members: Entity[]): Entity[] {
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
