import CRC32 from 'crc-32';
import { SaveError, readSave, type Save } from '../../content/save/save-file.ts';
import { MAX_TITLE_LENGTH } from '../../ui/screens/screen.ts';
import { StorageError, bytesOf, type ByteStore } from './byte-store.ts';
import { bundleId } from './level-id.ts';
import { freeSlot, namedSlot, slotKindOf, titleOf, type SaveEntry } from './slots.ts';

const FULL = 'The browser’s storage is full. Delete a save, or export the game as a file.';
const DENIED = 'The browser does not let this page use its storage. You can still export the game as a file.';

/** Saves by slot. Each slot holds just the bytes of one save file, so a write cannot damage another slot. */
export class SaveStore {
  /** Unpacking a save takes longer than a frame, so each is unpacked once. */
  private readonly cache = new Map<string, { readonly sum: number; readonly entry: SaveEntry }>();

  constructor(private readonly store: ByteStore) {}

  /** Lists saves, newest first. One that cannot be read is listed with its error, so it can be exported or deleted. */
  async list(): Promise<SaveEntry[]> {
    const entries = await this.withStorageErrors(() => this.store.entries());
    return entries
      .map(([slot, stored]) => this.cachedEntry(slot, bytesOf(stored)))
      .toSorted((a, b) => b.savedAt - a.savedAt);
  }

  async read(slot: string): Promise<Uint8Array | undefined> {
    const stored = await this.withStorageErrors(() => this.store.get(slot));
    return stored === undefined ? undefined : bytesOf(stored);
  }

  write(slot: string, bytes: Uint8Array): Promise<void> {
    return this.withStorageErrors(() => this.store.set(slot, bytes));
  }

  remove(slot: string): Promise<void> {
    return this.withStorageErrors(() => this.store.del(slot));
  }

  /** Stores a save under a title, numbered if that is taken, and returns its slot. */
  async add(title: string, bytes: Uint8Array): Promise<string> {
    const taken = new Set((await this.withStorageErrors(() => this.store.entries())).map(([slot]) => slot));
    const slot = freeSlot(namedSlot(title.slice(0, MAX_TITLE_LENGTH)), taken);
    await this.write(slot, bytes);
    return slot;
  }

  private cachedEntry(slot: string, bytes: Uint8Array): SaveEntry {
    const [sum, cached] = [CRC32.buf(bytes), this.cache.get(slot)];
    const entry = cached?.sum === sum ? cached.entry : readEntry(slot, bytes);
    this.cache.set(slot, { sum, entry });
    return entry;
  }

  private async withStorageErrors<T>(request: () => Promise<T>): Promise<T> {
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
  kind: slotKindOf(slot),
});

export function entryOf(slot: string, { levelName, seconds, bundle, note }: Save): SaveEntry {
  const { savedAt = 0, picture, levelId, gameId } = note;
  const level = { levelName, levelId, main: bundle.main, version: bundleId(bundle) };
  return { ...labelOf(slot), ...level, gameId, seconds, savedAt, picture };
}

function readEntry(slot: string, bytes: Uint8Array): SaveEntry {
  try {
    return entryOf(slot, readSave(bytes));
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    return { ...labelOf(slot), levelName: '', seconds: 0, savedAt: 0, error: error.message };
  }
}
