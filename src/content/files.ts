/** Where levels come from: a disk, a server, a test. */
export interface Files {
  /** Rejects with an error whose message says why the file cannot be had. */
  read(path: string): Promise<Uint8Array>;
  /** The path of a file that the file at `from` names. */
  resolve(from: string, relative: string): string;
  /** The stock library: the text of each file under `assets/`, by path. */
  readonly stock: Readonly<Record<string, string>>;
}
