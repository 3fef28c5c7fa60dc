import { isType, type Entity, type World } from '../ecs/index.ts';
import { measureBody, type Body } from './body.ts';
import type { Box } from './box.ts';
import { Grid } from './grid.ts';
import { Position } from './placement.ts';
import type { Vec } from './vector.ts';

/** One entity's body before and after a run of changes; none where it had no place. */
export interface Shift {
  readonly before: Body | undefined;
  readonly after: Body | undefined;
}

/** An index of every placed entity. It follows the World by itself, also across a restore. */
export class Bodies {
  private byEntity = new Map<Entity, Body>();
  private grid = new Grid<Body>();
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

  /** All that may be in the way of a line, in no particular order. */
  along(from: Vec, to: Vec): Body[] {
    this.catchUp();
    return this.grid.along(from, to);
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
    this.byEntity = new Map();
    this.grid = new Grid();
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
      first && second ? [...first, ...second] : [...this.byEntity.keys(), ...this.world.entities.everyone()];
    for (const entity of new Set(changed)) this.update(entity);
  }

  private update(entity: Entity): void {
    const before = this.byEntity.get(entity);
    if (!this.lastSettled.has(entity)) this.lastSettled.set(entity, before);
    if (before) this.grid.remove(before);
    if (isType(entity) || !this.world.has(entity, Position)) {
      this.byEntity.delete(entity);
      return;
    }
    const body = measureBody(this.world, entity);
    this.byEntity.set(entity, body);
    this.grid.insert(body, body.bounds, body.serial);
  }
}
