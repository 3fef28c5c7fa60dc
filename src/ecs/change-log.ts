import type { Entity } from './entity.ts';

/** The size of the ring buffer. It must be a power of two. */
const CAPACITY = 8192;

/** A log of changed entities, from which caches update themselves. It is never saved, and never affects play. */
export class ChangeLog {
  /** The cursor of a reader that is up to date. A new reader starts at -1. */
  end = 0;
  /** A ring buffer of the newest entries. */
  private readonly entries = new Int32Array(CAPACITY);
  private start = 0;
  /** The last entry if no reader has seen it yet, so that a repeat of it can be skipped. */
  private unread: Entity = 0;

  record(entity: Entity): void {
    if (entity === this.unread) return;
    this.unread = this.entries[this.end++ & (CAPACITY - 1)] = entity;
  }

  recordAll(entities: readonly Entity[]): void {
    // More than the ring holds would leave every reader too far behind.
    if (entities.length > CAPACITY) this.reset();
    else for (const entity of entities) this.record(entity);
  }

  /** Tells every reader that anything may have changed. */
  reset(): void {
    this.start = ++this.end;
    this.unread = 0;
  }

  /** The entities that changed since `cursor`, or `undefined` if the reader must rebuild its cache. */
  since(cursor: number): Entity[] | undefined {
    this.unread = 0;
    if (cursor < this.start || this.end - cursor > CAPACITY) return undefined;
    const changed: Entity[] = [];
    for (let at = cursor; at < this.end; at++) changed.push(this.entries[at & (CAPACITY - 1)]);
    return changed;
  }
}
