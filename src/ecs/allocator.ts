import { MAX_GENERATION, MAX_SLOTS, NOBODY, SLOT_BITS, slotOf, type Entity } from './entity.ts';
import type { Memory } from './memory.ts';
import type { Records, Table, Values } from './table.ts';

const enum Cell {
  Id,
  /** For a free slot, the id to hand out after this slot's own. The free slots form a linked list. */
  NextFreeId,
}

const enum Counter {
  SlotsUsed,
  Living,
  /** The head of the free list: the next id of the slot that was freed last. */
  NextId,
}

/** No entity has slot 0, so that row of the serial numbers counts all entities ever created. */
const CREATED_ROW = 0;

/** Allocates generational entity ids. Each entity also gets a serial number, which gives its age whatever its slot. */
export class Allocator {
  private readonly counters: Records;
  private readonly ids: Records;
  private readonly serials: Values;

  constructor(memory: Memory) {
    this.counters = memory.records(3);
    this.ids = memory.records(2);
    this.serials = memory.values(1);
  }

  /** The number of live entities, not counting types. */
  get liveCount(): number {
    return this.counters.cells[Counter.Living];
  }

  /** The number of entities ever created, not counting types. */
  get createdCount(): number {
    return this.serials.columns[0][CREATED_ROW];
  }

  /** Every slot that has been used is below this. */
  get slots(): number {
    return this.counters.cells[Counter.SlotsUsed] + 1;
  }

  create(): Entity {
    const counters = this.counters.open(0);
    const entity = counters[Counter.NextId] || this.newSlot();
    const slot = slotOf(entity);
    const ids = this.ids.open(slot);
    counters[Counter.NextId] = ids[2 * slot + Cell.NextFreeId];
    counters[Counter.Living]++;
    ids[2 * slot + Cell.Id] = entity;
    this.serials.touch(CREATED_ROW);
    this.serials.touch(slot);
    const serials = this.serials.columns[0];
    serials[slot] = ++serials[CREATED_ROW];
    return entity;
  }

  createType(): Entity {
    const slot = this.newSlot();
    return (this.ids.open(slot)[2 * slot + Cell.Id] = -slot);
  }

  /** Sets the serial number of the next entity. Loading a save skips the numbers of destroyed entities. */
  skipTo(serial: number): void {
    this.serials.touch(CREATED_ROW);
    this.serials.columns[0][CREATED_ROW] = serial - 1;
  }

  destroy(entity: Entity): void {
    const slot = slotOf(entity);
    const counters = this.counters.open(0);
    const ids = this.ids.open(slot);
    ids[2 * slot + Cell.Id] = NOBODY;
    counters[Counter.Living]--;
    // A slot that has used its last generation is retired, so no id ever means a second entity.
    if (entity >> SLOT_BITS === MAX_GENERATION) return;
    ids[2 * slot + Cell.NextFreeId] = counters[Counter.NextId];
    counters[Counter.NextId] = entity + MAX_SLOTS;
  }

  /** The entity or type that has the slot, or `NOBODY`. */
  at(slot: number): Entity {
    return slot < this.ids.rows ? this.ids.cells[2 * slot + Cell.Id] : NOBODY;
  }

  exists(entity: Entity): boolean {
    return entity !== NOBODY && this.at(slotOf(entity)) === entity;
  }

  /** The entity's place in the order of creation, from 1. A type has 0. */
  serial(entity: Entity): number {
    const slot = slotOf(entity);
    return entity > 0 && slot < this.serials.rows ? this.serials.columns[0][slot] : 0;
  }

  /** Every entity and type, in slot order. */
  allIds(): Entity[] {
    const found: Entity[] = [];
    for (let slot = 1; slot < this.slots; slot++) if (this.at(slot) !== NOBODY) found.push(this.at(slot));
    return found;
  }

  /** Whether the replaced tables include the allocator's, so that entities may have been created or destroyed. */
  usesAnyOf(replaced: ReadonlySet<Table>): boolean {
    return replaced.has(this.ids) || replaced.has(this.serials);
  }

  private newSlot(): number {
    if (this.slots === MAX_SLOTS) throw new Error(`A world holds ${MAX_SLOTS - 1} entities.`);
    return ++this.counters.open(0)[Counter.SlotsUsed];
  }
}
