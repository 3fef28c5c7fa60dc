/** Caches decoded files by digest. An entry is dropped when a level is loaded that does not use it. */
export class DecodeCache<T> {
  private kept = new Map<string, Promise<T | undefined>>();
  private earlier = this.kept;

  nextLevel(): void {
    this.earlier = this.kept;
    this.kept = new Map();
  }

  /** Resolves to undefined, with a warning, if decoding fails. The game goes on without the file. */
  get(digest: string, file: string, decode: () => Promise<T>): Promise<T | undefined> {
    const decoded =
      this.kept.get(digest) ??
      this.earlier.get(digest) ??
      decode().catch((error: unknown) => {
        console.warn(`Cannot show ${file}: ${String(error)}`);
        return undefined;
      });
    this.kept.set(digest, decoded);
    return decoded;
  }
}
