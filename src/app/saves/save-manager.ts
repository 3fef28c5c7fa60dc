import { SaveError, readSave, type Save, type SaveNote } from '../../content/save/save-file.ts';
import type { Notice } from '../../ui/notice.tsx';
import type { SaveCard } from '../../ui/screens/screen.ts';
import type { Question } from '../screens/prompter.ts';
import { ActionQueue } from './action-queue.ts';
import { exitQuestion, exportedQuestion, versionQuestion, type Exit } from './questions.ts';
import { entryOf, type SaveStore } from './save-store.ts';
import type { SaveTracker } from './save-tracker.ts';
import { StorageError, type Durability } from './shelf.ts';
import * as slots from './slots.ts';
import type { LevelInfo, SaveEntry } from './slots.ts';
import type { Wins } from './wins.ts';

/** What the desk needs of the game and the page. */
export interface SaveHost {
  level(): LevelInfo;
  tracker(): SaveTracker;
  /** False while the game is over or has not begun. */
  canSave(): boolean;
  suggestTitle(): string;
  write(note: SaveNote): Uint8Array;
  /** Throws a `SaveError`, and then changes nothing. */
  load(save: Save): Promise<void>;
  /** Restarts the running level, with the player where the save has them. False if there is no room there. */
  visit(save: Save): Promise<boolean>;
  ask<Value>(question: Question<Value>): Promise<Value | undefined>;
  download(name: string, bytes: Uint8Array): void;
  tell(notice: Notice): void;
  onSaved(): void;
  onListed(): void;
}

/** Bytes. No save comes near it, and a film chosen by mistake should not be read into memory. */
const LARGEST_FILE = 64 << 20;
const NOT_LOADED = 'Nothing was loaded.';
const FLEETING = 'This browser may forget it: to keep it, export it under Saves.';

/** All that a player does with saves. Each action ends in a notice, and one that fails leaves the game running. */
export class SaveManager {
  /** Why there is no list. */
  trouble: string | undefined;
  private entries: readonly SaveEntry[] = [];
  private autosaveFailed = false;
  private lastSaveFailed = false;
  private hasSaved = false;
  private readonly queue = new ActionQueue((notice) => this.host.tell(notice));

  constructor(
    private readonly store: SaveStore,
    readonly durability: Durability,
    readonly wins: Wins,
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
    const open = this.entries.filter((entry) => !entry.fault && !this.wins.isFinished(entry));
    const own = prefersThisLevel ? open.find((entry) => slots.isOfLevel(entry, this.host.level())) : undefined;
    const entry = own ?? open.at(0);
    return entry && this.cardOf(entry);
  }

  async refresh(): Promise<void> {
    await this.wins.refresh();
    try {
      this.entries = await this.store.list();
      this.trouble = undefined;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.entries = [];
      this.trouble = error.message;
    }
    this.host.onListed();
  }

  /** True if the running game may be dropped: it has nothing to lose, or the player has saved it or given it up. */
  async confirmExit(exit: Exit): Promise<boolean> {
    if (!this.hasUnsavedPlay || (exit === 'edit' && this.host.tracker().isTrial)) return true;
    for (;;) {
      const offersExport = this.durability.isFleeting || this.lastSaveFailed || this.trouble !== undefined;
      const answer = await this.host.ask(exitQuestion(exit, offersExport));
      if (answer === 'export')
        return (await this.exportGame()) && (await this.host.ask(exportedQuestion(exit))) === 'discard';
      if (answer !== 'save') return answer === 'discard';
      if (await this.saveUnderNewTitle()) return true;
    }
  }

  quicksave(): Promise<boolean> {
    return this.saveIn(slots.quickSlot(this.host.level().id), 'Quicksaved.');
  }

  /** @param anyLevel On the title no level has been chosen, so the newest quicksave of all is meant. */
  async quickload(anyLevel = false): Promise<boolean> {
    const level = this.host.level();
    const found = await this.fetch(async () => {
      const quick = (await this.store.list()).filter(({ kind }) => kind === 'quick');
      const entry = quick.find((each) => anyLevel || slots.isOfLevel(each, level));
      if (!entry) throw new SaveError(`There is no quicksave ${anyLevel ? '' : 'of this level '}yet.`);
      return entry.slot;
    });
    if (!found) return false;
    const { save, entry } = found;
    if (!anyLevel && slots.isOtherVersion(entry, level)) {
      const answer = await this.host.ask(versionQuestion(this.hasUnsavedPlay));
      return answer === 'visit' ? this.visit(save) : answer === 'load' && this.resume(save, entry);
    }
    // Undoing the play since this game's own quicksave is what the key is for.
    const isSameGame = gameIdOf(entry) === this.host.tracker().gameId;
    return (isSameGame || (await this.confirmExit('load'))) && this.resume(save, entry);
  }

  /** A failure is told once, and not again at every try. */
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
    const found = await this.fetch(async () => slot);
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
      this.hand(slots.titleOf(slot), await this.bytesIn(slot)),
    );
  }

  /** It needs no storage. */
  exportGame(): Promise<boolean> {
    const title = this.host.level().name || 'Lampblack';
    const [bytes, markSaved] = [this.write(title), this.host.tracker().beginSave()];
    return this.queue.attempt('Nothing was exported.', async () => {
      const text = this.hand(title, bytes ?? over());
      markSaved();
      return text;
    });
  }

  /** A file that storage will not keep is loaded at once, so that files alone are enough to play by. */
  async importFile(file: File): Promise<void> {
    const failure = `“${file.name}” was not imported.`;
    const unkept = await this.queue.run(failure, async () => {
      if (file.size > LARGEST_FILE) throw new SaveError('It is far too large to be a save.');
      const bytes = new Uint8Array(await file.arrayBuffer().catch(unreadable));
      const save = readSave(bytes);
      try {
        const slot = await this.store.add(save.note.title || file.name.replace(/\.lampsave$/, ''), bytes);
        this.durability.onSaved?.();
        this.host.tell({ text: `Imported as “${slots.titleOf(slot)}”.` });
        return undefined;
      } catch (error) {
        if (!(error instanceof StorageError)) throw error;
        return save;
      }
    });
    if (unkept && (await this.confirmExit('load')))
      await this.queue.attempt(failure, async () => {
        await this.host.load(unkept);
        return `Loaded “${file.name}”. The browser would not keep a copy.`;
      });
    await this.refresh();
  }

  private cardOf(entry: SaveEntry): SaveCard {
    const level = this.host.level();
    if (slots.isOtherVersion(entry, level)) return { ...entry, remark: 'another version' };
    const isNamesake = entry.levelName === level.name && !entry.fault && !slots.isOfLevel(entry, level);
    return isNamesake ? { ...entry, remark: 'another level of this name' } : entry;
  }

  /** Reads a save before any question is asked, so that nobody gives up a game for a file that will not open. */
  private fetch(findSlot: () => Promise<string>): Promise<{ save: Save; entry: SaveEntry } | undefined> {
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

  private visit(save: Save): Promise<boolean> {
    return this.queue.attempt(NOT_LOADED, async () =>
      (await this.host.visit(save))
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

  /** @param store Keeps the bytes, and gives their slot. */
  private async save(
    title: string,
    store: (bytes: Uint8Array) => Promise<string>,
    describe: (slot: string) => string,
    quietly = false,
  ): Promise<boolean> {
    // The game is written now, and not when its turn comes.
    const [bytes, markSaved] = [this.write(title), this.host.tracker().beginSave()];
    const isSaved = await this.queue.attempt(quietly ? undefined : 'The game was not saved.', async () => {
      const slot = await store(bytes ?? over());
      markSaved(slot);
      this.host.onSaved();
      this.durability.onSaved?.();
      const warns = this.durability.isFleeting && !this.hasSaved;
      this.hasSaved = true;
      return warns ? { text: `${describe(slot)} ${FLEETING}`, bad: true } : describe(slot);
    });
    this.lastSaveFailed = !isSaved;
    return isSaved;
  }

  private write(title: string): Uint8Array | undefined {
    const { levelId, gameId } = this.host.tracker();
    return this.host.canSave() ? this.host.write({ title, levelId, gameId }) : undefined;
  }

  private hand(title: string, bytes: Uint8Array): string {
    this.host.download(`${title}.lampsave`, bytes);
    return `Exported “${title}”.`;
  }

  private async bytesIn(slot: string): Promise<Uint8Array> {
    const bytes = await this.store.read(slot);
    if (!bytes) throw new SaveError('That save is gone.');
    return bytes;
  }
}

/** A save with no game id stands for a game of its own. */
const gameIdOf = ({ gameId, savedAt }: SaveEntry): string => gameId ?? savedAt.toFixed().replace(/\W/g, '');

function over(): never {
  throw new SaveError('This game is over.');
}

function unreadable(): never {
  throw new SaveError('The browser could not read it.');
}
