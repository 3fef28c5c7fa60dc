import { isType, type Entity, type Property, type ReadonlyWorld } from '../../ecs/index.ts';
import type { Box } from '../math/box.ts';
import { Position } from '../placement.ts';
import type { WorkMeter } from '../work/work-meter.ts';
import { computeBody, type Body, type ModelHulls } from './body.ts';
import type { GridEntry } from './grid-cell.ts';
import { Grid, type ReadonlyGrid } from './grid.ts';

/** One entity's body before and after a series of changes. It is `undefined` where the entity had no position. */
export interface BodyChange {
  readonly before: Body | undefined;
  readonly after: Body | undefined;
}

/** A grid of the bodies whose entities have one property. */
interface Index {
  readonly property: Property;
  readonly grid: Grid<Body>;
}

/** The cached state of an entity that has a position, or had one at the last `settle`. */
interface Tracked {
  readonly entity: Entity;
  body: Body | undefined;
  settled: Body | undefined;
  isSettled: boolean;
  /** The entity's entry in each index that contains it. */
  readonly entries: (GridEntry<Body> | undefined)[];
}

/**
 * The broad phase: a spatial index of every entity with a position. It follows the World's change logs, also across a
 * restore.
 */
export class Bodies {
  private readonly tracked = new Map<Entity, Tracked>();
  private readonly indexes: Index[];
  private unsettled: Tracked[] = [];
  private structuralCursor = -1;
  private valueCursor = -1;

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly meter: WorkMeter,
    private readonly modelHullsOf: ModelHulls,
  ) {
    this.indexes = [{ property: Position, grid: new Grid(meter) }];
  }

  of(entity: Entity): Body | undefined {
    this.catchUp();
    return this.tracked.get(entity)?.body;
  }

  /** The grid of all bodies. Its results come oldest first, and it is valid until the World next changes. */
  get all(): ReadonlyGrid<Body> {
    this.catchUp();
    return this.indexes[0].grid;
  }

  /** The grid of the bodies that have a property. For a rare property, this is much faster than filtering `all`. */
  having(property: Property): ReadonlyGrid<Body> {
    this.catchUp();
    for (const index of this.indexes) if (index.property === property) return index.grid;
    const grid = new Grid<Body>(this.meter);
    this.indexes.push({ property, grid });
    for (const each of this.tracked.values()) this.updateIndexes(each, true);
    return grid;
  }

  /** The bodies whose bounds intersect the box, oldest first. */
  within(box: Box): Body[] {
    return this.all.within(box);
  }

  /**
   * Returns the changes since the last call. Call it at the end of a tick, so that no pending change is lost in a
   * snapshot.
   */
  settle(): BodyChange[] {
    this.catchUp();
    const shifts: BodyChange[] = [];
    for (const each of this.unsettled) {
      shifts.push({ before: each.settled, after: each.body });
      each.settled = each.body;
      each.isSettled = true;
      if (!each.body) this.tracked.delete(each.entity);
    }
    this.unsettled = [];
    return shifts;
  }

  /** Rebuilds the index from the World, and discards the pending changes. */
  reset(): void {
    this.structuralCursor = this.valueCursor = -1;
    this.settle();
  }

  private catchUp(): void {
    const { structuralChanges, valueChanges } = this.world;
    if (this.structuralCursor !== structuralChanges.end || this.valueCursor !== valueChanges.end) this.readLogs();
  }

  private readLogs(): void {
    const { structuralChanges, valueChanges, entities } = this.world;
    const changed = structuralChanges.since(this.structuralCursor);
    const moved = valueChanges.since(this.valueCursor);
    this.structuralCursor = structuralChanges.end;
    this.valueCursor = valueChanges.end;
    if (!changed || !moved) {
      for (const entity of new Set([...this.tracked.keys(), ...entities.allIds()])) this.update(entity, true);
      return;
    }
    for (const entity of changed.length > 1 ? new Set(changed) : changed) this.update(entity, true);
    for (const entity of moved) this.update(entity, false);
  }

  /** @param isStructural Whether the entity may have gained or lost a property. */
  private update(entity: Entity, isStructural: boolean): void {
    let known = this.tracked.get(entity);
    const isPlaced = !isType(entity) && this.world.has(entity, Position);
    if (!known && !isPlaced) return;
    if (!known)
      this.tracked.set(entity, (known = { entity, body: undefined, settled: undefined, isSettled: true, entries: [] }));
    if (known.isSettled) this.unsettled.push(known);
    known.isSettled = false;
    known.body = isPlaced ? computeBody(this.world, entity, this.modelHullsOf, known.body) : undefined;
    this.updateIndexes(known, isStructural);
  }

  private updateIndexes({ entity, body, entries }: Tracked, isStructural: boolean): void {
    for (let slot = 0; slot < this.indexes.length; slot++) {
      const { property, grid } = this.indexes[slot];
      const entry = entries[slot];
      const belongs = body !== undefined && (isStructural ? this.world.has(entity, property) : entry !== undefined);
      if (belongs && entry?.rank === body.serial) {
        // A change of properties also counts in the grid's version.
        if (entry.item !== body || isStructural) grid.replace(entry, body, body.bounds);
        continue;
      }
      if (entry) grid.remove(entry);
      entries[slot] = belongs ? grid.insert(body, body.bounds, body.serial) : undefined;
    }
  }
}
