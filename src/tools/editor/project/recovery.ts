import { IN_MEMORY_KEY_PREFIX, type LevelOrigin } from '../host.ts';
import type { Backup, BackupStore } from './backup-store.ts';
import type { UnsavedFiles, WorkingCopy } from './working-copy.ts';

/** A closed editor's backup that can be restored here. */
export interface OrphanedBackup extends Backup {
  /** It was made on a different version of a dropped mod or a save's level, so it is never restored automatically. */
  readonly isOfOtherVersion: boolean;
}

const newId = (): string => `backup ${crypto.getRandomValues(new Uint32Array(3)).join('-')}`;

const isSameWork = (a: UnsavedFiles, b: UnsavedFiles): boolean =>
  a.size === b.size &&
  [...a].every(([file, { before, text }]) => b.get(file)?.text === text && b.get(file)?.before === before);

/** Backs up one editor's unsaved work, and finds the work that closed editors left for the same level. */
export class Recovery {
  orphans: readonly OrphanedBackup[] = [];
  private readonly id = newId();
  private readonly unlock: Promise<() => Promise<void>>;
  private last: Backup;

  constructor(
    private readonly store: BackupStore,
    private readonly origin: LevelOrigin,
    private readonly workingCopy: WorkingCopy,
  ) {
    this.unlock = store.lock(this.id);
    this.last = { id: this.id, level: origin.key, changedAt: 0, files: new Map() };
  }

  /**
   * Rejects if the browser will not store the work.
   * @param force Writes even if the work has not changed.
   */
  async backUp(files: UnsavedFiles, force = false): Promise<void> {
    if (!isSameWork(files, this.last.files)) this.last = { ...this.last, changedAt: Date.now(), files };
    else if (!force) return;
    await (files.size > 0 ? this.store.write(this.last) : this.store.remove(this.id));
  }

  async findOrphans(): Promise<void> {
    const { origin, workingCopy, store } = this;
    const orphans: OrphanedBackup[] = [];
    for (const backup of await store.orphans()) {
      if (backup.id === this.id || !(await this.isRelated(backup))) continue;
      if (await workingCopy.matches(backup.files, ({ text }) => text)) {
        // The files already contain this work. A saved game is not a safe place for it, so in that case the backup
        // stays.
        if (origin.kind !== 'save') await store.remove(backup.id);
        continue;
      }
      const isOfThisVersion =
        origin.kind === 'served' ||
        (backup.level === origin.key && (await workingCopy.matches(backup.files, ({ before }) => before)));
      orphans.push({ ...backup, isOfOtherVersion: !isOfThisVersion });
    }
    this.orphans = orphans;
  }

  /** Restores an orphaned backup. The current unsaved work becomes an orphaned backup in its place. */
  async restore(orphan: OrphanedBackup): Promise<void> {
    const displaced = this.last;
    await this.workingCopy.restore(orphan.files);
    this.orphans = this.orphans.filter(({ id }) => id !== orphan.id);
    const writes: Promise<void>[] = [];
    if (displaced.files.size > 0 && !isSameWork(displaced.files, orphan.files)) {
      const parked = { ...displaced, id: newId() };
      this.orphans = [{ ...parked, isOfOtherVersion: false }, ...this.orphans];
      writes.push(this.store.write(parked));
    }
    // Remove the old backup only after the new ones are stored.
    await Promise.all([...writes, this.backUp(this.workingCopy.unsavedWork, true)]).then(
      () => this.store.remove(orphan.id),
      () => undefined,
    );
  }

  async discard({ id }: OrphanedBackup): Promise<void> {
    this.orphans = this.orphans.filter((each) => each.id !== id);
    await this.store.remove(id);
  }

  /** Makes this editor's backup available to the next one. */
  async close(): Promise<void> {
    const unlock = await this.unlock;
    await unlock();
  }

  /**
   * Whether a backup belongs to this level. The key of a dropped or saved level contains the level's name, which the
   * work may have changed, so a match of the original text counts too.
   */
  private async isRelated({ level, files }: Backup): Promise<boolean> {
    const { kind, key, main } = this.origin;
    if (level === key) return true;
    if (kind === 'served' || !level.startsWith(IN_MEMORY_KEY_PREFIX) || !files.has(main)) return false;
    return this.workingCopy.matches(files, ({ before }) => before);
  }
}
