import CRC32 from 'crc-32';
import { causeOf } from '../../content/files.ts';
import { bytesOf, type Durability, type Shelf } from './shelf.ts';
import { freeSlot } from './slots.ts';

/** A key becomes a file's name, at up to three bytes a character. */
const MAX_KEY_LENGTH = 72;

const receiptFor = (key: string, bytes: Uint8Array): string => `copied ${CRC32.buf(bytes, CRC32.str(key)) >>> 0}`;

/**
 * The shelf under `lampblack play`. A browser keeps storage by port, so saves go to disk. The browser's shelf takes
 * them while the disk cannot, and whatever is found there is copied to disk, once, beside what the disk has.
 */
export class DiskFirstShelf implements Shelf, Durability {
  readonly isFleeting = false;
  warning: string | undefined;
  /** The disk as last seen, which still serves after the server has been stopped. */
  private onDisk = new Map<string, unknown>();
  /** What the browser alone holds. */
  private pending = new Map<string, unknown>();
  /** Receipts that the disk is known to hold. */
  private readonly copied = new Set<string>();
  private busy: Promise<unknown> = Promise.resolve();

  /** @param receipts Notes on disk what has been copied, so that a save that is deleted does not come back. */
  constructor(
    private readonly disk: Shelf,
    private readonly browser: Shelf,
    private readonly receipts: Shelf,
  ) {}

  entries(): Promise<[string, unknown][]> {
    return this.afterSync(async () => [...new Map([...this.onDisk, ...this.pending])]);
  }

  get(key: string): Promise<unknown> {
    return this.afterSync(async () => this.pending.get(key) ?? this.onDisk.get(key));
  }

  set(key: string, bytes: Uint8Array): Promise<void> {
    return this.inTurn(async () => {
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
      // The original of a copy only takes up room, and the browser may have denied storage altogether.
      await this.browser.del(key).catch(() => undefined);
    });
  }

  private async sync(): Promise<void> {
    const local = await this.browser.entries().catch(() => []);
    const isNew = ([key, kept]: [string, unknown]): boolean => !this.copied.has(receiptFor(key, bytesOf(kept)));
    try {
      this.onDisk = new Map(await this.disk.entries());
      if (local.some(isNew)) for (const [key] of await this.receipts.entries()) this.copied.add(key);
      for (const [key, kept] of local.filter(isNew)) await this.copy(key, bytesOf(kept));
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
    this.warning = `New saves stay in this browser for now. ${causeOf(error)}`;
  }

  private afterSync<T>(work: () => Promise<T>): Promise<T> {
    return this.inTurn(() => this.sync().then(work));
  }

  /** Two syncs at once would both copy the same save. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.busy.then(work);
    this.busy = turn.catch(() => undefined);
    return turn;
  }
}
