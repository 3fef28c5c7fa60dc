/** The file system that levels are loaded from: a disk, a server, a zip or a test's fixtures. */
export interface Files {
  /**
   * Reads a file, or rejects with an error whose message says why it cannot.
   * @param level The level file that needs it. A symbolic link may not lead out of that level's folder.
   */
  read(path: string, level?: string): Promise<Uint8Array>;
  /** Resolves a path that is written in the file at `from`. */
  resolve(from: string, relative: string): string;
  /** The path as it is spelt in storage. Only for a file system that ignores letter case and can list its files. */
  storedPath?(path: string): string | undefined;
  /** The stock library: the text of each file under `assets/`, by path. */
  readonly stock: Readonly<Record<string, string>>;
  /**
   * Skips the limits on art: for a level that is only simulated, or one in a save, which must open even if the limits
   * have changed.
   */
  readonly skipArtLimits?: boolean;
}

export class NoSuchFileError extends Error {
  constructor(path = '') {
    // JSON reads the `\t` in "lib\traps.json" as a tab.
    const hasEscape = ['\b', '\f', '\n', '\r', '\t'].some((character) => path.includes(character));
    super(`there is no such file.${hasEscape ? ' In JSON a backslash must be doubled, or write / instead.' : ''}`);
  }
}

/** The message of a caught error, such as why a file could not be read or written. */
export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class NotUtf8Error extends Error {
  constructor(subject = 'it') {
    super(`${subject} is not UTF-8. Save it again with the encoding UTF-8.`);
  }
}

/** Decodes UTF-8, or throws `NotUtf8Error`. It keeps a byte order mark, so the text encodes to the same bytes. */
export function decodeUtf8(bytes: Uint8Array, name?: string): string {
  // ASCII in UTF-16 is also valid UTF-8, with a zero byte after each letter.
  if (bytes.includes(0)) throw new NotUtf8Error(name);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new NotUtf8Error(name);
  }
}

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');
