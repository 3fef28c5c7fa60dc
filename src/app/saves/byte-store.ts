/** An asynchronous key-value store of bytes. Each write is atomic. */
export interface ByteStore {
  entries(): Promise<[string, unknown][]>;
  get(key: string): Promise<unknown>;
  set(key: string, bytes: Uint8Array): Promise<void>;
  del(key: string): Promise<void>;
}

/** Storage failed to write or read a save. The message can be shown to the player. */
export class StorageError extends Error {}

/** How far a store can be trusted to keep what it has accepted. */
export interface Durability {
  /** A warning to show in the list of saves. */
  readonly warning: string | undefined;
  /** Whether saves may be lost when the browser closes. If so, exporting is offered beside saving. */
  readonly isEphemeral: boolean;
  onSaved?(): void;
}

/** A stored value as bytes. A value of any other type reads as an empty file, which is then listed as damaged. */
export function bytesOf(stored: unknown): Uint8Array {
  return stored instanceof Uint8Array ? stored : new Uint8Array();
}
