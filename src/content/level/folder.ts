import { quote } from '../../rules/language/source-context.ts';
import type { Document } from '../document.ts';
import type { Files } from '../files.ts';
import { LIMITS, megabytes } from '../limits.ts';

/** A level with every file that it reads, by path from its folder. Plain data: a save and a worker take it whole. */
export interface Bundle {
  readonly main: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** The path from the level's folder of what the file at `from` names. None if that lies outside it. */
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

/** Reads from a level's own folder, and keeps what it has read. */
export class Folder {
  readonly bundle: Bundle;
  private readonly kept = new Map<string, Uint8Array>();

  /** @param text The level's own, which may be only a part of the document. */
  constructor(
    readonly files: Files,
    private readonly document: Document,
    text: string,
  ) {
    this.bundle = { main: document.file.replace(/^.*[/\\]/, ''), files: this.kept };
    this.kept.set(this.bundle.main, new TextEncoder().encode(text));
  }

  /** The file's path as `files` knows it, and as messages give it. */
  locate(inner: string): string {
    return this.files.resolve(this.document.file, inner);
  }

  /** Bytes of all that has been read. */
  get size(): number {
    return [...this.kept.values()].reduce((sum, { length }) => sum + length, 0);
  }

  /** @param most Bytes that all the files, with this one, may come to. */
  async read(inner: string, most = LIMITS.folder): Promise<Uint8Array> {
    const known = this.kept.get(inner);
    if (known) return known;
    if (this.kept.size >= LIMITS.files) throw new Error(`a level may have ${LIMITS.files} files.`);
    const bytes = await this.files.read(this.locate(inner), this.document.file);
    if (this.size + bytes.length > most) throw new Error(`it takes the level over its limit of ${megabytes(most)}.`);
    this.kept.set(inner, bytes);
    return bytes;
  }
}
