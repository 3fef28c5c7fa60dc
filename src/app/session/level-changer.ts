import type { Mission } from '../../content/level/load-level.ts';
import { resume, type SavedState } from '../../content/save/state.ts';
import { Simulation } from '../../game/simulation.ts';
import type { Vantage } from '../../space/terrain/rooms.ts';
import type { Devices } from '../../ui/input/devices.ts';
import type { LoadingStage } from '../../ui/screens/loading.tsx';
import { renewPage, type Page } from '../page/page.ts';
import { hasBegun, type Phase } from '../screens/phase.ts';
import { Session } from './session.ts';

interface Changed {
  run: Session;
  home: 'title' | 'ready';
  readonly phase: Phase;
  readonly devices: Devices;
  enter(phase: Phase): void;
  takeOn(phase: Phase): void;
  showStage(stage: LoadingStage): Promise<void>;
}

/** The ways in which one level gives the page to another, or to the editor. Two changes never overlap. */
export class LevelChanger {
  /** Under way or waiting. */
  private changes = 0;
  private busy: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly page: Page,
    private readonly flow: Changed,
  ) {}

  /** Nothing may tick or draw meanwhile. */
  get isChanging(): boolean {
    return this.changes > 0;
  }

  /** Plays on from a save, of the running level or another. A `SaveError` leaves all as it was. */
  async resume(mission: Mission, levelId: string, state: SavedState): Promise<void> {
    if (mission !== this.flow.run.mission) return this.replace(mission, levelId, state);
    this.flow.run.resume(state);
    this.flow.enter('playing');
  }

  /** Puts another level in the page, at its briefing, or paused where a save of it stood. */
  replace(mission: Mission, levelId: string, state?: SavedState): Promise<void> {
    // A save that does not fit must be found out while the running game is still whole.
    if (state) resume(new Simulation(mission), state);
    return this.inTurn(async (flow) => {
      flow.enter('loading');
      await flow.showStage('peopling');
      const run = this.handOver(mission, levelId);
      if (state) run.resume(state);
      await run.prepare((stage) => flow.showStage(stage));
      flow.home = 'ready';
      flow.takeOn(state ? 'paused' : 'ready');
    });
  }

  /**
   * Begins an edited version of the level, under the same screen, with the player as he stood.
   * False if there was no room for him there.
   */
  swap(mission: Mission): Promise<boolean> {
    return this.inTurn(async (flow) => {
      const before = flow.run;
      const underway = hasBegun(flow.phase) && before.game.outcome === 'playing';
      const overlaid = before.overlay.isOn;
      const run = this.handOver(mission);
      const stayed = !underway || run.takeOverFrom(before);
      run.tracker.reset();
      run.tracker.isTrial = before.tracker.isTrial;
      if (flow.devices.captured) flow.devices.capture(run.controls);
      await run.prepare();
      if (run.overlay.isOn !== overlaid) await run.overlay.toggle();
      flow.takeOn(flow.phase === 'won' || flow.phase === 'lost' ? 'ready' : flow.phase);
      return stayed;
    });
  }

  /** The editor takes over the page and the view. Gives the place that the game was seen from. */
  leaveForEditor(): Promise<Vantage> {
    return this.inTurn(async (flow) => {
      flow.enter('editing');
      return flow.run.viewpoint;
    });
  }

  /** Begins a level at once, from a vantage or else from its start. False if there was no room at the vantage. */
  playFrom(mission: Mission, vantage: Vantage | undefined): Promise<boolean> {
    return this.inTurn(async (flow) => {
      const run = this.handOver(mission);
      const stayed = !vantage || run.standUnder(vantage);
      run.tracker.reset();
      run.tracker.isTrial = true;
      await run.prepare();
      flow.home = 'ready';
      flow.takeOn('playing');
      return stayed;
    });
  }

  private inTurn<T>(change: (flow: Changed) => Promise<T>): Promise<T> {
    this.changes++;
    const turn = this.busy.then(() => change(this.flow)).finally(() => this.changes--);
    this.busy = turn;
    return turn;
  }

  private handOver(mission: Mission, levelId = this.flow.run.tracker.levelId): Session {
    const { flow, page } = this;
    const { view, game, glass } = flow.run;
    flow.run.dispose();
    renewPage(page);
    return (flow.run = new Session(mission, levelId, page, {
      view,
      oracle: glass.oracle,
      difficulty: game.difficulty,
    }));
  }
}
