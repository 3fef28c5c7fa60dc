import { editText } from '../../../content/edit/edit-text.ts';
import type { Edit } from '../../../content/edit/edit.ts';
import { Model, type Subject } from '../../../content/edit/model.ts';
import { rename } from '../../../content/edit/naming.ts';
import { causeOf } from '../../../content/files.ts';
import type { LoadedLevel, Mission } from '../../../content/level/load-level.ts';
import { hasErrors, sortProblems, type Problem } from '../../../content/problems.ts';
import { nameOf } from '../../../rules/names.ts';
import type { Notice } from '../../../ui/notice.tsx';
import type { EditorHost, Origin } from '../host.ts';
import type { BackupStore } from './backup-store.ts';
import { Checker } from './checker.ts';
import { Desk } from './desk.ts';
import { downloadOf } from './download.ts';
import { ModIndex } from './mod-index.ts';
import { Recovery, type Leftover } from './recovery.ts';

const NOT_KEPT = 'The browser will not keep unsaved work for this page. Save before you close it.';
/** The pause between two backups of typed text, as a multiple of what one costs, so that a large level does not slow typing. */
const TYPING_REST = 4;

export type Plan = (model: Model) => readonly Edit[] | Promise<readonly Edit[]>;

/** The level that is being edited: its files, what they come to, and what is wrong with them. Changes happen one at a time. */
export class Project {
  readonly desk: Desk;
  readonly checker: Checker;
  readonly recovery: Recovery;
  /** None while the level is no sound JSON, and so cannot be edited here. */
  model: Model | undefined;
  /** The last version that had no errors. */
  mission: Mission | undefined;
  notice: Notice | undefined;
  /** Why the last save failed, such as a server that has stopped. */
  saveFailure: string | undefined;
  /** Set while a closing page commits typed text. A step that starts then must not wait for the network. */
  isClosing = false;
  private readonly index: ModIndex;
  private loadProblems: readonly Problem[] = [];
  private busy: Promise<void> = Promise.resolve();
  private pendingChanges = 0;
  private typing: Plan | undefined;
  private typingTimer: ReturnType<typeof setTimeout> | undefined;
  /** Milliseconds. */
  private typingDelay = 0;
  /** Where a level with no start was last played from. */
  private lentStart: readonly number[] | undefined;

  constructor(
    private readonly host: EditorHost,
    backups: BackupStore,
    private readonly onChange: () => void,
  ) {
    this.desk = new Desk(host.origin);
    this.checker = new Checker(onChange);
    this.recovery = new Recovery(backups, host.origin, this.desk);
    this.index = new ModIndex(host.origin, this.desk);
  }

  get problems(): Problem[] {
    return sortProblems([...this.loadProblems, ...(this.checker.warnings ?? [])]);
  }

  get hasErrors(): boolean {
    return hasErrors(this.loadProblems);
  }

  /** Whether one of the author's steps is still waiting for its turn or running. */
  get isChanging(): boolean {
    return this.pendingChanges > 0;
  }

  open(): Promise<void> {
    return this.change(async () => {
      await this.desk.open();
      await Promise.all([this.index.refresh(), this.recovery.findLeftovers()]);
      const newest = this.recovery.leftovers.find(({ isOfOtherVersion }) => !isOfOtherVersion);
      if (newest) await this.restoreNow(newest);
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.typingTimer);
    await this.busy;
    this.checker.dispose();
    await this.recovery.close();
  }

  /** @param plan Called in its turn, with the level as it is by then. */
  edit(label: string, plan: (model: Model) => readonly Edit[]): Promise<void> {
    return this.change(() => this.model !== undefined && this.desk.draft.edit(label, plan(this.model)));
  }

  /** Also updates the mod's scenarios, and other levels that share a library, in the same step. */
  rename(subject: Subject, name: string, onRenamed: (renamed: readonly Subject[]) => void): Promise<void> {
    const { isClosing } = this;
    return this.change(async () => {
      if (!isClosing) await this.index.refresh();
      const { model } = this;
      if (!model?.owns(subject)) return false;
      const { edits, made } = rename(model, subject, name);
      const outside = await this.index.rename(model, subject, name);
      const others = new Set(outside.edits.map(({ file }) => file));
      const updated = others.size > 0 ? [`Also renamed in ${[...others].join(', ')}.`] : [];
      const text = [...outside.failures, ...updated].join(' ');
      if (text) this.notice = { text, bad: outside.failures.length > 0 };
      onRenamed(made);
      return this.desk.draft.edit('Rename', [...edits, ...outside.edits]);
    });
  }

  undo(): Promise<void> {
    return this.change(() => this.desk.draft.undo());
  }

  redo(): Promise<void> {
    return this.change(() => this.desk.draft.redo());
  }

  followDisk(): Promise<void> {
    return this.enqueue(async () => {
      // The watcher reports the editor's own saves too, and that must not hide what the save has said.
      if (await this.desk.followDisk()) this.notice = undefined;
    });
  }

  /** Discards the unsaved work in these files, as a step that can be undone. */
  revert(files: readonly string[]): Promise<void> {
    return this.change(() => this.desk.revert(files));
  }

  /** @param overwrite Clashing files whose version on disk the author has chosen to replace. */
  save(overwrite: readonly string[] = []): Promise<void> {
    const { write } = this.host.origin;
    return this.change(() => {
      this.desk.resolveClashes(overwrite);
      return write ? this.writeFiles(write) : this.downloadNow();
    });
  }

  download(): Promise<void> {
    return this.change(() => this.downloadNow());
  }

  findLeftovers(): Promise<void> {
    // With the server gone nothing can be compared, and the last list stands.
    return this.enqueue(() => this.recovery.findLeftovers().then(unchanged, unchanged));
  }

  restore(leftover: Leftover): Promise<void> {
    return this.change(() => this.restoreNow(leftover));
  }

  discard(leftover: Leftover): Promise<void> {
    return this.change(() => this.recovery.discard(leftover).then(unchanged));
  }

  /**
   * Backs up the edits that the text in a field would make, without making them. A closing or crashing tab may leave
   * no time to do that.
   * @param plan None once the text has been committed or dropped.
   */
  setTyping(plan: Plan | undefined): void {
    this.typing = plan;
    this.typingTimer ??= setTimeout(() => {
      this.busy = this.busy.then(async () => {
        const start = performance.now();
        this.typingTimer = undefined;
        await this.backUp();
        this.typingDelay = TYPING_REST * (performance.now() - start);
      });
    }, this.typingDelay);
  }

  /** Writes the backup again, in case a tab that could not tell that this one is open has taken it over. */
  renewBackup(): Promise<void> {
    return (this.busy = this.busy.then(() => this.backUp(true)));
  }

  /** What `rename` would do, going by the files as they were last listed. */
  async renameEdits(model: Model, subject: Subject, name: string): Promise<Edit[]> {
    return [...rename(model, subject, name).edits, ...(await this.index.rename(model, subject, name)).edits];
  }

  /** The level as it stands. If it has no start, it is lent one at `at`, or else where it last was. */
  async playable(at = this.lentStart): Promise<LoadedLevel> {
    await this.busy;
    const { model, mission, loadProblems: problems } = this;
    if (this.hasErrors) return { value: undefined, problems };
    if (!model || !at || model.survey.start !== undefined) return { value: mission, problems };
    this.lentStart = at;
    const start = {
      file: model.main,
      path: ['entities', model.freeName('entities', 'start')],
      value: { is: nameOf(model.world, model.mission.rules.types.PlayerStart), at },
    };
    const text = editText(this.desk.draft.texts.get(model.main) ?? '', [start]);
    return this.desk.load(new Map([[model.main, text]]));
  }

  private async restoreNow(leftover: Leftover): Promise<void> {
    await this.recovery.restore(leftover);
    this.notice = { text: 'Your unsaved work is back. Revert discards it.' };
  }

  private async downloadNow(): Promise<false> {
    const { name, content } = await downloadOf(this.host.origin, this.desk.unsaved);
    this.host.download(name, content);
    this.notice = { text: `Downloaded ${name}.` };
    return false;
  }

  /** Says "Saved." only if the disk then has what the editor shows. Returns whether the level must be rebuilt. */
  private async writeFiles(write: NonNullable<Origin['write']>): Promise<boolean> {
    const { desk } = this;
    this.saveFailure = undefined;
    try {
      await desk.followDisk();
      const written = await desk.save(write);
      // A write that was refused means that the file changed a moment ago.
      if (desk.unsaved.size > 0) await desk.followDisk();
      const left = [...desk.unsaved.keys()];
      if (left.length > 0) this.notice = { text: `${left.join(', ')} could not be written.`, bad: true };
      else this.notice = { text: written.length > 0 ? 'Saved.' : 'There is nothing to save.' };
    } catch (error) {
      this.saveFailure = causeOf(error);
      this.notice = { text: `Saving failed: ${this.saveFailure}`, bad: true };
    }
    return true;
  }

  /** A step of the author's, which ends the last notice. */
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

  /** @param act Gives false if it has changed no text. */
  private enqueue(act: () => unknown): Promise<void> {
    return (this.busy = this.busy
      .then(async () => {
        const changed = (await act()) !== false;
        await this.backUp();
        if (changed) await this.rebuild();
      })
      .catch((error: unknown) => void (this.notice = { text: `That failed: ${causeOf(error)}`, bad: true }))
      .then(this.onChange));
  }

  /** @param force Writes even if the work has not changed. */
  private async backUp(force = false): Promise<void> {
    const { desk, model, typing } = this;
    // Text that cannot be applied is reported when it is committed.
    const typed = model && typing && (await (async () => desk.workAfter(await typing(model)))().catch(() => undefined));
    this.recovery.backUp(typed ?? desk.work, force).catch(() => {
      this.notice = { text: NOT_KEPT, bad: true };
      this.onChange();
    });
  }

  private async rebuild(): Promise<void> {
    const { value, partial, problems } = await this.desk.load();
    // The loader gets over a missing comma or a repeated key, but an edit of such a text could land anywhere.
    const isSound = partial?.catalogue.parts.every(({ document }) => document.problems.length === 0);
    this.model = partial && isSound ? new Model(partial) : undefined;
    this.mission = value ?? this.mission;
    this.loadProblems = problems;
    const { plugins, origin } = this.host;
    this.checker.check(value && { bundle: value.bundle, stock: origin.files.stock, plugins });
  }
}

const unchanged = (): false => false;
