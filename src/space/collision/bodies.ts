import { isType, type Entity, type Property, type ReadonlyWorld } from '../../ecs/index.ts';
import type { Box } from '../math/box.ts';
import { Position } from '../placement.ts';
import type { WorkMeter } from '../work/work-meter.ts';
import { measureBody, type Body } from './body.ts';
import type { Filed } from './cell.ts';
import { Grid, type Finder } from './grid.ts';

/** One entity's body before and after a run of changes; none where it had no place. */
export interface Shift {
  readonly before: Body | undefined;
  readonly after: Body | undefined;
}

/** The bodies of all that have one property. */
interface Index {
  readonly property: Property;
  readonly grid: Grid<Body>;
}

/** What is known of one entity that has a place, or had one when all was last settled. */
interface Tracked {
  readonly entity: Entity;
  body: Body | undefined;
  settled: Body | undefined;
  isSettled: boolean;
  /** Its place in each index that it is in. */
  readonly entries: (Filed<Body> | undefined)[];
}

/** An index of every placed entity. It follows the World by itself, also across a restore. */
export class Bodies {
  private readonly tracked = new Map<Entity, Tracked>();
  private readonly indexes: Index[];
  private unsettled: Tracked[] = [];
  private reshapedCursor = -1;
  private rewrittenCursor = -1;

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly meter: WorkMeter,
  ) {
    this.indexes = [{ property: Position, grid: new Grid(meter) }];
  }

  of(entity: Entity): Body | undefined {
    this.catchUp();
    return this.tracked.get(entity)?.body;
  }

  /** It ranks the oldest first, and is good until the World next changes. */
  get all(): Finder<Body> {
    this.catchUp();
    return this.indexes[0].grid;
  }

  /** As `all`, but only those with a property. Where they are few, it is much quicker than picking them out. */
  having(property: Property): Finder<Body> {
    this.catchUp();
    for (const index of this.indexes) if (index.property === property) return index.grid;
    const grid = new Grid<Body>(this.meter);
    this.indexes.push({ property, grid });
    for (const each of this.tracked.values()) this.file(each, true);
    return grid;
  }

  /** All whose bounds meet the box, oldest first. */
  within(box: Box): Body[] {
    return this.all.within(box);
  }

  /** What changed since the last call. Call it as a tick ends, so that a snapshot leaves nothing behind here. */
  settle(): Shift[] {
    this.catchUp();
    const shifts: Shift[] = [];
    for (const each of this.unsettled) {
      shifts.push({ before: each.settled, after: each.body });
      each.settled = each.body;
      each.isSettled = true;
      if (!each.body) this.tracked.delete(each.entity);
    }
    this.unsettled = [];
    return shifts;
  }

  /** Starts afresh from the World as it is, and takes that as settled. */
  reset(): void {
    this.reshapedCursor = this.rewrittenCursor = -1;
    this.settle();
  }

  private catchUp(): void {
    const { reshaped, rewritten } = this.world;
    if (this.reshapedCursor !== reshaped.end || this.rewrittenCursor !== rewritten.end) this.readLogs();
  }

  private readLogs(): void {
    const { reshaped, rewritten, entities } = this.world;
    const changed = reshaped.since(this.reshapedCursor);
    const moved = rewritten.since(this.rewrittenCursor);
    this.reshapedCursor = reshaped.end;
    this.rewrittenCursor = rewritten.end;
    if (!changed || !moved) {
      for (const entity of new Set([...this.tracked.keys(), ...entities.everyone()])) this.update(entity, true);
      return;
    }
    for (const entity of changed.length > 1 ? new Set(changed) : changed) this.update(entity, true);
    for (const entity of moved) this.update(entity, false);
  }

  /** @param isReshaped Whether it may have gained or lost a property. */
  private update(entity: Entity, isReshaped: boolean): void {
    let known = this.tracked.get(entity);
    const isPlaced = !isType(entity) && this.world.has(entity, Position);
    if (!known && !isPlaced) return;
    if (!known)
      this.tracked.set(entity, (known = { entity, body: undefined, settled: undefined, isSettled: true, entries: [] }));
    if (known.isSettled) this.unsettled.push(known);
    known.isSettled = false;
    known.body = isPlaced ? measureBody(this.world, entity, known.body) : undefined;
    this.file(known, isReshaped);
  }

  private file({ entity, body, entries }: Tracked, isReshaped: boolean): void {
    for (let place = 0; place < this.indexes.length; place++) {
      const { property, grid } = this.indexes[place];
      const entry = entries[place];
      const belongs = body !== undefined && (isReshaped ? this.world.has(entity, property) : entry !== undefined);
      if (belongs && entry?.rank === body.serial) {
        if (entry.item !== body) grid.replace(entry, body, body.bounds);
        continue;
      }
      if (entry) grid.remove(entry);
      entries[place] = belongs ? grid.insert(body, body.bounds, body.serial) : undefined;
    }
  }
}
