import { strFromU8, strToU8 } from 'fflate';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { DIFFICULTIES } from '../../rules/globals.ts';
import { bytesOf, type ByteStore } from './byte-store.ts';
import type { SaveEntry } from './slots.ts';

const winSchema = z.object({
  levelId: z.string(),
  gameId: z.string(),
  difficulty: z.enum(DIFFICULTIES),
  seconds: z.number(),
  /** Milliseconds since 1970. */
  wonAt: z.number(),
});

export type Win = Readonly<z.output<typeof winSchema>>;

/** The games that have been won. Each has a key of its own, so that two tabs cannot overwrite each other's. */
export class WinRecords {
  private readonly known = new Map<string, Win>();

  constructor(private readonly store: ByteStore) {}

  /** Storage errors are ignored, since the list of saves reports them. Wins then last only as long as the page. */
  async refresh(): Promise<void> {
    for (const [key, stored] of await this.store.entries().catch(() => [])) {
      const { data } = winSchema.safeParse(parse(strFromU8(bytesOf(stored))));
      if (data) this.known.set(key, data);
    }
  }

  async record(win: Win): Promise<void> {
    const key = `won ${win.gameId} ${win.seconds.toFixed(2)}`;
    if (this.known.has(key)) return;
    this.known.set(key, win);
    await this.store.set(key, strToU8(JSON.stringify(win))).catch(() => undefined);
  }

  /** The quickest win on the hardest difficulty on which the level has been won. */
  best(levelId: string): Win | undefined {
    const rank = ({ difficulty }: Win): number => DIFFICULTIES.indexOf(difficulty);
    return [...this.known.values()]
      .filter((win) => win.levelId === levelId)
      .toSorted((a, b) => rank(b) - rank(a) || a.seconds - b.seconds)
      .at(0);
  }

  /** Whether the game in a save went on to be won. */
  isFinished({ gameId, savedAt }: SaveEntry): boolean {
    return [...this.known.values()].some((win) => win.gameId === gameId && win.wonAt >= savedAt);
  }
}
