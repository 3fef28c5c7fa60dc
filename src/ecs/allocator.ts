import { MAX_GENERATION, MAX_SLOTS, NOBODY, SLOT_BITS, slotOf, type Entity } from './entity.ts';
import type { Memory } from './memory.ts';
import type { Records, Table, Values } from './table.ts';

const enum Cell {
  Id,
  /** While the slot is free, the id to give out after its own. */
  Then,
}

const enum Counter {
  SlotsUsed,
  Living,
  /** The next id of the slot that was freed last. */
  NextId,
}

/** No entity has slot 0, so its serial number counts all who were ever born. */
const BORN = 0;

/** Hands out ids. Each entity also gets a serial number, which orders it among the others whatever its slot. */
export class Allocator {
  private readonly counters: Records;
  private readonly ids: Records;
  private readonly serials: Values;

  constructor(memory: Memory) {
    this.counters = memory.records(3);
    this.ids = memory.records(2);
    this.serials = memory.values(1);
  }

  /** How many entities there are, types aside. */
  get living(): number {
    return this.counters.cells[Counter.Living];
  }

  /** How many entities there have ever been, types aside. */
  get born(): number {
    return this.serials.columns[0][BORN];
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
    counters[Counter.NextId] = ids[2 * slot + Cell.Then];
    counters[Counter.Living]++;
    ids[2 * slot + Cell.Id] = entity;
    this.serials.touch(BORN);
    this.serials.touch(slot);
    const serials = this.serials.columns[0];
    serials[slot] = ++serials[BORN];
    return entity;
  }

  createType(): Entity {
    const slot = this.newSlot();
    return (this.ids.open(slot)[2 * slot + Cell.Id] = -slot);
  }

  /** Makes the next entity the `serial`th. A save skips those that have been destroyed. */
  skipTo(serial: number): void {
    this.serials.touch(BORN);
    this.serials.columns[0][BORN] = serial - 1;
  }

  destroy(entity: Entity): void {
    const slot = slotOf(entity);
    const counters = this.counters.open(0);
    const ids = this.ids.open(slot);
    ids[2 * slot + Cell.Id] = NOBODY;
    counters[Counter.Living]--;
    // A slot that has used its last generation is retired, so no id ever means a second entity.
    if (entity >> SLOT_BITS === MAX_GENERATION) return;
    ids[2 * slot + Cell.Then] = counters[Counter.NextId];
    counters[Counter.NextId] = entity + MAX_SLOTS;
  }

  /** The entity or type that has the slot, or `NOBODY`. */
  at(slot: number): Entity {
    return slot < this.ids.rows ? this.ids.cells[2 * slot + Cell.Id] : NOBODY;
  }

  exists(entity: Entity): boolean {
    return entity !== NOBODY && this.at(slotOf(entity)) === entity;
  }

  /** 0 for a type. */
  serial(entity: Entity): number {
    const slot = slotOf(entity);
    return entity > 0 && slot < this.serials.rows ? this.serials.columns[0][slot] : 0;
  }

  /** Every entity and type, in slot order. */
  everyone(): Entity[] {
    const found: Entity[] = [];
    for (let slot = 1; slot < this.slots; slot++) if (this.at(slot) !== NOBODY) found.push(this.at(slot));
    return found;
  }

  /** Whether entities may have come or gone, when these tables have been replaced. */
  isAmong(replaced: ReadonlySet<Table>): boolean {
    return replaced.has(this.ids) || replaced.has(this.serials);
  }

  private newSlot(): number {
    if (this.slots === MAX_SLOTS) throw new Error(`A world holds ${MAX_SLOTS - 1} entities.`);
    return ++this.counters.open(0)[Counter.SlotsUsed];
  }
}
