import { Draft } from '../../../content/edit/draft.ts';
import { NoSuchFile, textOf, type Files } from '../../../content/files.ts';
import { filesFrom } from '../../../content/level/bundle.ts';
import { loadLevel, type LoadedLevel } from '../../../content/level/load-level.ts';
import { FORMAT } from '../../../content/level/parts.ts';
import type { Origin } from '../host.ts';
import type { Unsaved } from './unsaved.ts';

const NEW_LEVEL = `{\n  "format": ${FORMAT},\n}\n`;

/** A draft between its origin and the editor: what has been read, what is unsaved, and what has changed behind its back. */
export class Desk {
  readonly draft = new Draft();
  /** Files that have changed both here and on disk. They are saved only if the author insists. */
  clashes: readonly string[] = [];
  /** Each open file as it was last read or written. None for one that is not on disk yet. */
  private readonly saved = new Map<string, string | undefined>();
  private readonly fetched = new Map<string, Promise<Uint8Array>>();

  constructor(private readonly origin: Origin) {}

  get unsaved(): Unsaved {
    const changed = [...this.draft.texts].filter(([file, text]) => text !== this.saved.get(file));
    return new Map(changed.map(([file, text]) => [file, { before: this.saved.get(file), text }]));
  }

  /** A level that is not there begins empty. */
  async open(): Promise<void> {
    const { main } = this.origin;
    await this.fetch(main).then(
      (bytes) => this.take(main, textOf(bytes), textOf(bytes)),
      (error: unknown) => error instanceof NoSuchFile && this.take(main, undefined, NEW_LEVEL),
    );
    await this.load();
  }

  /** Takes up work that an earlier page left, as a step that can be undone. */
  async restore(unsaved: Unsaved): Promise<boolean> {
    for (const [file, { before, text }] of unsaved) {
      this.take(file, before, before ?? text);
      this.saved.set(file, before);
    }
    const restored = this.draft.replace(
      'Restore unsaved work',
      new Map([...unsaved].map(([file, { text }]) => [file, text])),
    );
    await this.followDisk();
    return restored;
  }

  /** @param instead Texts that stand in for the draft's. */
  async load(instead?: ReadonlyMap<string, string>): Promise<LoadedLevel> {
    const read: Files['read'] = async (file) => {
      const text = instead?.get(file) ?? this.draft.texts.get(file);
      return text === undefined ? this.fetch(file) : new TextEncoder().encode(text);
    };
    const level = await loadLevel(filesFrom(this.origin.files.stock, read), this.origin.main);
    for (const { kind, inner } of level.partial?.catalogue.parts ?? []) {
      if (kind === 'stock' || this.draft.texts.has(inner)) continue;
      const text = textOf(await this.fetch(inner));
      this.take(inner, text, text);
    }
    return level;
  }

  /**
   * Reads the files again. A change on disk is taken on, as a step that can be undone, unless it clashes with one here.
   * Gives whether any was taken on.
   * @param yields Takes it on even so.
   */
  async followDisk(yields = false): Promise<boolean> {
    this.fetched.clear();
    const taken = new Map<string, string>();
    const clashes: string[] = [];
    for (const file of this.saved.keys()) {
      const disk = await this.onDisk(file);
      const [saved, text] = [this.saved.get(file), this.draft.texts.get(file)];
      if (disk !== saved && disk !== text && text !== saved && !yields) clashes.push(file);
      else {
        if (disk !== undefined && (disk !== saved || yields)) taken.set(file, disk);
        this.saved.set(file, disk);
      }
    }
    this.clashes = clashes;
    return this.draft.replace('Read from disk', taken);
  }

  /** @param insists Writes over what has changed on disk. */
  async save(write: NonNullable<Origin['write']>, insists: boolean): Promise<void> {
    const clashes: string[] = [];
    for (const [file, { before, text }] of this.unsaved) {
      const hasClashed = this.clashes.includes(file);
      if (
        (insists || !hasClashed) &&
        (await write(file, { before: hasClashed ? await this.onDisk(file) : before, text }))
      )
        this.saved.set(file, text);
      else clashes.push(file);
    }
    this.clashes = clashes;
  }

  private take(file: string, saved: string | undefined, text: string): void {
    if (!this.saved.has(file)) this.saved.set(file, saved);
    this.draft.open(file, text);
  }

  private fetch(file: string): Promise<Uint8Array> {
    const bytes = this.fetched.get(file) ?? this.origin.files.read(file);
    this.fetched.set(file, bytes);
    return bytes;
  }

  private onDisk(file: string): Promise<string | undefined> {
    return this.origin.files.read(file).then(textOf, (error: unknown) => {
      if (!(error instanceof NoSuchFile)) throw error;
      return undefined;
    });
  }
}
