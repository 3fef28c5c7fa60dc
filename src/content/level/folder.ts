import { quote } from '../../rules/language/source-context.ts';
import type { Document } from '../document.ts';
import type { Files } from '../files.ts';
import { LEVEL_LIMITS, formatMegabytes } from '../limits.ts';

/**
 * A level with every file that it reads, by path from its folder. It is plain data, so it can go into a save or to a
 * worker.
 */
export interface Bundle {
  readonly main: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/**
 * Resolves a path written in the file `from` to a path from the level's folder. Undefined if it leads outside the
 * folder.
 */
export function pathWithin(from: string, relative: string): string | undefined {
  if (/^([/\\]|[a-z][a-z\d+.-]*:)/i.test(relative)) return undefined;
  const steps = from.split('/').slice(0, -1);
  for (const step of relative.split(/[/\\]/)) {
    if (step !== '..' && step !== '.' && step !== '') steps.push(step);
    else if (step === '..' && steps.pop() === undefined) return undefined;
  }
  return steps.join('/');
}

export function outsideFolder(relative: string): string {
  return `${quote(relative)} lies outside the level's folder. A level loads only what is beside it or below it.`;
}

/** Reads files from a level's folder, and collects them into a `Bundle`. */
export class LevelFolder {
  readonly bundle: Bundle;
  private readonly loaded = new Map<string, Uint8Array>();

  /** @param text The level's JSON, which is only part of the document if the level is inside a scenario. */
  constructor(
    readonly files: Files,
    private readonly document: Document,
    text: string,
  ) {
    this.bundle = { main: document.file.replace(/^.*[/\\]/, ''), files: this.loaded };
    this.loaded.set(this.bundle.main, new TextEncoder().encode(text));
  }

  /** The file's path as `files` knows it, and as messages give it. */
  locate(path: string): string {
    return this.files.resolve(this.document.file, path);
  }

  /** The total size in bytes of the files read so far. */
  get size(): number {
    return [...this.loaded.values()].reduce((sum, { length }) => sum + length, 0);
  }

  /** @param maxBytes The limit on the total size of all files, including this one. */
  async read(path: string, maxBytes = LEVEL_LIMITS.folder): Promise<Uint8Array> {
    const known = this.loaded.get(path);
    if (known) return known;
    if (this.loaded.size >= LEVEL_LIMITS.files) throw new Error(`a level may have ${LEVEL_LIMITS.files} files.`);
    const bytes = await this.files.read(this.locate(path), this.document.file);
    if (this.size + bytes.length > maxBytes)
      throw new Error(`it takes the level over its limit of ${formatMegabytes(maxBytes)}.`);
    this.loaded.set(path, bytes);
    return bytes;
  }
}
