import CRC32 from 'crc-32';
import { errorMessage } from '../../content/files.ts';
import { bytesOf, type ByteStore, type Durability } from './byte-store.ts';
import { freeSlot } from './slots.ts';

/** A key becomes a file's name, at up to three bytes a character. */
const MAX_KEY_LENGTH = 72;

const receiptFor = (key: string, bytes: Uint8Array): string => `copied ${CRC32.buf(bytes, CRC32.str(key)) >>> 0}`;

/**
 * The store under `lampblack play`. A browser's storage belongs to one port, so saves go to disk. The browser's store
 * is the fallback while the disk fails. Whatever is found there is copied to disk once, and replaces nothing.
 */
export class DiskFirstStore implements ByteStore, Durability {
  readonly isEphemeral = false;
  warning: string | undefined;
  /** The disk as last seen, which still serves after the server has been stopped. */
  private onDisk = new Map<string, unknown>();
  /** Entries of the browser's store that have not been copied to disk. */
  private pending = new Map<string, unknown>();
  /** Receipts that the disk is known to hold. */
  private readonly copied = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();

  /** @param receipts Records on disk which entries have been copied, so that a deleted save is not copied again. */
  constructor(
    private readonly disk: ByteStore,
    private readonly browser: ByteStore,
    private readonly receipts: ByteStore,
  ) {}

  entries(): Promise<[string, unknown][]> {
    return this.afterSync(async () => [...new Map([...this.onDisk, ...this.pending])]);
  }

  get(key: string): Promise<unknown> {
    return this.afterSync(async () => this.pending.get(key) ?? this.onDisk.get(key));
  }

  set(key: string, bytes: Uint8Array): Promise<void> {
    return this.enqueue(async () => {
      try {
        await this.disk.set(key, bytes);
        this.onDisk.set(key, bytes);
      } catch (error) {
        this.warn(error);
        await this.browser.set(key, bytes);
      }
    });
  }

  del(key: string): Promise<void> {
    return this.afterSync(async () => {
      if (this.pending.has(key)) return this.browser.del(key);
      await this.disk.del(key);
      this.onDisk.delete(key);
      // Deleting the browser's original only frees space, so a failure, as when storage is denied, is ignored.
      await this.browser.del(key).catch(() => undefined);
    });
  }

  private async sync(): Promise<void> {
    const local = await this.browser.entries().catch(() => []);
    const isNew = ([key, stored]: [string, unknown]): boolean => !this.copied.has(receiptFor(key, bytesOf(stored)));
    try {
      this.onDisk = new Map(await this.disk.entries());
      if (local.some(isNew)) for (const [key] of await this.receipts.entries()) this.copied.add(key);
      for (const [key, stored] of local.filter(isNew)) await this.copy(key, bytesOf(stored));
      this.warning = undefined;
    } catch (error) {
      this.warn(error);
    }
    this.pending = new Map(local.filter(isNew));
  }

  private async copy(key: string, bytes: Uint8Array): Promise<void> {
    const slot = freeSlot(key.slice(0, MAX_KEY_LENGTH), new Set(this.onDisk.keys()));
    const receipt = receiptFor(key, bytes);
    await this.disk.set(slot, bytes);
    this.onDisk.set(slot, bytes);
    await this.receipts.set(receipt, new Uint8Array());
    this.copied.add(receipt);
  }

  private warn(error: unknown): void {
    this.warning = `New saves stay in this browser for now. ${errorMessage(error)}`;
  }

  private afterSync<T>(work: () => Promise<T>): Promise<T> {
    return this.enqueue(() => this.sync().then(work));
  }

  /** Runs one operation at a time, because two syncs at once would both copy the same save. */
  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
