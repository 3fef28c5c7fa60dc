import { HasMeta } from './core.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import type { Links } from './links.ts';
import { CUT, PRESENT } from './marks.ts';
import type { Store } from './store.ts';

/** The look-up order and inherited values that all entities with the same type and metaproperties share. */
export class Lineage {
  /** For each slot, whether its type is in the order. */
  private readonly members: Uint8Array;
  private readonly values: (Float64Array | null | undefined)[] = [];

  /** @param order The look-up order, without the entity itself. */
  constructor(readonly order: readonly Entity[]) {
    this.members = new Uint8Array(order.reduce((last, type) => Math.max(last, slotOf(type)), 0) + 1);
    for (const type of order) this.members[slotOf(type)] = 1;
  }

  includes(type: Entity): boolean {
    return isType(type) && -type < this.members.length && this.members[-type] === 1;
  }

  /** The inherited value of each field, or `null` if no ancestor supplies the property. */
  valuesOf(store: Store): Float64Array | null {
    const known = this.values[store.ordinal];
    return known === undefined ? (this.values[store.ordinal] = this.resolve(store)) : known;
  }

  private resolve(store: Store): Float64Array | null {
    const values = store.defaults.slice();
    let found = 0;
    for (const holder of this.order) {
      const row = store.rowOf(holder);
      const marks = store.marksAt(row);
      store.values.columns.forEach((column, index) => {
        if (marks & ~found & (1 << index)) values[index] = column[row];
      });
      found |= marks;
      if (marks & CUT) break;
    }
    return found & PRESENT ? values : null;
  }
}

/** Derives look-up orders from `IsA` and `HasMeta` links, and caches them on the type. */
export class Inheritance {
  private bySlot: (Lineage | undefined)[] = [];
  private readonly byType = new Map<Entity, Map<string, Lineage>>();

  constructor(
    private readonly parents: Links,
    private readonly metas: Links,
  ) {}

  of(entity: Entity): Lineage {
    const slot = slotOf(entity);
    const known = this.bySlot[slot];
    if (known) return known;
    while (this.bySlot.length < slot) this.bySlot.push(undefined);
    return (this.bySlot[slot] = this.shared(entity));
  }

  /** Whether `ancestor` is `type` or is reached from it by `IsA` links alone. */
  descends(type: Entity, ancestor: Entity): boolean {
    let step = type;
    while (step !== NOBODY && step !== ancestor) step = this.parents.target(step);
    return step !== NOBODY;
  }

  /** Drops one entity's cached lineage. For a type, call `forgetAll`, because others inherit from it. */
  forget(entity: Entity): void {
    if (slotOf(entity) < this.bySlot.length) this.bySlot[slotOf(entity)] = undefined;
  }

  /** Drops every entity's cached lineage, but keeps the shared lineages themselves. */
  forgetEntities(): void {
    this.bySlot = [];
  }

  forgetAll(): void {
    this.forgetEntities();
    this.byType.clear();
  }

  private shared(entity: Entity): Lineage {
    const { metas } = this;
    const type = this.parents.target(entity);
    const variants = this.byType.get(type) ?? new Map<string, Lineage>();
    const key = metas
      .from(entity)
      .map((link) => `${metas.destination(link)}${metas.get(link, HasMeta.shed) ? '!' : ''}`)
      .join();
    const lineage = variants.get(key) ?? new Lineage(this.ancestors(entity));
    this.byType.set(type, variants.set(key, lineage));
    return lineage;
  }

  /**
   * Computes the look-up order. A repeated type keeps its last place (rule O2 in docs/modding/objects.md), so the order
   * is built in reverse, where a `Set` keeps the first.
   */
  private ancestors(entity: Entity): Entity[] {
    const { metas } = this;
    const reversed = new Set<Entity>();
    const visited = new Set<string>();
    const visit = (holder: Entity, removedAbove: readonly Entity[]): void => {
      const key = `${holder} ${removedAbove.join()}`;
      if (holder === NOBODY || visited.has(key)) return;
      visited.add(key);
      const links = metas.from(holder);
      const shedAfter = (index: number): Entity[] => {
        const sheds = links.slice(index + 1).filter((link) => metas.get(link, HasMeta.shed));
        return [...new Set([...removedAbove, ...sheds.map((link) => metas.destination(link))])];
      };
      visit(this.parents.target(holder), shedAfter(-1));
      links.forEach((link, index) => {
        if (metas.get(link, HasMeta.shed)) return;
        const meta = metas.destination(link);
        const shed = shedAfter(index);
        if (!shed.some((removed) => this.descends(meta, removed))) visit(meta, shed);
      });
      if (holder !== entity) reversed.add(holder);
    };
    visit(entity, []);
    return [...reversed].toReversed();
  }
}
