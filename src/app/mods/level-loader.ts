import type { Files } from '../../content/files.ts';
import { isSameBundle, loadBundle } from '../../content/level/bundle.ts';
import { loadLevel, type Mission } from '../../content/level/load-level.ts';
import { droppedMod } from '../../content/mod/dropped-mod.ts';
import { ModError } from '../../content/mod/mod-error.ts';
import { formatProblem, type Problem } from '../../content/problems.ts';
import { showFaults } from '../../ui/modding/faults.tsx';
import { showNotice } from '../../ui/notice.tsx';
import type { Page } from '../page/page.ts';
import { bundleId } from '../saves/level-id.ts';
import type { App } from '../screens/app.ts';
import type { EditorSwitch } from '../screens/editor-switch.ts';
import { heldOrigin } from './held-origin.ts';
import type { Origins } from './origins.ts';

/** Brings levels into the page: the one that is served, at each save, and those that are dropped. One at a time. */
export class LevelLoader {
  /** The last good version of the served level. */
  private served: Mission | undefined;
  private loadWaits = false;
  private busy: Promise<void> = Promise.resolve();

  constructor(
    private readonly page: Page,
    private readonly theatre: App,
    private readonly editors: EditorSwitch,
    private readonly origins: Origins,
    private readonly files: Files,
    private readonly file: string,
  ) {}

  /** Saves that come while one is being loaded make one more load between them. */
  load(): Promise<void> {
    if (this.loadWaits) return this.busy;
    this.loadWaits = true;
    return (this.busy = this.busy.then(() => this.loadServed()));
  }

  drop(files: readonly File[]): void {
    this.busy = this.busy.then(() => this.loadDropped(files));
  }

  private async loadServed(): Promise<void> {
    const { theatre, editors, origins, served } = this;
    this.loadWaits = false;
    const editor = editors.editorOf(origins.served);
    await editor?.followDisk();
    if (editors.isOpen) return;
    // Unsaved work stays in the game, together with the changes to every other file.
    const draft = editor?.hasUnsavedWork ? editor : undefined;
    const { value: mission, problems } = await (draft?.playable() ?? loadLevel(this.files, this.file));
    if (editors.isOpen) return;
    if (!mission) return this.refuse('This edit cannot be played', problems);
    for (const problem of problems) console.warn(formatProblem(problem));
    this.tell(served ? problems : [], 'This edit has warnings');
    const conflicts = draft?.conflicts.join(', ');
    const skipped = `${conflicts} changed on disk, but was not reloaded: the editor has unsaved work in it. Press F2 to choose.`;
    if (conflicts) this.notify(skipped, true);

    const run = theatre.flow?.run;
    const runningOrigin = run && origins.of(run.mission, run.tracker.levelId);
    const isServedRunning = runningOrigin === origins.served;
    const known = isServedRunning ? run?.mission : served;
    if (known && isSameBundle(known.bundle, mission.bundle)) return;
    if (!isServedRunning && runningOrigin && editors.editorOf(runningOrigin)?.hasUnsavedWork)
      return this.notify(
        `${this.file} changed on disk, but was not loaded: this mod has unsaved work in the editor.`,
        true,
      );
    this.served = mission;
    origins.add(mission, origins.served);
    if (!isServedRunning) return (await theatre.confirmExit('mod')) ? theatre.open(mission) : undefined;
    const stayed = await theatre.swap(mission);
    const reloaded = draft ? "Reloaded, with the editor's unsaved work." : 'Reloaded.';
    if (!conflicts)
      this.notify(stayed ? reloaded : `${reloaded} There is no room where you stood, so you are back at the start.`);
  }

  private async loadDropped(files: readonly File[]): Promise<void> {
    const what = files.length === 1 ? `“${files[0].name}”` : 'What was dropped';
    try {
      const mod = await droppedMod(files);
      const { value: mission, problems } = await loadBundle(mod, this.files.stock);
      if (!mission) return this.refuse(`${what} cannot be played`, problems);
      this.clearProblems();
      if (!(await this.theatre.confirmExit('mod'))) return;
      this.origins.add(mission, heldOrigin('dropped', mod, mission.name, this.files.stock));
      await this.theatre.open(mission, bundleId(mission.bundle));
    } catch (error) {
      if (!(error instanceof ModError)) throw error;
      this.notify(`${what} cannot be played. ${error.message}`, true);
    }
  }

  private notify(text: string, bad = false): void {
    showNotice(this.page.notice, { text, bad });
  }

  private refuse(heading: string, problems: readonly Problem[]): void {
    if (this.theatre.running()) this.tell(problems, heading);
    else this.theatre.showProblems(problems);
  }

  /** The editor lists them itself. */
  clearProblems(): void {
    this.tell([], '');
  }

  private tell(problems: readonly Problem[], heading: string): void {
    showFaults(this.page.faults, heading, problems);
  }
}
