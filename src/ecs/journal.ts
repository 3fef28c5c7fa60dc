import { WordWriter } from './delta.ts';
import { diff, type Moment } from './moment.ts';
import { growWords, wordsOf } from './table.ts';
import type { World } from './world.ts';

/**
 * The longest chain of moments. The next moment becomes a child of the origin, so the chain can be garbage-collected.
 */
const MAX_DEPTH = 300;

/** Records a world's writes as `Moment`s (XOR deltas), and moves the world to any of them. A world has at most one. */
export class Journal {
  private head: Moment;
  /** Each column's words at the origin. `committed` holds the same at `head`. */
  private readonly first: readonly Int32Array[];
  private readonly committed: Int32Array[];
  private readonly writer = new WordWriter();

  /**
   * @param origin The moment whose snapshot the world was restored from. The world may have been written since, but its
   * types must not change.
   */
  constructor(
    private readonly world: World,
    private readonly origin: Moment,
  ) {
    this.head = origin;
    this.first = origin.root.tables.flat().map(wordsOf);
    this.committed = this.first.map((words) => words.slice());
  }

  /** Returns a moment for the world's present state. */
  commit(): Moment {
    const { head, origin } = this;
    const { texts } = this.world.memory;
    const words = this.gatherWrites();
    if (words.length === 0 && texts === head.texts) return head;
    return (this.head = head.depth < MAX_DEPTH ? head.child(words, texts) : origin.child(this.sinceOrigin(), texts));
  }

  goTo(moment: Moment): void {
    this.world.apply(diff(this.commit(), moment));
    this.gatherWrites();
    this.world.memory.shareTexts(moment.texts);
    this.head = moment;
  }

  private gatherWrites(): Int32Array {
    const { writer } = this;
    for (const table of this.world.memory.takeWritten()) {
      const spans = table.takeDirtyRanges();
      table.words.forEach((live, column) => {
        const number = table.info.firstColumn + column;
        if (this.committed[number].length < live.length)
          this.committed[number] = growWords(this.committed[number], live.length);
        const committed = this.committed[number];
        for (const { from, to } of spans) {
          for (let index = from; index < to; index++) {
            if (live[index] === committed[index]) continue;
            writer.add(number, index, live[index] ^ committed[index]);
            committed[index] = live[index];
          }
        }
      });
    }
    return writer.finish();
  }

  private sinceOrigin(): Int32Array {
    const { writer } = this;
    this.committed.forEach((now, number) => {
      const first = this.first[number];
      for (let index = 0; index < now.length; index++) {
        const xor = index < first.length ? now[index] ^ first[index] : now[index];
        if (xor !== 0) writer.add(number, index, xor);
      }
    });
    return writer.finish();
  }
}
