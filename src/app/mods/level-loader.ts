import type { Files } from '../../content/files.ts';
import { isSameBundle, loadBundle, type Bundle } from '../../content/level/bundle.ts';
import { loadLevel, type Mission } from '../../content/level/load-level.ts';
import { droppedMod } from '../../content/mod/dropped-mod.ts';
import { ModError } from '../../content/mod/mod-error.ts';
import { formatProblem, type Problem } from '../../content/problems.ts';
import { showFaults } from '../../ui/modding/faults.tsx';
import { showNotice } from '../../ui/notice.tsx';
import type { Page } from '../page.ts';
import { bundleId } from '../saves/level-id.ts';
import type { Theatre } from '../theatre.ts';

/** Brings levels into the page: the one that is served, at each save, and those that are dropped. One at a time. */
export class LevelLoader {
  /** The last good version of the served level. */
  private served: Mission | undefined;
  /** The mod that is running in its stead, as it was dropped. */
  dropped: Bundle | undefined;
  private loadWaits = false;
  private busy: Promise<void> = Promise.resolve();

  constructor(
    private readonly page: Page,
    private readonly theatre: Theatre,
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
    const { theatre, served } = this;
    this.loadWaits = false;
    const { value: mission, problems } = await loadLevel(this.files, this.file);
    if (!mission) return this.refuse('This edit cannot be played', problems);
    for (const problem of problems) console.warn(formatProblem(problem));
    this.tell(served ? problems : [], 'This edit has warnings');
    const known = theatre.runsServedLevel ? theatre.running() : served;
    if (known && isSameBundle(known.bundle, mission.bundle)) return;
    this.served = mission;
    if (!theatre.runsServedLevel && !(await theatre.confirmExit('mod'))) return;
    this.dropped = undefined;
    if (!known || !theatre.runsServedLevel) return theatre.open(mission);
    const stayed = await theatre.swap(mission);
    const text = stayed ? 'Reloaded.' : 'Reloaded. There is no room where you stood, so you are back at the start.';
    showNotice(this.page.notice, { text });
  }

  private async loadDropped(files: readonly File[]): Promise<void> {
    const what = files.length === 1 ? `“${files[0].name}”` : 'What was dropped';
    try {
      const bundle = await droppedMod(files);
      const { value: mission, problems } = await loadBundle(bundle, this.files.stock);
      if (!mission) return this.refuse(`${what} cannot be played`, problems);
      this.clearProblems();
      if (!(await this.theatre.confirmExit('mod'))) return;
      this.dropped = bundle;
      await this.theatre.open(mission, bundleId(mission.bundle));
    } catch (error) {
      if (!(error instanceof ModError)) throw error;
      showNotice(this.page.notice, { text: `${what} cannot be played. ${error.message}`, bad: true });
    }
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
