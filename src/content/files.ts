/** Where levels come from: a disk, a server, a test. */
export interface Files {
  /**
   * Rejects with an error whose message says why the file cannot be had.
   * @param level The file of the level that asks. No link may lead out of its folder.
   */
  read(path: string, level?: string): Promise<Uint8Array>;
  /** The path of a file that the file at `from` names. */
  resolve(from: string, relative: string): string;
  /** The path as the file is really spelt, for a source that ignores letter case and can list its files. */
  storedPath?(path: string): string | undefined;
  /** The stock library: the text of each file under `assets/`, by path. */
  readonly stock: Readonly<Record<string, string>>;
  /** Set for a level that is only simulated, and for the level in a save, which must open though the limits have changed. */
  readonly skipArtLimits?: boolean;
}

export class NoSuchFile extends Error {
  constructor(path = '') {
    // JSON reads the `\t` in "lib\traps.json" as a tab.
    const hasEscape = ['\b', '\f', '\n', '\r', '\t'].some((character) => path.includes(character));
    super(`there is no such file.${hasEscape ? ' In JSON a backslash must be doubled, or write / instead.' : ''}`);
  }
}

/** Why a file could not be read or written. */
export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class NotUtf8 extends Error {
  constructor(subject = 'it') {
    super(`${subject} is not UTF-8. Save it again with the encoding UTF-8.`);
  }
}

/** Keeps a byte order mark, so that writing the text gives back the same bytes. Throws `NotUtf8`. */
export function textOf(bytes: Uint8Array, name?: string): string {
  // Plain letters in UTF-16 are valid UTF-8, with a zero after each.
  if (bytes.includes(0)) throw new NotUtf8(name);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new NotUtf8(name);
  }
}

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');
