import type { Entity } from './entity.ts';

/** A power of two. */
const CAPACITY = 8192;

/** Which entities have changed, so that a cache can catch up. Derived: never saved, and never a cause of anything. */
export class ChangeLog {
  /** Where a reader stands once it has caught up. A new reader starts at -1. */
  end = 0;
  /** The newest entries, in a ring. */
  private readonly entries = new Int32Array(CAPACITY);
  private start = 0;
  /** The last entry, while no reader has seen it. */
  private unread: Entity = 0;

  note(entity: Entity): void {
    if (entity === this.unread) return;
    this.unread = this.entries[this.end++ & (CAPACITY - 1)] = entity;
  }

  noteAll(entities: readonly Entity[]): void {
    // More than the ring holds would leave every reader too far behind.
    if (entities.length > CAPACITY) this.reset();
    else for (const entity of entities) this.note(entity);
  }

  /** Tells every reader that anything may have changed. */
  reset(): void {
    this.start = ++this.end;
    this.unread = 0;
  }

  /** What changed since `cursor`, or `undefined` if the reader must start afresh. */
  since(cursor: number): Entity[] | undefined {
    this.unread = 0;
    if (cursor < this.start || this.end - cursor > CAPACITY) return undefined;
    const changed: Entity[] = [];
    for (let at = cursor; at < this.end; at++) changed.push(this.entries[at & (CAPACITY - 1)]);
    return changed;
  }
}
