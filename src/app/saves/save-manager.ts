import { SaveError, readSave, type Save, type SaveMetadata } from '../../content/save/save-file.ts';
import type { Notice } from '../../ui/notice.tsx';
import type { SaveCard } from '../../ui/screens/screen.ts';
import type { PromptRequest } from '../screens/prompter.ts';
import { ActionQueue } from './action-queue.ts';
import { StorageError, type Durability } from './byte-store.ts';
import { exitPrompt, exportedPrompt, versionPrompt, type ExitReason } from './prompts.ts';
import { entryOf, type SaveStore } from './save-store.ts';
import type { SaveTracker } from './save-tracker.ts';
import * as slots from './slots.ts';
import type { LevelInfo, SaveEntry } from './slots.ts';
import type { WinRecords } from './win-records.ts';

/** What `SaveManager` needs from the game and the page. */
export interface SaveHost {
  level(): LevelInfo;
  tracker(): SaveTracker;
  /** False while the game is over or has not begun. */
  canSave(): boolean;
  suggestTitle(): string;
  write(note: SaveMetadata): Uint8Array;
  /** If it throws a `SaveError`, nothing has changed. */
  load(save: Save): Promise<void>;
  /** Restarts the running level, with the player at the save's position. Returns false if that is blocked. */
  restartAt(save: Save): Promise<boolean>;
  ask<Value>(request: PromptRequest<Value>): Promise<Value | undefined>;
  download(name: string, bytes: Uint8Array): void;
  notify(notice: Notice): void;
  onSaved(): void;
  /** Called when the list of saves has been read again. */
  onListed(): void;
}

/** The largest file to import. No save comes near it, and a video chosen by mistake should not be read into memory. */
const MAX_IMPORT_BYTES = 64 << 20;
const NOT_LOADED = 'Nothing was loaded.';
const EPHEMERAL = 'This browser may forget it: to keep it, export it under Saves.';

/** Saves, loads, imports, exports and deletes. Each action ends in a notice, and a failure leaves the game running. */
export class SaveManager {
  /** Why the saves could not be listed, if they could not. */
  listError: string | undefined;
  private entries: readonly SaveEntry[] = [];
  private autosaveFailed = false;
  private lastSaveFailed = false;
  private hasSaved = false;
  private readonly queue = new ActionQueue((notice) => this.host.notify(notice));

  constructor(
    private readonly store: SaveStore,
    readonly durability: Durability,
    readonly wins: WinRecords,
    private readonly host: SaveHost,
  ) {}

  get cards(): SaveCard[] {
    return this.entries.map((entry) => this.cardOf(entry));
  }

  /** Whether leaving the running game would lose anything. */
  get hasUnsavedPlay(): boolean {
    return this.host.canSave() && this.host.tracker().isUnsaved;
  }

  /** What Continue loads: the newest save of a game that has not been won since. */
  newest(prefersThisLevel = false): SaveCard | undefined {
    const open = this.entries.filter((entry) => !entry.error && !this.wins.isFinished(entry));
    const own = prefersThisLevel ? open.find((entry) => slots.isOfLevel(entry, this.host.level())) : undefined;
    const entry = own ?? open.at(0);
    return entry && this.cardOf(entry);
  }

  async refresh(): Promise<void> {
    await this.wins.refresh();
    try {
      this.entries = await this.store.list();
      this.listError = undefined;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.entries = [];
      this.listError = error.message;
    }
    this.host.onListed();
  }

  /** Prompts if there is unsaved play. Returns true if there was none, or if the player saved or discarded it. */
  async confirmExit(reason: ExitReason): Promise<boolean> {
    if (!this.hasUnsavedPlay || (reason === 'edit' && this.host.tracker().isPlaytest)) return true;
    for (;;) {
      const offersExport = this.durability.isEphemeral || this.lastSaveFailed || this.listError !== undefined;
      const answer = await this.host.ask(exitPrompt(reason, offersExport));
      if (answer === 'export')
        return (await this.exportGame()) && (await this.host.ask(exportedPrompt(reason))) === 'discard';
      if (answer !== 'save') return answer === 'discard';
      if (await this.saveUnderNewTitle()) return true;
    }
  }

  quicksave(): Promise<boolean> {
    return this.saveIn(slots.quickSlot(this.host.level().id), 'Quicksaved.');
  }

  /** @param anyLevel Loads the newest quicksave of any level. The title uses it, since no level has been chosen there. */
  async quickload(anyLevel = false): Promise<boolean> {
    const level = this.host.level();
    const found = await this.readSlot(async () => {
      const quick = (await this.store.list()).filter(({ kind }) => kind === 'quick');
      const entry = quick.find((each) => anyLevel || slots.isOfLevel(each, level));
      if (!entry) throw new SaveError(`There is no quicksave ${anyLevel ? '' : 'of this level '}yet.`);
      return entry.slot;
    });
    if (!found) return false;
    const { save, entry } = found;
    if (!anyLevel && slots.isOtherVersion(entry, level)) {
      const answer = await this.host.ask(versionPrompt(this.hasUnsavedPlay));
      return answer === 'restart' ? this.restartAt(save) : answer === 'load' && this.resume(save, entry);
    }
    // This game's own quicksave loads with no prompt, because undoing recent play is the purpose of the key.
    const isSameGame = gameIdOf(entry) === this.host.tracker().gameId;
    return (isSameGame || (await this.confirmExit('load'))) && this.resume(save, entry);
  }

  /** Of several failures in a row, only the first is reported. */
  async autosave(): Promise<void> {
    const { autosaveSlot, levelId } = this.host.tracker();
    const write = async (bytes: Uint8Array): Promise<string> => {
      const isFirst = !(await this.store.read(autosaveSlot));
      await this.store.write(autosaveSlot, bytes);
      const surplus = isFirst ? slots.surplusAutosaves(await this.store.list(), levelId) : [];
      // A clock that was set back can make the new one seem old.
      for (const slot of surplus) if (slot !== autosaveSlot) await this.store.remove(slot);
      return autosaveSlot;
    };
    this.autosaveFailed = !(await this.save('Autosave', write, () => 'Autosaved.', this.autosaveFailed));
  }

  async saveAs(title: string): Promise<void> {
    if (await this.saveIn(slots.namedSlot(title), `Saved as “${title}”.`)) await this.refresh();
  }

  async load(slot: string): Promise<boolean> {
    const found = await this.readSlot(async () => slot);
    return found !== undefined && (await this.confirmExit('load')) && this.resume(found.save, found.entry);
  }

  async remove(slot: string): Promise<void> {
    await this.queue.attempt('Nothing was deleted.', async () => {
      await this.store.remove(slot);
      this.host.tracker().onDeleted(slot);
      return `Deleted “${slots.titleOf(slot)}”.`;
    });
    await this.refresh();
  }

  exportSlot(slot: string): Promise<boolean> {
    return this.queue.attempt('Nothing was exported.', async () =>
      this.download(slots.titleOf(slot), await this.bytesIn(slot)),
    );
  }

  /** Downloads the running game as a file. This works even when storage is denied. */
  exportGame(): Promise<boolean> {
    const title = this.host.level().name || 'Lampblack';
    const [bytes, markSaved] = [this.serialise(title), this.host.tracker().beginSave()];
    return this.queue.attempt('Nothing was exported.', async () => {
      const text = this.download(title, bytes ?? throwGameOver());
      markSaved();
      return text;
    });
  }

  /** If storage refuses the file, it is loaded at once, so that a player can get by with exported files alone. */
  async importFile(file: File): Promise<void> {
    const failure = `“${file.name}” was not imported.`;
    const unstored = await this.queue.run(failure, async () => {
      if (file.size > MAX_IMPORT_BYTES) throw new SaveError('It is far too large to be a save.');
      const bytes = new Uint8Array(await file.arrayBuffer().catch(throwUnreadable));
      const save = readSave(bytes);
      try {
        const slot = await this.store.add(save.note.title || file.name.replace(/\.lampsave$/, ''), bytes);
        this.durability.onSaved?.();
        this.host.notify({ text: `Imported as “${slots.titleOf(slot)}”.` });
        return undefined;
      } catch (error) {
        if (!(error instanceof StorageError)) throw error;
        return save;
      }
    });
    if (unstored && (await this.confirmExit('load')))
      await this.queue.attempt(failure, async () => {
        await this.host.load(unstored);
        return `Loaded “${file.name}”. The browser would not keep a copy.`;
      });
    await this.refresh();
  }

  private cardOf(entry: SaveEntry): SaveCard {
    const level = this.host.level();
    if (slots.isOtherVersion(entry, level)) return { ...entry, remark: 'another version' };
    const hasSameName = entry.levelName === level.name && !entry.error && !slots.isOfLevel(entry, level);
    return hasSameName ? { ...entry, remark: 'another level of this name' } : entry;
  }

  /** Reads a save. This comes before any prompt, so that the player never discards a game for a file that is damaged. */
  private readSlot(findSlot: () => Promise<string>): Promise<{ save: Save; entry: SaveEntry } | undefined> {
    return this.queue.run(NOT_LOADED, async () => {
      const slot = await findSlot();
      const save = readSave(await this.bytesIn(slot));
      return { save, entry: entryOf(slot, save) };
    });
  }

  private resume(save: Save, entry: SaveEntry): Promise<boolean> {
    return this.queue.attempt(NOT_LOADED, async () => {
      const isOtherVersion = slots.isOtherVersion(entry, this.host.level());
      const autosave = slots.inheritedAutosave(entry, await this.store.list());
      await this.host.load(save);
      const tracker = this.host.tracker();
      tracker.gameId = gameIdOf(entry);
      tracker.autosaveSlot = autosave ?? tracker.autosaveSlot;
      tracker.beginSave()(entry.slot);
      return `Loaded “${entry.title}”${isOtherVersion ? ', with the level as it was when saved' : ''}.`;
    });
  }

  private restartAt(save: Save): Promise<boolean> {
    return this.queue.attempt(NOT_LOADED, async () =>
      (await this.host.restartAt(save))
        ? 'Restarted where you saved.'
        : 'There is no room where you saved, so you are at the start.',
    );
  }

  private saveIn(slot: string, done: string): Promise<boolean> {
    const write = (bytes: Uint8Array): Promise<string> => this.store.write(slot, bytes).then(() => slot);
    return this.save(slots.titleOf(slot), write, () => done);
  }

  private saveUnderNewTitle(): Promise<boolean> {
    const title = this.host.suggestTitle();
    return this.save(
      title,
      (bytes) => this.store.add(title, bytes),
      (slot) => `Saved as “${slots.titleOf(slot)}”.`,
    );
  }

  /** @param store Stores the bytes, and returns their slot. */
  private async save(
    title: string,
    store: (bytes: Uint8Array) => Promise<string>,
    describe: (slot: string) => string,
    quietly = false,
  ): Promise<boolean> {
    // The game is serialised now, not later when the queue reaches this save.
    const [bytes, markSaved] = [this.serialise(title), this.host.tracker().beginSave()];
    const isSaved = await this.queue.attempt(quietly ? undefined : 'The game was not saved.', async () => {
      const slot = await store(bytes ?? throwGameOver());
      markSaved(slot);
      this.host.onSaved();
      this.durability.onSaved?.();
      const warns = this.durability.isEphemeral && !this.hasSaved;
      this.hasSaved = true;
      return warns ? { text: `${describe(slot)} ${EPHEMERAL}`, bad: true } : describe(slot);
    });
    this.lastSaveFailed = !isSaved;
    return isSaved;
  }

  private serialise(title: string): Uint8Array | undefined {
    const { levelId, gameId } = this.host.tracker();
    return this.host.canSave() ? this.host.write({ title, levelId, gameId }) : undefined;
  }

  private download(title: string, bytes: Uint8Array): string {
    this.host.download(`${title}.lampsave`, bytes);
    return `Exported “${title}”.`;
  }

  private async bytesIn(slot: string): Promise<Uint8Array> {
    const bytes = await this.store.read(slot);
    if (!bytes) throw new SaveError('That save is gone.');
    return bytes;
  }
}

/** A save with no game id is treated as a separate game, identified by the time of saving. */
const gameIdOf = ({ gameId, savedAt }: SaveEntry): string => gameId ?? savedAt.toFixed().replace(/\W/g, '');

function throwGameOver(): never {
  throw new SaveError('This game is over.');
}

function throwUnreadable(): never {
  throw new SaveError('The browser could not read it.');
}
