import type { Files } from '../../content/files.ts';
import { isSameBundle, loadBundle } from '../../content/level/bundle.ts';
import { loadLevel, type Mission } from '../../content/level/load-level.ts';
import { droppedMod } from '../../content/mod/dropped-mod.ts';
import { ModError } from '../../content/mod/mod-error.ts';
import { formatProblem, type Problem } from '../../content/problems.ts';
import { showProblemsPanel } from '../../ui/modding/problems-panel.tsx';
import { showNotice } from '../../ui/notice.tsx';
import type { Page } from '../page/page.ts';
import { bundleId } from '../saves/level-id.ts';
import type { App } from '../screens/app.ts';
import type { EditorSwitch } from '../screens/editor-switch.ts';
import { inMemoryOrigin } from './in-memory-origin.ts';
import type { Origins } from './origins.ts';

/** Loads levels, one at a time: the served level, again whenever its files change, and mods that are dropped. */
export class LevelLoader {
  /** The last good version of the served level. */
  private served: Mission | undefined;
  private isLoadQueued = false;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly page: Page,
    private readonly app: App,
    private readonly editorSwitch: EditorSwitch,
    private readonly origins: Origins,
    private readonly files: Files,
    private readonly file: string,
  ) {}

  /** Loads the served level. Any number of calls during a load are merged into one further load. */
  load(): Promise<void> {
    if (this.isLoadQueued) return this.queue;
    this.isLoadQueued = true;
    return (this.queue = this.queue.then(() => this.loadServed()));
  }

  drop(files: readonly File[]): void {
    this.queue = this.queue.then(() => this.loadDropped(files));
  }

  private async loadServed(): Promise<void> {
    const { app, editorSwitch, origins, served } = this;
    this.isLoadQueued = false;
    const editor = editorSwitch.editorOf(origins.served);
    await editor?.syncWithDisk();
    if (editorSwitch.isOpen) return;
    // The editor's unsaved work is played, together with the changes on disk to every other file.
    const draft = editor?.hasUnsavedWork ? editor : undefined;
    const { value: mission, problems } = await (draft?.loadPlayable() ?? loadLevel(this.files, this.file));
    if (editorSwitch.isOpen) return;
    if (!mission) return this.reject('This edit cannot be played', problems);
    for (const problem of problems) console.warn(formatProblem(problem));
    this.listProblems(served ? problems : [], 'This edit has warnings');
    const conflicts = draft?.conflicts.join(', ');
    const skipped = `${conflicts} changed on disk, but was not reloaded: the editor has unsaved work in it. Press F2 to choose.`;
    if (conflicts) this.notify(skipped, true);

    const session = app.screens?.session;
    const runningOrigin = session && origins.of(session.mission, session.tracker.levelId);
    const isServedRunning = runningOrigin === origins.served;
    const known = isServedRunning ? session?.mission : served;
    if (known && isSameBundle(known.bundle, mission.bundle)) return;
    if (!isServedRunning && runningOrigin && editorSwitch.editorOf(runningOrigin)?.hasUnsavedWork)
      return this.notify(
        `${this.file} changed on disk, but was not loaded: this mod has unsaved work in the editor.`,
        true,
      );
    this.served = mission;
    origins.add(mission, origins.served);
    if (!isServedRunning) return (await app.confirmExit('mod')) ? app.open(mission) : undefined;
    const fits = await app.reloadLevel(mission);
    const reloaded = draft ? "Reloaded, with the editor's unsaved work." : 'Reloaded.';
    if (!conflicts)
      this.notify(fits ? reloaded : `${reloaded} There is no room where you stood, so you are back at the start.`);
  }

  private async loadDropped(files: readonly File[]): Promise<void> {
    const what = files.length === 1 ? `“${files[0].name}”` : 'What was dropped';
    try {
      const mod = await droppedMod(files);
      const { value: mission, problems } = await loadBundle(mod, this.files.stock);
      if (!mission) return this.reject(`${what} cannot be played`, problems);
      this.clearProblems();
      if (!(await this.app.confirmExit('mod'))) return;
      this.origins.add(mission, inMemoryOrigin('dropped', mod, mission.name, this.files.stock));
      await this.app.open(mission, bundleId(mission.bundle));
    } catch (error) {
      if (!(error instanceof ModError)) throw error;
      this.notify(`${what} cannot be played. ${error.message}`, true);
    }
  }

  private notify(text: string, bad = false): void {
    showNotice(this.page.notice, { text, bad });
  }

  private reject(heading: string, problems: readonly Problem[]): void {
    if (this.app.runningMission) this.listProblems(problems, heading);
    else this.app.showProblems(problems);
  }

  /** Hides the list of problems, as when the editor opens with its own. */
  clearProblems(): void {
    this.listProblems([], '');
  }

  private listProblems(problems: readonly Problem[], heading: string): void {
    showProblemsPanel(this.page.problems, heading, problems);
  }
}
