import { WordWriter } from './delta.ts';
import { diff, type Moment } from './moment.ts';
import { lengthened, wordsOf } from './table.ts';
import type { World } from './world.ts';

/** Steps in one line of descent. The next moment hangs from the first, so that those before it can be let go. */
const LONGEST_LINE = 300;

/** Turns a world's marked writes into moments, and moves the world between them. A world has one at most. */
export class Journal {
  private head: Moment;
  /** Each column's words as they stood at the origin, and at `head`. */
  private readonly first: readonly Int32Array[];
  private readonly settled: Int32Array[];
  private readonly writer = new WordWriter();

  /** @param origin The world was restored from its snapshot, and may have been written since. Types must not change. */
  constructor(
    private readonly world: World,
    private readonly origin: Moment,
  ) {
    this.head = origin;
    this.first = origin.root.tables.flat().map(wordsOf);
    this.settled = this.first.map((words) => words.slice());
  }

  /** The world as it is now. */
  commit(): Moment {
    const { head, origin } = this;
    const { texts } = this.world.memory;
    const words = this.gatherWrites();
    if (words.length === 0 && texts === head.texts) return head;
    return (this.head = head.depth < LONGEST_LINE ? head.child(words, texts) : origin.child(this.sinceOrigin(), texts));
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
      const spans = table.takeMarks();
      table.words.forEach((live, column) => {
        const number = table.seat.first + column;
        if (this.settled[number].length < live.length)
          this.settled[number] = lengthened(this.settled[number], live.length);
        const settled = this.settled[number];
        for (const { from, to } of spans) {
          for (let index = from; index < to; index++) {
            if (live[index] === settled[index]) continue;
            writer.add(number, index, live[index] ^ settled[index]);
            settled[index] = live[index];
          }
        }
      });
    }
    return writer.finish();
  }

  private sinceOrigin(): Int32Array {
    const { writer } = this;
    this.settled.forEach((now, number) => {
      const first = this.first[number];
      for (let index = 0; index < now.length; index++) {
        const xor = index < first.length ? now[index] ^ first[index] : now[index];
        if (xor !== 0) writer.add(number, index, xor);
      }
    });
    return writer.finish();
  }
}
