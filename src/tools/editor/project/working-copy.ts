import { EditHistory } from '../../../content/edit/edit-history.ts';
import type { Edit } from '../../../content/edit/edit.ts';
import { NoSuchFileError, NotUtf8Error, decodeUtf8, type Files } from '../../../content/files.ts';
import { loadLevel, type LoadedLevel } from '../../../content/level/load-level.ts';
import { FILE_FORMAT } from '../../../content/level/parts.ts';
import type { FileWriteRequest } from '../../../content/local-server-protocol.ts';
import type { LevelOrigin } from '../host.ts';

const NEW_LEVEL = `{\n  "format": ${FILE_FORMAT},\n}\n`;
const UNREADABLE = Symbol('not UTF-8');

/** For each file, its text in the editor and the text on disk that the edits started from. */
export type UnsavedFiles = ReadonlyMap<string, FileWriteRequest>;

/** `undefined` stands for a file that does not exist. */
interface FileState {
  /** The text that the draft was edited from. It differs from `disk` only in a conflict, or if the file was deleted. */
  base: string | undefined;
  /** The last text that was read or written. */
  disk: string | undefined;
  /** The file has since stopped being UTF-8, and must not be written. */
  isUnreadable: boolean;
}

/** Tracks the draft's files against their origin: which have been read, which are unsaved, and which are in conflict. */
export class WorkingCopy {
  readonly draft = new EditHistory();
  private readonly states = new Map<string, FileState>();
  private readonly fetched = new Map<string, Promise<Uint8Array>>();

  constructor(private readonly origin: LevelOrigin) {}

  /** The files whose text differs from the disk's. */
  get unsaved(): UnsavedFiles {
    const unsaved = new Map<string, FileWriteRequest>();
    for (const [file, { base, disk }] of this.states) {
      const text = this.draft.texts.get(file);
      if (text !== undefined && text !== disk) unsaved.set(file, { before: base, text });
    }
    return unsaved;
  }

  /** `unsaved`, without the new or deleted files that the modder has not edited. */
  get unsavedWork(): UnsavedFiles {
    return new Map([...this.unsaved].filter(([file]) => !this.isPristine(file)));
  }

  /** `unsavedWork` as it would be after these edits. */
  unsavedWorkAfter(edits: readonly Edit[]): UnsavedFiles {
    const work = new Map(this.unsavedWork);
    for (const [file, text] of this.draft.preview(edits)) work.set(file, { before: this.states.get(file)?.base, text });
    return work;
  }

  /** Unsaved files that have also changed on disk. `save` skips them. */
  get conflicts(): string[] {
    return this.unsavedWhere(({ base, disk, isUnreadable }) => disk !== undefined && base !== disk && !isUnreadable);
  }

  /** Unsaved files that are no longer UTF-8 on disk. `save` skips them. */
  get unreadable(): string[] {
    return this.unsavedWhere(({ isUnreadable }) => isUnreadable);
  }

  /** Opens the level. A missing file starts empty. An unreadable one stays out of the draft, and `load` reports why. */
  async open(): Promise<void> {
    const { main } = this.origin;
    const disk = await this.decode(this.fetch(main)).catch((): typeof UNREADABLE => UNREADABLE);
    if (disk !== UNREADABLE) this.track(main, disk, disk ?? NEW_LEVEL);
    await this.load();
  }

  /** Adds a file to the draft, as it was read. A file that is already open stays as it is. */
  track(file: string, disk: string | undefined, text: string): void {
    if (!this.states.has(file)) this.states.set(file, { base: disk, disk, isUnreadable: false });
    this.draft.open(file, text);
  }

  /** Whether each file at the origin has the text that `pick` gives for it. */
  async matches(work: UnsavedFiles, pick: (writing: FileWriteRequest) => string | undefined): Promise<boolean> {
    for (const [file, writing] of work) if ((await this.read(file)) !== pick(writing)) return false;
    return true;
  }

  /** Replaces any unsaved work with a backup, as a step that can be undone. */
  async restore(work: UnsavedFiles): Promise<void> {
    const texts = this.diskTexts([...this.unsaved.keys()]);
    const read = await Promise.all([...work.keys()].map((file) => this.read(file)));
    for (const [index, [file, { before, text }]] of [...work].entries()) {
      const found = read[index];
      const disk = found === UNREADABLE ? before : found;
      const base = this.origin.kind === 'served' && text !== disk ? before : disk;
      this.states.set(file, { base, disk, isUnreadable: found === UNREADABLE });
      this.draft.open(file, disk ?? text);
      texts.set(file, text);
    }
    this.draft.replace('Restore unsaved work', texts);
  }

  /**
   * Loads the level from the draft, and starts tracking the files that it reads.
   * @param overrides Texts to use in place of the draft's.
   */
  async load(overrides?: ReadonlyMap<string, string>): Promise<LoadedLevel> {
    const read: Files['read'] = async (file) => {
      // The loader gets the bytes of an unreadable file with no unsaved work, and reports the encoding.
      if (this.states.get(file)?.isUnreadable && this.isPristine(file)) return this.fetch(file);
      const text = overrides?.get(file) ?? this.draft.texts.get(file);
      return text === undefined ? this.fetch(file) : new TextEncoder().encode(text);
    };
    const level = await loadLevel({ ...this.origin.files, read }, this.origin.main);
    for (const { kind, pathInFolder } of level.partial?.catalogue.parts ?? []) {
      if (kind === 'stock' || this.draft.texts.has(pathInFolder)) continue;
      const text = decodeUtf8(await this.fetch(pathInFolder));
      this.track(pathInFolder, text, text);
    }
    return level;
  }

  /**
   * Reads the files again. A change to a file with no unsaved work is applied as a step that can be undone; any other
   * is a conflict. Returns whether the draft changed. If a file cannot be fetched, it throws and changes nothing.
   */
  async syncWithDisk(): Promise<boolean> {
    const states = [...this.states];
    const read = await Promise.all(states.map(([file]) => this.read(file)));
    this.fetched.clear();
    const taken = new Map<string, string>();
    for (const [index, [file, state]] of states.entries()) {
      const disk = read[index];
      state.isUnreadable = disk === UNREADABLE;
      if (disk === UNREADABLE) continue;
      if (disk !== undefined && (this.isPristine(file) || this.draft.texts.get(file) === disk)) {
        state.base = disk;
        taken.set(file, disk);
      }
      state.disk = disk;
    }
    return this.draft.replace('Read from disk', taken);
  }

  /** Discards the unsaved work in these files only, as a step that can be undone. */
  revert(files: readonly string[]): boolean {
    this.resolveConflicts(files);
    return this.draft.replace('Revert', this.diskTexts(files));
  }

  /** Lets `save` overwrite the version of these files that was last read. A later change on disk is a new conflict. */
  resolveConflicts(files: readonly string[]): void {
    for (const [file, state] of this.states) if (files.includes(file)) state.base = state.disk ?? state.base;
  }

  /** Writes what is unsaved, except where the disk has changed. Returns the files that it wrote. */
  async save(write: NonNullable<LevelOrigin['write']>): Promise<string[]> {
    const skipped = [...this.conflicts, ...this.unreadable];
    const written: string[] = [];
    for (const [file, { text }] of this.unsaved) {
      if (skipped.includes(file) || !(await write(file, { before: this.states.get(file)?.disk, text }))) continue;
      this.states.set(file, { base: text, disk: text, isUnreadable: false });
      written.push(file);
    }
    return written;
  }

  private isPristine(file: string): boolean {
    return this.draft.texts.get(file) === this.savedText(file);
  }

  /** The file's text on disk. For a deleted file, the text that it last had. */
  private savedText(file: string): string {
    const state = this.states.get(file);
    return state?.disk ?? state?.base ?? NEW_LEVEL;
  }

  private unsavedWhere(test: (state: FileState) => boolean): string[] {
    const { unsaved } = this;
    return [...this.states].filter(([file, state]) => unsaved.has(file) && test(state)).map(([file]) => file);
  }

  private diskTexts(files: readonly string[]): Map<string, string> {
    return new Map(files.map((file) => [file, this.savedText(file)]));
  }

  private fetch(file: string): Promise<Uint8Array> {
    const bytes = this.fetched.get(file) ?? this.origin.files.read(file);
    this.fetched.set(file, bytes);
    return bytes;
  }

  private read(file: string): Promise<string | undefined | typeof UNREADABLE> {
    return this.decode(this.origin.files.read(file));
  }

  private decode(bytes: Promise<Uint8Array>): Promise<string | undefined | typeof UNREADABLE> {
    return bytes.then(decodeUtf8).catch((error: unknown) => {
      if (error instanceof NotUtf8Error) return UNREADABLE;
      if (error instanceof NoSuchFileError) return undefined;
      throw error;
    });
  }
}
