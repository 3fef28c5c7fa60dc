import CRC32 from 'crc-32';
import { SaveError, readSave } from '../../content/save/save-file.ts';
import type { SaveCard } from '../../ui/screens/screen.ts';

/** Where bytes are kept by key. A write happens whole or not at all. */
export interface Shelf {
  entries(): Promise<[string, unknown][]>;
  get(key: string): Promise<unknown>;
  set(key: string, bytes: Uint8Array): Promise<void>;
  del(key: string): Promise<void>;
}

/** The browser would not keep or give back a save. The message is fit for the player. */
export class StorageError extends Error {}

// The prefixes keep the three kinds apart, whatever a save or a level is called.
export const QUICK_SLOT = 'quick';
export const autoSlot = (levelName: string): string => `auto ${levelName}`;
export const namedSlot = (title: string): string => `named ${title}`;

const FULL = 'The browser’s storage is full. Delete a save, or export the game as a file.';
const DENIED = 'The browser does not let this page use its storage. You can still export the game as a file.';

/** The saves that the browser keeps. A slot holds just the bytes of a file, so no write can spoil another slot. */
export class SaveStore {
  /** Unpacking a save takes longer than a frame, so each is unpacked once. */
  private readonly seen = new Map<string, { readonly sum: number; readonly card: SaveCard }>();

  constructor(private readonly shelf: Shelf) {}

  /** Newest first. A save that cannot be read is listed with the reason, so that it can be exported or deleted. */
  async list(): Promise<SaveCard[]> {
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

  /** Keeps a file from outside under a name that no save has, and gives that name. */
  async admit(bytes: Uint8Array, fileName: string): Promise<string> {
    const wanted = readSave(bytes).note.title || fileName.replace(/\.lampsave$/, '');
    const taken = new Set((await this.ask(() => this.shelf.entries())).map(([slot]) => slot));
    let title = wanted;
    for (let copy = 2; taken.has(namedSlot(title)); copy++) title = `${wanted} (${copy})`;
    await this.write(namedSlot(title), bytes);
    return title;
  }

  private cardFor(slot: string, bytes: Uint8Array): SaveCard {
    const [sum, seen] = [CRC32.buf(bytes), this.seen.get(slot)];
    const card = seen?.sum === sum ? seen.card : cardOf(slot, bytes);
    this.seen.set(slot, { sum, card });
    return card;
  }

  private async ask<T>(request: () => Promise<T>): Promise<T> {
    try {
      return await request();
    } catch (cause) {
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

function bytesOf(kept: unknown): Uint8Array {
  return kept instanceof Uint8Array ? kept : new Uint8Array();
}

export function titleOf(slot: string): string {
  if (slot === QUICK_SLOT) return 'Quicksave';
  return slot.startsWith(autoSlot('')) ? 'Autosave' : slot.slice(namedSlot('').length);
}

function cardOf(slot: string, bytes: Uint8Array): SaveCard {
  const label = { slot, title: titleOf(slot), named: slot.startsWith(namedSlot('')) };
  try {
    const { levelName, seconds, note } = readSave(bytes);
    return { ...label, levelName, seconds, savedAt: note.savedAt ?? 0, picture: note.picture };
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    return { ...label, levelName: '', seconds: 0, savedAt: 0, fault: error.message };
  }
}
