import { SaveError, readSave, type Save } from '../../content/save/save-file.ts';
import type { Notice } from '../../ui/notice.tsx';
import type { SaveCard } from '../../ui/screens/screen.ts';
import { QUICK_SLOT, StorageError, autoSlot, namedSlot, titleOf, type SaveStore } from './save-store.ts';

/** What the desk needs of the game and the page. */
interface Table {
  levelName(): string;
  /** The game as it stands, or nothing while it is over or has not begun. */
  write(title: string): Uint8Array | undefined;
  /** Throws a `SaveError`, and then changes nothing. */
  load(save: Save): Promise<void>;
  download(name: string, bytes: Uint8Array): void;
  tell(notice: Notice): void;
  onSaved(): void;
  onListed(): void;
}

/** Bytes. No save comes near it, and a film chosen by mistake should not be read into memory. */
const LARGEST_FILE = 64 << 20;

/** All that a player does with saves. Each deed ends in a notice, and one that fails leaves the game running. */
export class SaveDesk {
  cards: readonly SaveCard[] = [];
  /** Why there is no list. */
  trouble: string | undefined;
  private autosaveFailed = false;
  private busy: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: SaveStore,
    private readonly table: Table,
  ) {}

  get newest(): SaveCard | undefined {
    return this.cards.find(({ fault }) => !fault);
  }

  async refresh(): Promise<void> {
    try {
      this.cards = await this.store.list();
      this.trouble = undefined;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.cards = [];
      this.trouble = error.message;
    }
    this.table.onListed();
  }

  quicksave(): Promise<boolean> {
    return this.save(QUICK_SLOT, 'Quicksaved.');
  }

  quickload(): Promise<boolean> {
    return this.load(QUICK_SLOT);
  }

  /** A failure is told once, and not again at every try. */
  async autosave(): Promise<void> {
    const slot = autoSlot(this.table.levelName());
    this.autosaveFailed = !(await this.save(slot, 'Autosaved.', this.autosaveFailed));
  }

  async saveAs(title: string): Promise<void> {
    if (await this.save(namedSlot(title), `Saved as “${title}”.`)) await this.refresh();
  }

  load(slot: string): Promise<boolean> {
    return this.attempt('Nothing was loaded.', async () => {
      await this.table.load(readSave(await this.bytesIn(slot)));
      return `Loaded “${titleOf(slot)}”.`;
    });
  }

  async remove(slot: string): Promise<void> {
    await this.attempt('Nothing was deleted.', async () => {
      await this.store.remove(slot);
      return `Deleted “${titleOf(slot)}”.`;
    });
    await this.refresh();
  }

  exportSlot(slot: string): Promise<boolean> {
    return this.attempt('Nothing was exported.', async () => this.hand(titleOf(slot), await this.bytesIn(slot)));
  }

  /** It needs no storage. */
  exportGame(): Promise<boolean> {
    const title = this.table.levelName() || 'Lampblack';
    const bytes = this.table.write(title);
    return this.attempt('Nothing was exported.', async () => this.hand(title, bytes ?? over()));
  }

  /** A file that storage will not keep is loaded at once, so that files alone are enough to play by. */
  async importFile(file: File): Promise<void> {
    await this.attempt(`“${file.name}” was not imported.`, async () => {
      if (file.size > LARGEST_FILE) throw new SaveError('It is far too large to be a save.');
      const bytes = new Uint8Array(await file.arrayBuffer().catch(unreadable));
      try {
        return `Imported as “${await this.store.admit(bytes, file.name)}”.`;
      } catch (error) {
        if (!(error instanceof StorageError)) throw error;
        await this.table.load(readSave(bytes));
        return `Loaded “${file.name}”. The browser would not keep a copy.`;
      }
    });
    await this.refresh();
  }

  private save(slot: string, done: string, quietly = false): Promise<boolean> {
    // The game is written now, and not when its turn comes.
    const bytes = this.table.write(titleOf(slot));
    return this.attempt(quietly ? undefined : 'The game was not saved.', async () => {
      await this.store.write(slot, bytes ?? over());
      this.table.onSaved();
      return done;
    });
  }

  private hand(title: string, bytes: Uint8Array): string {
    this.table.download(`${title}.lampsave`, bytes);
    return `Exported “${title}”.`;
  }

  private async bytesIn(slot: string): Promise<Uint8Array> {
    const bytes = await this.store.read(slot);
    if (!bytes) throw new SaveError(slot === QUICK_SLOT ? 'There is no quicksave yet.' : 'That save is gone.');
    return bytes;
  }

  /** Deeds take turns, so that two loads never overlap. True if it was done. */
  private attempt(failure: string | undefined, deed: () => Promise<string>): Promise<boolean> {
    const turn = this.busy.then(async () => {
      try {
        this.table.tell({ text: await deed() });
        return true;
      } catch (error) {
        if (!(error instanceof SaveError || error instanceof StorageError)) throw error;
        if (failure) this.table.tell({ text: `${failure} ${error.message}`, bad: true });
        return false;
      }
    });
    this.busy = turn;
    return turn;
  }
}

function over(): never {
  throw new SaveError('This game is over.');
}

function unreadable(): never {
  throw new SaveError('The browser could not read it.');
}
