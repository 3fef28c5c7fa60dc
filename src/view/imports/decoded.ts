/** Decodes files once, and keeps them until a level comes that has no use for them. */
export class Decoded<T> {
  private kept = new Map<string, Promise<T | undefined>>();
  private earlier = this.kept;

  nextLevel(): void {
    this.earlier = this.kept;
    this.kept = new Map();
  }

  /** None if it fails, and the game goes on without it. */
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
