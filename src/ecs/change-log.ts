import type { Entity } from './entity.ts';

const CAPACITY = 8192;

/** Which entities have changed, so that a cache can catch up. Derived: never saved, and never a cause of anything. */
export class ChangeLog {
  private entries: Entity[] = [];
  private dropped = 0;
  private readUpTo = 0;

  /** Where a reader stands once it has caught up. A new reader starts at -1. */
  get end(): number {
    return this.dropped + this.entries.length;
  }

  note(entity: Entity): void {
    const unread = this.end > this.readUpTo;
    if (unread && this.entries[this.entries.length - 1] === entity) return;
    if (this.entries.length === CAPACITY) {
      this.entries = this.entries.slice(CAPACITY / 2);
      this.dropped += CAPACITY / 2;
    }
    this.entries.push(entity);
  }

  /** Tells every reader that anything may have changed. */
  reset(): void {
    this.dropped = this.end + 1;
    this.entries = [];
  }

  /** What changed since `cursor`, or `undefined` if the reader must start afresh. */
  since(cursor: number): Entity[] | undefined {
    this.readUpTo = this.end;
    return cursor < this.dropped ? undefined : this.entries.slice(cursor - this.dropped);
  }
}
