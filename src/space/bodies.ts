import { isType, type Entity, type World } from '../ecs/index.ts';
import { measureBody, type Body } from './body.ts';
import type { Box } from './box.ts';
import { Grid } from './grid.ts';
import { Barrier, Position } from './placement.ts';
import type { Vec } from './vector.ts';

/** One entity's body before and after a run of changes; none where it had no place. */
export interface Shift {
  readonly before: Body | undefined;
  readonly after: Body | undefined;
}

/** An index of every placed entity. It follows the World by itself, also across a restore. */
export class Bodies {
  private readonly byEntity = new Map<Entity, Body>();
  private readonly grid = new Grid<Body>();
  /** Those that have a `Barrier`, open or shut. Every noise asks for these, and they are few. */
  private readonly barriers = new Grid<Body>();
  private readonly lastSettled = new Map<Entity, Body | undefined>();
  private reshapedCursor = -1;
  private rewrittenCursor = -1;

  constructor(private readonly world: World) {}

  of(entity: Entity): Body | undefined {
    this.catchUp();
    return this.byEntity.get(entity);
  }

  /** All whose bounds meet the box, oldest first. */
  within(box: Box): Body[] {
    this.catchUp();
    return this.grid.within(box);
  }

  /** The same, of those that have a `Barrier`. */
  barriersWithin(box: Box): Body[] {
    this.catchUp();
    return this.barriers.within(box);
  }

  /** All that may be in the way of a line, in no particular order. */
  along(from: Vec, to: Vec): readonly Body[] {
    this.catchUp();
    return this.grid.along(from, to);
  }

  barriersAlong(from: Vec, to: Vec): readonly Body[] {
    this.catchUp();
    return this.barriers.along(from, to);
  }

  /** What changed since the last call. Call it as a tick ends, so that a snapshot leaves nothing behind here. */
  settle(): Shift[] {
    this.catchUp();
    const shifts = [...this.lastSettled].map(([entity, before]) => ({ before, after: this.byEntity.get(entity) }));
    this.lastSettled.clear();
    return shifts;
  }

  /** Starts afresh from the World as it is, and takes that as settled. */
  reset(): void {
    this.reshapedCursor = this.rewrittenCursor = -1;
    this.settle();
  }

  private catchUp(): void {
    const { reshaped, rewritten } = this.world;
    if (this.reshapedCursor === reshaped.end && this.rewrittenCursor === rewritten.end) return;
    const first = reshaped.since(this.reshapedCursor);
    const second = rewritten.since(this.rewrittenCursor);
    this.reshapedCursor = reshaped.end;
    this.rewrittenCursor = rewritten.end;
    const changed =
      first && second ? first.concat(second) : [...this.byEntity.keys(), ...this.world.entities.everyone()];
    for (const entity of changed.length > 1 ? new Set(changed) : changed) this.update(entity);
  }

  private update(entity: Entity): void {
    const before = this.byEntity.get(entity);
    if (!this.lastSettled.has(entity)) this.lastSettled.set(entity, before);
    const body =
      isType(entity) || !this.world.has(entity, Position) ? undefined : measureBody(this.world, entity, before);
    if (before) this.barriers.remove(before);
    if (body && this.world.has(entity, Barrier)) this.barriers.insert(body, body.bounds, body.serial);
    if (body === before) return;
    if (before) this.grid.remove(before);
    if (!body) {
      this.byEntity.delete(entity);
      return;
    }
    this.byEntity.set(entity, body);
    this.grid.insert(body, body.bounds, body.serial);
  }
}
