/** Where bytes are kept by key. A write happens whole or not at all. */
export interface Shelf {
  entries(): Promise<[string, unknown][]>;
  get(key: string): Promise<unknown>;
  set(key: string, bytes: Uint8Array): Promise<void>;
  del(key: string): Promise<void>;
}

/** Storage would not keep or give back a save. The message is fit for the player. */
export class StorageError extends Error {}

/** How far a shelf can be trusted to keep what it has accepted. */
export interface Durability {
  /** What the list of saves should say about it. */
  readonly warning: string | undefined;
  /** Saves may not outlast the browser's window, so exporting is offered beside saving. */
  readonly isFleeting: boolean;
  onSaved?(): void;
}

/** Anything else that is found on a shelf reads as an empty, and so damaged, file. */
export function bytesOf(kept: unknown): Uint8Array {
  return kept instanceof Uint8Array ? kept : new Uint8Array();
}
