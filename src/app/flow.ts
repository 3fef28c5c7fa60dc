import type { Mission } from '../content/level/load-level.ts';
import { resume, type SavedState } from '../content/save/state.ts';
import { IDLE } from '../game/command.ts';
import { linesOf } from '../game/notebook/notebook.ts';
import { Simulation } from '../game/simulation.ts';
import { objectivesOf } from '../rules/events/objectives.ts';
import type { Vantage } from '../space/rooms.ts';
import { TICK, toTicks } from '../space/time.ts';
import { reckon } from '../ui/debrief/reckoning.ts';
import { keyFor } from '../ui/input/bindings.ts';
import { Devices } from '../ui/input/devices.ts';
import { showScreen } from '../ui/interface.tsx';
import { showNotice } from '../ui/notice.tsx';
import type { LoadingStage } from '../ui/screens/loading.tsx';
import type { Actions, SaveActions, Screen } from '../ui/screens/screen.ts';
import { suggestName } from '../ui/screens/wording.ts';
import { settings } from '../ui/settings/store.ts';
import { SEAL, STINGS } from '../ui/stock-names.ts';
import { ELSEWHERE, leaveForLevel, leaveForTitle, missionAfter } from './address.ts';
import { Clock } from './clock.ts';
import { expose } from './expose.ts';
import { pressHotkey, type Hotkeys } from './hotkeys.ts';
import { painted, renewPage, type Page } from './page.ts';
import { Playthrough } from './playthrough.ts';
import { volumesOf } from './preferences.ts';
import type { SaveDesk } from './saves/save-desk.ts';
import { actionsOf, deskFor } from './saves/wiring.ts';

type Phase = 'loading' | 'title' | 'ready' | 'playing' | 'paused' | 'notebook' | 'won' | 'lost' | 'editing' | 'stopped';
type Cover = 'saves' | 'settings' | 'greeting';

/** How long the game plays on after each outcome, so that the player sees what did it. */
const LINGER_TICKS = { won: toTicks(0.3), lost: toTicks(1.2) };
const BEGUN: readonly Phase[] = ['playing', 'paused', 'notebook', 'won', 'lost'];
const PICTURE_LOST = {
  text: 'The browser has taken the picture away, and should soon give it back. If not, save and reload the page.',
  bad: true,
};
const DRAG_TO_LOOK = 'The browser will not hand over the mouse. To look round, drag with the right button.';

/** The browser's loop, and the way from one screen to the next. It and its listeners last as long as the page. */
export class Flow {
  private readonly clock = new Clock();
  private readonly devices: Devices;
  private readonly desk: SaveDesk;
  private readonly actions: Actions;
  private readonly saveActions: SaveActions;
  private phase: Phase = 'loading';
  /** A screen that stands in front of that of the phase. */
  private cover: Cover | undefined;
  private stage: LoadingStage = 'peopling';
  /** The browser has taken the WebGL context away. */
  private blind = false;
  /** A picture that stands still is drawn once. */
  private stale = true;
  private request = 0;
  /** Of level, under way or waiting. */
  private changes = 0;
  private busy: Promise<unknown> = Promise.resolve();
  private readonly hotkeys: Hotkeys = {
    notebook: () =>
      (this.devices.captured && (() => this.enter('notebook'))) || (this.phase === 'notebook' && this.actions.play),
    // Where F5 would cost him a game, it never reloads the page.
    quicksave: () => BEGUN.includes(this.phase) && (() => this.desk.quicksave()),
    quickload: () => this.phase !== 'stopped' && this.phase !== 'editing' && (() => this.desk.quickload()),
    rewind: (code) => this.phase === 'lost' && !this.cover && this.run.canUndoLoss && (() => this.rewindLoss(code)),
  };

  /** @param home The screen that the level opens on. */
  constructor(
    private readonly page: Page,
    public run: Playthrough,
    private home: 'title' | 'ready',
  ) {
    this.devices = new Devices({
      onPause: () => this.enter('paused'),
      onResume: () => this.leavePause(),
      onKey: (code, repeat) =>
        pressHotkey(this.hotkeys, code, repeat) || (this.devices.captured && this.run.overlay.onKey(code, repeat)),
      onChangeOfHands: () => this.show(),
      onRefused: () => showNotice(page.notice, { text: DRAG_TO_LOOK, bad: true }),
    });
    this.desk = deskFor(page, this);
    this.saveActions = actionsOf(this.desk, () => this.setCover(undefined));
    this.actions = {
      // The level has been running behind the title.
      play: () => (this.phase === 'title' ? this.restart('playing') : this.enter('playing')),
      playAgain: () => this.restart('playing'),
      toTitle: () => (this.home === 'title' ? this.restart('title') : leaveForTitle()),
      setDifficulty: (difficulty) => {
        this.run.restart(difficulty);
        this.stale = true;
        this.show();
      },
      toLevel: (level) => leaveForLevel(level, this.run.game.difficulty),
      reload: () => location.reload(),
      load: this.saveActions.load,
      openSaves: () => this.setCover('saves'),
      openSettings: () => this.setCover('settings'),
      closeSettings: () => {
        if (this.cover === 'greeting') settings.change({ greeted: true });
        this.setCover(undefined);
      },
      rewind: () => this.rewindLoss(),
      exportRecording: () => this.run.exportRecording(),
    };
    addEventListener('resize', () => {
      this.run.view.resize();
      this.stale = true;
    });
    // These do not bubble.
    addEventListener('webglcontextlost', () => this.setBlind(true), { capture: true });
    addEventListener('webglcontextrestored', () => this.setBlind(false), { capture: true });
    let heard = volumesOf(settings.now).effects;
    settings.follow((now) => {
      this.stale = true;
      // A pause is silent, so he is given something to judge by.
      if (volumesOf(now).effects !== heard) this.run.sound.play(SEAL);
      heard = volumesOf(now).effects;
    });
  }

  get canSave(): boolean {
    return BEGUN.includes(this.phase) && this.run.game.outcome === 'playing';
  }

  start(): void {
    this.takeOn(this.home);
    if (this.home === 'title' && !settings.now.greeted) this.setCover('greeting');
    this.request = requestAnimationFrame(this.frame);
  }

  /** For good. The screen is left to whoever stopped it. */
  stop(): void {
    this.phase = 'stopped';
    cancelAnimationFrame(this.request);
    this.devices.release();
    this.run.setPlaying(false);
  }

  /** Plays on from a save, of the running level or another. A `SaveError` leaves all as it was. */
  async resume(mission: Mission, state: SavedState): Promise<void> {
    if (mission !== this.run.mission) return this.replace(mission, state);
    this.run.resume(state);
    this.enter('playing');
  }

  /** Puts another level in the page, at its briefing, or paused where a save of it stood. */
  replace(mission: Mission, state?: SavedState): Promise<void> {
    // A save that does not fit must be found out while the running game is still whole.
    if (state) resume(new Simulation(mission), state);
    return this.inTurn(async () => {
      this.enter('loading');
      await this.showStage('peopling');
      const run = this.handOver(mission);
      if (state) run.resume(state);
      await run.prepare((stage) => this.showStage(stage));
      this.home = 'ready';
      this.takeOn(state ? 'paused' : 'ready');
    });
  }

  /**
   * Begins an edited version of the level, under the same screen, with the player as he stood.
   * False if there was no room for him there.
   */
  swap(mission: Mission): Promise<boolean> {
    return this.inTurn(async () => {
      const before = this.run;
      const underway = BEGUN.includes(this.phase) && before.game.outcome === 'playing';
      const overlaid = before.overlay.isOn;
      const run = this.handOver(mission);
      const stayed = !underway || run.takeOverFrom(before);
      if (this.devices.captured) this.devices.capture(run.controls);
      await run.prepare();
      if (run.overlay.isOn !== overlaid) await run.overlay.toggle();
      this.takeOn(this.phase === 'won' || this.phase === 'lost' ? 'ready' : this.phase);
      return stayed;
    });
  }

  /** The editor takes over the page and the view. Gives the place that the game was seen from. */
  leaveForEditor(): Promise<Vantage> {
    return this.inTurn(async () => {
      this.enter('editing');
      return this.run.viewpoint;
    });
  }

  /** Begins a level at once, from a vantage or else from its start. False if there was no room at the vantage. */
  playFrom(mission: Mission, vantage: Vantage | undefined): Promise<boolean> {
    return this.inTurn(async () => {
      const run = this.handOver(mission);
      const stayed = !vantage || run.standUnder(vantage);
      await run.prepare();
      this.home = 'ready';
      this.takeOn('playing');
      return stayed;
    });
  }

  show(): void {
    if (this.phase !== 'stopped') showScreen(this.page.interface, this.screen(this.phase), this.actions, this.run.game);
  }

  /** Nothing ticks or draws while the level changes, and two changes never overlap. */
  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    this.changes++;
    const turn = this.busy.then(change).finally(() => this.changes--);
    this.busy = turn;
    return turn;
  }

  private showStage(stage: LoadingStage): Promise<void> {
    this.stage = stage;
    this.show();
    return painted();
  }

  private setBlind(blind: boolean): void {
    this.blind = blind;
    this.stale = true;
    if (blind && this.phase === 'playing') this.enter('paused');
    showNotice(this.page.notice, blind ? PICTURE_LOST : { text: 'The picture is back.' });
  }

  private handOver(mission: Mission): Playthrough {
    const { view, game, glass } = this.run;
    this.run.dispose();
    renewPage(this.page);
    return (this.run = new Playthrough(mission, this.page, {
      view,
      oracle: glass.oracle,
      difficulty: game.difficulty,
    }));
  }

  private takeOn(phase: Phase): void {
    this.run.onFreePointer = (free) => {
      if (free) this.devices.release();
      else if (this.phase === 'playing') this.devices.capture(this.run.controls);
    };
    this.stale = true;
    this.enter(phase);
    expose(this.run);
  }

  private readonly frame = (now: number): void => {
    this.request = requestAnimationFrame(this.frame);
    if (this.changes > 0) return;
    if (this.phase === 'playing') this.play(now);
    else if (this.phase === 'title') this.attract(now);
    else if (this.stale && this.phase !== 'loading' && this.phase !== 'editing') this.run.draw(this.clock.hold());
    this.stale = false;
  };

  private play(now: number): void {
    const { run } = this;
    const beat = this.clock.advance(now, run.pace);
    const ticks = run.runBackwards(beat.real) ? 0 : beat.ticks;
    let autosave = false;
    for (let tick = 0; tick < ticks && this.phase === 'playing' && run.pace > 0; tick++) {
      run.tick(run.nextCommand());
      if (run.autosave.afterTick()) autosave = true;
      this.followOutcome();
    }
    run.draw(beat);
    if (autosave && this.canSave) void this.desk.autosave();
    this.show();
  }

  private attract(now: number): void {
    const beat = this.clock.advance(now);
    for (let tick = 0; tick < beat.ticks; tick++) this.run.tick(IDLE);
    if (this.run.game.outcome !== 'playing') this.run.restart();
    this.run.drawBackdrop(beat);
  }

  private followOutcome(): void {
    const { outcome, tick } = this.run.game;
    if (outcome === 'playing') return;
    const overdue = tick - (this.run.decidedAt ?? tick) - LINGER_TICKS[outcome];
    if (overdue < 0) return;
    // With the overlay open the tools stay, so that he can ask why. The ending comes when he closes it.
    if (outcome === 'lost' && this.run.overlay.isOn) {
      if (overdue > 0) return;
      this.run.overlay.setPaused(true);
      const text = `The job has failed. Ask why, hold ${keyFor('rewind')} to rewind, or close the overlay with ${keyFor('overlay')}.`;
      return showNotice(this.page.notice, { text, bad: true });
    }
    this.enter(outcome);
    this.run.sound.play(STINGS[outcome]);
  }

  /** @param key What he holds. It went down before the game had the keyboard. */
  private rewindLoss(key?: string): void {
    this.run.beginRewind();
    this.enter('playing');
    if (key) this.run.controls.press(key);
  }

  private leavePause(): boolean {
    const paused = (this.phase === 'paused' || this.phase === 'notebook') && !this.cover;
    if (paused) this.enter('playing');
    return paused;
  }

  private restart(phase: Phase): void {
    this.run.restart();
    this.enter(phase);
  }

  private setCover(cover: Cover | undefined): void {
    this.cover = cover;
    if (cover === 'saves') void this.desk.refresh();
    this.show();
  }

  private enter(phase: Phase): void {
    if (this.phase === 'stopped') return;
    if (phase === 'playing' && this.blind) {
      showNotice(this.page.notice, { ...PICTURE_LOST });
      return this.enter('paused');
    }
    this.phase = phase;
    this.cover = undefined;
    this.clock.hold();
    this.run.setPlaying(phase === 'playing');
    this.page.tools.hidden = phase !== 'playing';
    if (phase === 'playing') this.devices.capture(this.run.controls);
    else this.devices.release();
    if (phase === 'title' || phase === 'ready') void this.desk.refresh();
    this.show();
  }

  private screen(kind: Exclude<Phase, 'stopped'>): Screen {
    const { run, desk } = this;
    const { mission, game } = run;
    if (this.cover === 'settings' || this.cover === 'greeting') return { kind: this.cover };
    if (this.cover === 'saves') {
      const suggestion = this.canSave ? suggestName(mission.name, game.tick * TICK) : undefined;
      return { kind: 'saves', cards: desk.cards, trouble: desk.trouble, suggestion, actions: this.saveActions };
    }
    if (kind === 'editing') return { kind: 'blank' };
    if (kind === 'loading') return { kind, stage: this.stage };
    if (kind === 'playing') return { kind, reading: run.read(), rewind: run.rewind?.reading };
    if (kind === 'notebook') return { kind, lines: linesOf(game.world, game.player) };
    const objectives = objectivesOf(game);
    if (kind !== 'won' && kind !== 'lost')
      return {
        kind,
        mission,
        objectives,
        newest: desk.newest,
        elsewhere: ELSEWHERE,
        difficulty: game.difficulty,
        reach: run.timeline.reach,
      };
    return {
      kind,
      mission,
      objectives,
      reckon: () => reckon(game, mission.hud),
      canRewind: run.canUndoLoss,
      next: kind === 'won' ? missionAfter(mission) : undefined,
    };
  }
}
