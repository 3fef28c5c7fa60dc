import type { UnsavedFiles } from './working-copy.ts';

/** The unsaved work of one editor. */
export interface Backup {
  readonly id: string;
  /** The `key` of the level's `LevelOrigin`. */
  readonly level: string;
  /** Milliseconds since 1970, or 0 if unknown. */
  readonly changedAt: number;
  readonly files: UnsavedFiles;
}

/** The browser storage and locks that `BackupStore` uses. All tabs of a site share them. */
export interface BackupStorage {
  /** Release 0.1 stored only the files, under the level's key. */
  entries(): Promise<[string, Backup | UnsavedFiles][]>;
  set(id: string, backup: Backup): Promise<void>;
  del(id: string): Promise<void>;
  /** Marks an id as in use until the result is called or the tab closes. */
  lock(id: string): Promise<() => Promise<void>>;
  lockedIds(): Promise<readonly string[]>;
}

/** One page's access to the backups. Each editor writes under an id of its own, so that no tab erases another's work. */
export class BackupStore {
  /** Backups that storage has not confirmed. They stay available for as long as the page lives. */
  private readonly unconfirmed = new Map<string, Backup>();

  constructor(private readonly storage: BackupStorage) {}

  /** Whether closing the page now could lose work. */
  get isAtRisk(): boolean {
    return this.unconfirmed.size > 0;
  }

  lock(id: string): Promise<() => Promise<void>> {
    return this.storage.lock(id);
  }

  async write(backup: Backup): Promise<void> {
    this.unconfirmed.set(backup.id, backup);
    await this.storage.set(backup.id, backup);
    if (this.unconfirmed.get(backup.id) === backup) this.unconfirmed.delete(backup.id);
  }

  /** A storage failure is ignored. The backup is then offered again later, which loses nothing. */
  async remove(id: string): Promise<void> {
    this.unconfirmed.delete(id);
    await this.storage.del(id).catch(() => undefined);
  }

  /** The backups whose editor has closed, newest first. */
  async orphans(): Promise<Backup[]> {
    const stored = await this.storage.entries().catch(() => []);
    const locked = await this.storage.lockedIds();
    const backups = stored.map(([id, value]) => ('files' in value ? value : migrate(id, value)));
    const byId = new Map([...backups, ...this.unconfirmed.values()].map((backup) => [backup.id, backup]));
    return [...byId.values()].filter(({ id }) => !locked.includes(id)).toSorted((a, b) => b.changedAt - a.changedAt);
  }
}

const migrate = (key: string, files: UnsavedFiles): Backup => ({ id: key, level: key, changedAt: 0, files });
