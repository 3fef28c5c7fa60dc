import CRC32 from 'crc-32';
import { SaveError, readSave, type Save } from '../../content/save/save-file.ts';
import { MAX_TITLE_LENGTH } from '../../ui/screens/screen.ts';
import { bundleId } from './level-id.ts';
import { StorageError, bytesOf, type Shelf } from './shelf.ts';
import { freeSlot, kindOf, namedSlot, titleOf, type SaveEntry } from './slots.ts';

const FULL = 'The browser’s storage is full. Delete a save, or export the game as a file.';
const DENIED = 'The browser does not let this page use its storage. You can still export the game as a file.';

/** The saves on a shelf. A slot holds just the bytes of a file, so no write can spoil another slot. */
export class SaveStore {
  /** Unpacking a save takes longer than a frame, so each is unpacked once. */
  private readonly seen = new Map<string, { readonly sum: number; readonly card: SaveEntry }>();

  constructor(private readonly shelf: Shelf) {}

  /** Newest first. A save that cannot be read is listed with the reason, so that it can be exported or deleted. */
  async list(): Promise<SaveEntry[]> {
    const entries = await this.ask(() => this.shelf.entries());
    return entries.map(([slot, kept]) => this.cardFor(slot, bytesOf(kept))).toSorted((a, b) => b.savedAt - a.savedAt);
  }

  async read(slot: string): Promise<Uint8Array | undefined> {
    const kept = await this.ask(() => this.shelf.get(slot));
    return kept === undefined ? undefined : bytesOf(kept);
  }

  write(slot: string, bytes: Uint8Array): Promise<void> {
    return this.ask(() => this.shelf.set(slot, bytes));
  }

  remove(slot: string): Promise<void> {
    return this.ask(() => this.shelf.del(slot));
  }

  /** Keeps a save under a title that no other has, and gives its slot. */
  async add(title: string, bytes: Uint8Array): Promise<string> {
    const taken = new Set((await this.ask(() => this.shelf.entries())).map(([slot]) => slot));
    const slot = freeSlot(namedSlot(title.slice(0, MAX_TITLE_LENGTH)), taken);
    await this.write(slot, bytes);
    return slot;
  }

  private cardFor(slot: string, bytes: Uint8Array): SaveEntry {
    const [sum, seen] = [CRC32.buf(bytes), this.seen.get(slot)];
    const card = seen?.sum === sum ? seen.card : cardOf(slot, bytes);
    this.seen.set(slot, { sum, card });
    return card;
  }

  private async ask<T>(request: () => Promise<T>): Promise<T> {
    try {
      return await request();
    } catch (cause) {
      if (cause instanceof StorageError) throw cause;
      const name = cause instanceof Error ? cause.name : '';
      if (name === 'QuotaExceededError') throw new StorageError(FULL, { cause });
      if (name === 'SecurityError') throw new StorageError(DENIED, { cause });
      const reason = cause instanceof Error ? ` (${cause.message})` : '';
      throw new StorageError(`The browser’s storage failed${reason}. You can still export the game as a file.`, {
        cause,
      });
    }
  }
}

const labelOf = (slot: string): Pick<SaveEntry, 'slot' | 'title' | 'kind'> => ({
  slot,
  title: titleOf(slot),
  kind: kindOf(slot),
});

export function entryOf(slot: string, { levelName, seconds, bundle, note }: Save): SaveEntry {
  const { savedAt = 0, picture, levelId, gameId } = note;
  const level = { levelName, levelId, main: bundle.main, version: bundleId(bundle) };
  return { ...labelOf(slot), ...level, gameId, seconds, savedAt, picture };
}

function cardOf(slot: string, bytes: Uint8Array): SaveEntry {
  try {
    return entryOf(slot, readSave(bytes));
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    return { ...labelOf(slot), levelName: '', seconds: 0, savedAt: 0, fault: error.message };
  }
}
