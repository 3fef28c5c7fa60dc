import { editText } from '../../../content/edit/edit-text.ts';
import type { Edit } from '../../../content/edit/edit.ts';
import { EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { renameItem } from '../../../content/edit/item-edits.ts';
import { errorMessage } from '../../../content/files.ts';
import type { LoadedLevel, Mission } from '../../../content/level/load-level.ts';
import { hasErrors, sortProblems, type Problem } from '../../../content/problems.ts';
import { nameOf } from '../../../rules/names.ts';
import type { Notice } from '../../../ui/notice.tsx';
import type { EditorHost, LevelOrigin } from '../host.ts';
import type { BackupStore } from './backup-store.ts';
import { DesignChecker } from './design-checker.ts';
import { buildDownload } from './download.ts';
import { ModIndex } from './mod-index.ts';
import { Recovery, type OrphanedBackup } from './recovery.ts';
import { WorkingCopy } from './working-copy.ts';

const BACKUP_FAILED = 'The browser will not keep unsaved work for this page. Save before you close it.';
/**
 * The pause between backups of typed text, as a multiple of one backup's duration, so that a large level does not slow
 * typing.
 */
const TYPING_BACKOFF = 4;

/** Computes a change's edits from the current model. */
export type EditPlanner = (model: EditorModel) => readonly Edit[] | Promise<readonly Edit[]>;

/** The level that is being edited: its files, the model loaded from them, and its problems. Changes run one at a time. */
export class Project {
  readonly workingCopy: WorkingCopy;
  readonly checker: DesignChecker;
  readonly recovery: Recovery;
  /** Undefined while a file is not valid JSON, because the level cannot then be edited here. */
  model: EditorModel | undefined;
  /** The last version that had no errors. */
  mission: Mission | undefined;
  notice: Notice | undefined;
  /** Why the last save failed, such as a server that has stopped. */
  saveFailure: string | undefined;
  /** Set while a closing page commits typed text. A step that starts then must not wait for the network. */
  isClosing = false;
  private readonly index: ModIndex;
  private loadProblems: readonly Problem[] = [];
  private queue: Promise<void> = Promise.resolve();
  private pendingChanges = 0;
  private typing: EditPlanner | undefined;
  private typingTimer: ReturnType<typeof setTimeout> | undefined;
  /** Delay in milliseconds before the next backup of typed text. */
  private typingDelay = 0;
  /** The position that a level with no PlayerStart was last played from. */
  private temporaryStart: readonly number[] | undefined;

  constructor(
    private readonly host: EditorHost,
    backups: BackupStore,
    private readonly onChange: () => void,
  ) {
    this.workingCopy = new WorkingCopy(host.origin);
    this.checker = new DesignChecker(onChange);
    this.recovery = new Recovery(backups, host.origin, this.workingCopy);
    this.index = new ModIndex(host.origin, this.workingCopy);
  }

  get problems(): Problem[] {
    return sortProblems([...this.loadProblems, ...(this.checker.warnings ?? [])]);
  }

  get hasErrors(): boolean {
    return hasErrors(this.loadProblems);
  }

  /** Whether one of the modder's changes is still queued or running. */
  get isChanging(): boolean {
    return this.pendingChanges > 0;
  }

  open(): Promise<void> {
    return this.change(async () => {
      await this.workingCopy.open();
      await Promise.all([this.index.refresh(), this.recovery.findOrphans()]);
      const newest = this.recovery.orphans.find(({ isOfOtherVersion }) => !isOfOtherVersion);
      if (newest) await this.restoreNow(newest);
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.typingTimer);
    await this.queue;
    this.checker.dispose();
    await this.recovery.close();
  }

  /**
   * Queues an edit.
   * @param plan Called when the edit's turn comes, with the model as it is by then.
   */
  edit(label: string, plan: (model: EditorModel) => readonly Edit[]): Promise<void> {
    return this.change(() => this.model !== undefined && this.workingCopy.draft.edit(label, plan(this.model)));
  }

  /** Also updates the mod's scenarios, and other levels that share a library, in the same step. */
  rename(subject: LevelItem, name: string, onRenamed: (renamed: readonly LevelItem[]) => void): Promise<void> {
    const { isClosing } = this;
    return this.change(async () => {
      if (!isClosing) await this.index.refresh();
      const { model } = this;
      if (!model?.owns(subject)) return false;
      const { edits, made } = renameItem(model, subject, name);
      const outside = await this.index.rename(model, subject, name);
      const others = new Set(outside.edits.map(({ file }) => file));
      const updated = others.size > 0 ? [`Also renamed in ${[...others].join(', ')}.`] : [];
      const text = [...outside.failures, ...updated].join(' ');
      if (text) this.notice = { text, bad: outside.failures.length > 0 };
      onRenamed(made);
      return this.workingCopy.draft.edit('Rename', [...edits, ...outside.edits]);
    });
  }

  undo(): Promise<void> {
    return this.change(() => this.workingCopy.draft.undo());
  }

  redo(): Promise<void> {
    return this.change(() => this.workingCopy.draft.redo());
  }

  syncWithDisk(): Promise<void> {
    return this.enqueue(async () => {
      // The file watcher also reports the editor's own saves, and that must not clear the save's notice.
      if (await this.workingCopy.syncWithDisk()) this.notice = undefined;
    });
  }

  /** Discards the unsaved work in these files, as a step that can be undone. */
  revert(files: readonly string[]): Promise<void> {
    return this.change(() => this.workingCopy.revert(files));
  }

  /** @param overwrite Conflicting files whose version on disk the modder has chosen to replace. */
  save(overwrite: readonly string[] = []): Promise<void> {
    const { write } = this.host.origin;
    return this.change(() => {
      this.workingCopy.resolveConflicts(overwrite);
      return write ? this.writeFiles(write) : this.downloadNow();
    });
  }

  download(): Promise<void> {
    return this.change(() => this.downloadNow());
  }

  findOrphans(): Promise<void> {
    // If the server is unreachable, the backups cannot be compared with the files, so the last list is kept.
    return this.enqueue(() => this.recovery.findOrphans().then(unchanged, unchanged));
  }

  restore(orphan: OrphanedBackup): Promise<void> {
    return this.change(() => this.restoreNow(orphan));
  }

  discard(orphan: OrphanedBackup): Promise<void> {
    return this.change(() => this.recovery.discard(orphan).then(unchanged));
  }

  /**
   * Backs up the edits that a field's uncommitted text would make, without applying them. A closing or crashing tab may
   * have no time to commit the text.
   * @param plan Undefined once the text has been committed or discarded.
   */
  setTyping(plan: EditPlanner | undefined): void {
    this.typing = plan;
    this.typingTimer ??= setTimeout(() => {
      this.queue = this.queue.then(async () => {
        const start = performance.now();
        this.typingTimer = undefined;
        await this.backUp();
        this.typingDelay = TYPING_BACKOFF * (performance.now() - start);
      });
    }, this.typingDelay);
  }

  /** Writes the backup again, in case another tab could not see this one's lock and took the backup over. */
  renewBackup(): Promise<void> {
    return (this.queue = this.queue.then(() => this.backUp(true)));
  }

  /** The edits that `rename` would make, based on the last snapshot of the mod's files. */
  async renameEdits(model: EditorModel, subject: LevelItem, name: string): Promise<Edit[]> {
    return [...renameItem(model, subject, name).edits, ...(await this.index.rename(model, subject, name)).edits];
  }

  /** Loads the level with its unsaved work. If it has no PlayerStart, a temporary one is put at `at`. */
  async loadPlayable(at = this.temporaryStart): Promise<LoadedLevel> {
    await this.queue;
    const { model, mission, loadProblems: problems } = this;
    if (this.hasErrors) return { value: undefined, problems };
    if (!model || !at || model.analysis.start !== undefined) return { value: mission, problems };
    this.temporaryStart = at;
    const start = {
      file: model.main,
      path: ['entities', model.freeName('entities', 'start')],
      value: { is: nameOf(model.world, model.mission.rules.types.PlayerStart), at },
    };
    const text = editText(this.workingCopy.draft.texts.get(model.main) ?? '', [start]);
    return this.workingCopy.load(new Map([[model.main, text]]));
  }

  private async restoreNow(orphan: OrphanedBackup): Promise<void> {
    await this.recovery.restore(orphan);
    this.notice = { text: 'Your unsaved work is back. Revert discards it.' };
  }

  private async downloadNow(): Promise<false> {
    const { name, content } = await buildDownload(this.host.origin, this.workingCopy.unsaved);
    this.host.download(name, content);
    this.notice = { text: `Downloaded ${name}.` };
    return false;
  }

  /** Says "Saved." only if the disk then has what the editor shows. Returns whether the level must be rebuilt. */
  private async writeFiles(write: NonNullable<LevelOrigin['write']>): Promise<boolean> {
    const { workingCopy } = this;
    this.saveFailure = undefined;
    try {
      await workingCopy.syncWithDisk();
      const written = await workingCopy.save(write);
      // A rejected write means that the file changed on disk a moment ago.
      if (workingCopy.unsaved.size > 0) await workingCopy.syncWithDisk();
      const left = [...workingCopy.unsaved.keys()];
      if (left.length > 0) this.notice = { text: `${left.join(', ')} could not be written.`, bad: true };
      else this.notice = { text: written.length > 0 ? 'Saved.' : 'There is nothing to save.' };
    } catch (error) {
      this.saveFailure = errorMessage(error);
      this.notice = { text: `Saving failed: ${this.saveFailure}`, bad: true };
    }
    return true;
  }

  /** Queues a change that the modder made, and clears the last notice. */
  private change(act: () => unknown): Promise<void> {
    this.pendingChanges++;
    return this.enqueue(async () => {
      this.notice = undefined;
      try {
        return await act();
      } finally {
        this.pendingChanges--;
      }
    });
  }

  /**
   * Queues an action, followed by a backup and a rebuild.
   * @param act Returns false if it changed no text, which skips the rebuild.
   */
  private enqueue(act: () => unknown): Promise<void> {
    return (this.queue = this.queue
      .then(async () => {
        const changed = (await act()) !== false;
        await this.backUp();
        if (changed) await this.rebuild();
      })
      .catch((error: unknown) => void (this.notice = { text: `That failed: ${errorMessage(error)}`, bad: true }))
      .then(this.onChange));
  }

  /** @param force Writes even if the work has not changed. */
  private async backUp(force = false): Promise<void> {
    const { workingCopy, model, typing } = this;
    // Text that cannot be applied is reported when it is committed.
    const typed =
      model &&
      typing &&
      (await (async () => workingCopy.unsavedWorkAfter(await typing(model)))().catch(() => undefined));
    this.recovery.backUp(typed ?? workingCopy.unsavedWork, force).catch(() => {
      this.notice = { text: BACKUP_FAILED, bad: true };
      this.onChange();
    });
  }

  private async rebuild(): Promise<void> {
    const { value, partial, problems } = await this.workingCopy.load();
    // The loader recovers from a missing comma or a repeated key, but an edit to such a text could land anywhere.
    const isValidJson = partial?.catalogue.parts.every(({ document }) => document.problems.length === 0);
    this.model = partial && isValidJson ? new EditorModel(partial) : undefined;
    this.mission = value ?? this.mission;
    this.loadProblems = problems;
    const { plugins, origin } = this.host;
    this.checker.check(value && { bundle: value.bundle, stock: origin.files.stock, plugins });
  }
}

const unchanged = (): false => false;
