import type { Edit } from '../../../content/edit/edit.ts';
import { editText } from '../../../content/edit/edit-text.ts';
import { Model } from '../../../content/edit/model.ts';
import { causeOf } from '../../../content/files.ts';
import type { Mission } from '../../../content/level/load-level.ts';
import { hasErrors, sortProblems, type Problem } from '../../../content/problems.ts';
import { nameOf } from '../../../rules/names.ts';
import type { Notice } from '../../../ui/notice.tsx';
import type { EditorHost } from '../host.ts';
import { Checker } from './checker.ts';
import { Desk } from './desk.ts';
import { keepUnsaved, recallUnsaved } from './unsaved.ts';

const NOT_KEPT = 'The browser will not keep unsaved work for this page. Save before you close it.';

/** The level that is being edited: its files, what they come to, and what is wrong with them. Changes happen one at a time. */
export class Project {
  readonly desk: Desk;
  readonly checker: Checker;
  /** None while the level is no sound JSON, and so cannot be edited here. */
  model: Model | undefined;
  /** The last version that had no errors. */
  mission: Mission | undefined;
  notice: Notice | undefined;
  /** Whether the browser has all that is unsaved. */
  isKept = true;
  private loadProblems: readonly Problem[] = [];
  private busy: Promise<void> = Promise.resolve();

  constructor(
    private readonly host: EditorHost,
    private readonly onChange: () => void,
  ) {
    this.desk = new Desk(host.origin);
    this.checker = new Checker(onChange);
  }

  get problems(): Problem[] {
    return sortProblems([...this.loadProblems, ...(this.checker.warnings ?? [])]);
  }

  get hasErrors(): boolean {
    return hasErrors(this.loadProblems);
  }

  open(): Promise<void> {
    return this.change(async () => {
      await this.desk.open();
      const unsaved = await recallUnsaved(this.host.origin.key).catch(() => new Map());
      if (await this.desk.restore(unsaved))
        this.notice = { text: 'Your unsaved work is back. Undo, to see the file as it is.' };
    });
  }

  /** @param plan Called in its turn, with the level as it is by then. */
  edit(label: string, plan: (model: Model) => readonly Edit[]): Promise<void> {
    return this.change(() => this.model !== undefined && this.desk.draft.edit(label, plan(this.model)));
  }

  undo(): Promise<void> {
    return this.change(() => this.desk.draft.undo());
  }

  redo(): Promise<void> {
    return this.change(() => this.desk.draft.redo());
  }

  /** @param yields Drops what is unsaved, as a step that can be undone. */
  followDisk(yields = false): Promise<void> {
    return this.enqueue(async () => {
      // The watcher reports the editor's own saves too, and that must not hide what the save has said.
      if (await this.desk.followDisk(yields)) this.notice = undefined;
    });
  }

  /** @param insists Writes over what has changed on disk. */
  save(insists = false): Promise<void> {
    const { write } = this.host.origin;
    return this.change(async () => {
      if (write) await this.desk.save(write, insists);
      else this.download();
      if (write && this.desk.clashes.length === 0) this.notice = { text: 'Saved.' };
      return false;
    });
  }

  /** The files that have changed, or else the level's own. */
  download(): void {
    const { unsaved, draft } = this.desk;
    const files = unsaved.size > 0 ? [...unsaved.keys()] : [this.host.origin.main];
    for (const file of files) this.host.download(file.replace(/^.*\//, ''), draft.texts.get(file) ?? '');
  }

  /** The level as it stands. If it has no start, it is lent one there. */
  async playable(at: readonly number[]): Promise<Mission | undefined> {
    await this.busy;
    const { model, mission } = this;
    if (this.hasErrors) return undefined;
    if (!model || model.survey.start !== undefined) return mission;
    const start = {
      file: model.main,
      path: ['entities', model.freeName('entities', 'start')],
      value: { is: nameOf(model.world, model.mission.book.types.PlayerStart), at },
    };
    const text = editText(this.desk.draft.texts.get(model.main) ?? '', [start]);
    return (await this.desk.load(new Map([[model.main, text]]))).value;
  }

  /** A step of the author's, which ends the last notice. */
  private change(act: () => unknown): Promise<void> {
    return this.enqueue(() => {
      this.notice = undefined;
      return act();
    });
  }

  /** @param act Gives false if it has changed no text. */
  private enqueue(act: () => unknown): Promise<void> {
    return (this.busy = this.busy
      .then(async () => {
        const changed = (await act()) !== false;
        this.keep();
        if (changed) await this.rebuild();
      })
      .catch((error: unknown) => void (this.notice = { text: `That failed: ${causeOf(error)}`, bad: true }))
      .then(this.onChange));
  }

  private keep(): void {
    this.isKept = false;
    keepUnsaved(this.host.origin.key, this.desk.unsaved).then(
      () => (this.isKept = true),
      () => {
        if (this.desk.unsaved.size > 0) this.notice = { text: NOT_KEPT, bad: true };
        this.onChange();
      },
    );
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
