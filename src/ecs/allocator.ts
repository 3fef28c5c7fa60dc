import type { Column, Floats, Integers } from './column.ts';
import { MAX_GENERATION, MAX_SLOTS, NOBODY, SLOT_BITS, slotOf, type Entity } from './entity.ts';
import type { Memory } from './memory.ts';

const SLOTS_USED = 0;
const SLOTS_FREE = 1;
const LIVING = 2;
/** No entity has slot 0, so its serial number counts all who were ever born. */
const BORN = 0;

/** Hands out ids. Each entity also gets a serial number, which orders it among the others whatever its slot. */
export class Allocator {
  private readonly counters: Integers;
  private readonly ids: Integers;
  private readonly serials: Floats;
  /** For each free slot, the id that it will be given next. */
  private readonly free: Integers;

  constructor(memory: Memory) {
    this.counters = memory.integers();
    this.ids = memory.integers();
    this.serials = memory.floats();
    this.free = memory.integers();
  }

  /** How many entities there are, types aside. */
  get living(): number {
    return this.counters.get(LIVING);
  }

  /** How many entities there have ever been, types aside. */
  get born(): number {
    return this.serials.get(BORN);
  }

  /** Every slot that has been used is below this. */
  get slots(): number {
    return this.counters.get(SLOTS_USED) + 1;
  }

  create(): Entity {
    const entity =
      this.counters.get(SLOTS_FREE) > 0 ? this.free.get(this.counters.bump(SLOTS_FREE, -1) - 1) : this.newSlot();
    this.ids.set(slotOf(entity), entity);
    const serial = this.born + 1;
    this.serials.set(BORN, serial);
    this.serials.set(slotOf(entity), serial);
    this.counters.bump(LIVING);
    return entity;
  }

  /** Makes the next entity the `serial`th. A save skips those that have been destroyed. */
  skipTo(serial: number): void {
    this.serials.set(BORN, serial - 1);
  }

  isRearranged(changed: ReadonlySet<Column>): boolean {
    return changed.has(this.ids) || changed.has(this.serials);
  }

  createType(): Entity {
    const slot = this.newSlot();
    this.ids.set(slot, -slot);
    return -slot;
  }

  destroy(entity: Entity): void {
    this.ids.set(slotOf(entity), NOBODY);
    this.counters.bump(LIVING, -1);
    // A slot that has used its last generation is retired, so no id ever means a second entity.
    if (entity >> SLOT_BITS < MAX_GENERATION) this.free.set(this.counters.bump(SLOTS_FREE), entity + MAX_SLOTS);
  }

  exists(entity: Entity): boolean {
    return this.holds(slotOf(entity), entity);
  }

  holds(slot: number, entity: Entity): boolean {
    return entity !== NOBODY && this.ids.get(slot) === entity;
  }

  serial(entity: Entity): number {
    return entity === NOBODY ? 0 : this.serials.get(slotOf(entity));
  }

  /** Every entity and type, in slot order. */
  everyone(): Entity[] {
    const found: Entity[] = [];
    for (let slot = 1; slot <= this.counters.get(SLOTS_USED); slot++) {
      if (this.ids.get(slot) !== NOBODY) found.push(this.ids.get(slot));
    }
    return found;
  }

  private newSlot(): number {
    if (this.counters.get(SLOTS_USED) === MAX_SLOTS - 1) throw new Error(`A world holds ${MAX_SLOTS - 1} entities.`);
    return this.counters.bump(SLOTS_USED) + 1;
  }
}
