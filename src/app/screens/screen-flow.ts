import type { Mission } from '../../content/level/load-level.ts';
import { loadSavedMission, type Save } from '../../content/save/save-file.ts';
import { restoreGame, type SavedGameState } from '../../content/save/state.ts';
import { Simulation } from '../../game/simulation.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import { InputRouter } from '../../ui/input/input-router.ts';
import { isFormKey } from '../../ui/input/menu-keys.ts';
import { showScreen } from '../../ui/interface.tsx';
import { showNotice } from '../../ui/notice.tsx';
import type { LoadingStage } from '../../ui/screens/loading.tsx';
import type { MenuActions, SaveActions, Screen } from '../../ui/screens/screen.ts';
import { settings } from '../../ui/settings/store.ts';
import { GameLoop, type LoopMode } from '../loop/game-loop.ts';
import { bundledFiles } from '../mods/bundled-files.ts';
import { leaveForLevel, leaveForTitle, rememberDifficulty, siteFolder } from '../page/address.ts';
import { exposeGlobals } from '../page/expose.ts';
import { nextPaint, type Page } from '../page/page.ts';
import { savedLevelId } from '../saves/level-id.ts';
import type { ExitReason } from '../saves/prompts.ts';
import type { SaveManager } from '../saves/save-manager.ts';
import { createSaveManager, recordWin, saveActionsOf } from '../saves/wiring.ts';
import type { SessionOwner } from '../session/session-owner.ts';
import type { Session } from '../session/session.ts';
import { savedViewpointOf } from '../session/viewpoint.ts';
import { pressHotkey, type Hotkeys } from './hotkeys.ts';
import { hasBegun, type ModalScreen, type Phase } from './phase.ts';
import { Prompter } from './prompter.ts';
import { savesScreen, screenOf } from './screens.ts';

const CONTEXT_LOST = {
  text: 'The browser has taken the picture away, and should soon give it back. If not, save and reload the page.',
  bad: true,
};
const DRAG_TO_LOOK = 'The browser will not hand over the mouse. To look round, drag with the right button.';

/** Any other phase shows a menu over a still picture. */
const LOOP_MODES: Partial<Record<Phase, LoopMode>> = {
  playing: 'play',
  title: 'attract',
  loading: 'idle',
  editing: 'idle',
};

/** The state machine of screens, from the title to a game's ending. It and its listeners last as long as the page. */
export class ScreenFlow {
  readonly saves: SaveManager;
  private readonly devices: InputRouter;
  private readonly loop: GameLoop;
  private readonly actions: MenuActions;
  private readonly saveActions: SaveActions;
  private readonly prompter = new Prompter({
    pause: () => this.phase === 'playing' && this.enter('paused'),
    show: () => this.show(),
  });
  /** Only `enter` and `stop` change it. */
  private phase: Phase = 'loading';
  private modal: ModalScreen | undefined;
  private loadingStage: LoadingStage = 'peopling';
  /** Whether the browser has taken the WebGL context away. */
  private isContextLost = false;
  private readonly hotkeys: Hotkeys = {
    notebook: () =>
      (this.phase === 'playing' && (() => this.enter('notebook'))) || (this.phase === 'notebook' && this.actions.play),
    // The key is taken even when the game cannot be saved, because F5 would otherwise reload the page and lose it.
    quicksave: () => hasBegun(this.phase) && (() => this.saves.quicksave()),
    quickload: () =>
      this.phase !== 'stopped' &&
      this.phase !== 'editing' &&
      (() => this.prompter.screen ?? this.saves.quickload(this.phase === 'title')),
    rewind: () =>
      this.phase === 'lost' &&
      !this.modal &&
      !this.prompter.screen &&
      this.session.canUndoLoss &&
      (() => this.rewindLoss()),
  };

  /**
   * @param homePhase The screen that the level opens on. Only the level behind the title has `title`.
   * @param edit Opens the editor, from the pause menu.
   */
  constructor(
    private readonly page: Page,
    private readonly sessions: SessionOwner,
    private homePhase: 'title' | 'ready',
    edit: () => void,
  ) {
    this.loop = new GameLoop(page, sessions, {
      onEnded: (outcome) => this.enter(outcome),
      onPlayed: (isAutosaveDue) => {
        if (isAutosaveDue && this.isGameInProgress) void this.saves.autosave();
        this.show();
      },
    });
    this.devices = new InputRouter({
      onPause: () => this.enter('paused'),
      onResume: () => this.leavePause(),
      onKey: (code, repeat) => this.onKey(code, repeat),
      onKeyNamesChanged: () => this.show(),
      onLockRefused: () => showNotice(page.notice, { text: DRAG_TO_LOOK, bad: true }),
    });
    this.saves = createSaveManager(page, sessions, {
      canSave: () => this.isGameInProgress,
      load: (save) => this.loadSave(save),
      restartAt: async (save) => this.playtest(this.session.mission, await savedViewpointOf(save)),
      ask: (request) => this.prompter.ask(request),
      onListed: () => this.show(),
    });
    this.saveActions = saveActionsOf(this.saves, () => this.setModal(undefined));
    this.actions = {
      // The level has been running behind the title, so it must start again.
      play: () => (this.phase === 'title' ? this.restart('playing') : this.enter('playing')),
      playAgain: () => void this.exit('restart', () => this.restart('playing')),
      toTitle: () =>
        void this.exit('quit', () => (this.homePhase === 'title' ? this.restart('title') : leaveForTitle())),
      setDifficulty: (difficulty) => {
        rememberDifficulty(difficulty);
        this.session.restart(difficulty);
        this.loop.requestRedraw();
        this.show();
      },
      toLevel: (level) => void this.exit('quit', () => leaveForLevel(level, this.session.game.difficulty)),
      reload: () => location.reload(),
      load: this.saveActions.load,
      openSaves: () => this.setModal('saves'),
      openSettings: () => this.setModal('settings'),
      closeSettings: () => {
        if (this.modal === 'greeting') settings.change({ greeted: true });
        this.setModal(undefined);
      },
      rewind: () => this.rewindLoss(),
      exportRecording: () => this.session.exportRecording(),
      edit,
    };
    addEventListener('resize', () => {
      this.session.view.resize();
      this.loop.requestRedraw();
    });
    // These events do not bubble, so they are captured.
    addEventListener('webglcontextlost', () => this.setContextLost(true), { capture: true });
    addEventListener('webglcontextrestored', () => this.setContextLost(false), { capture: true });
    settings.subscribe(() => this.loop.requestRedraw());
  }

  get session(): Session {
    return this.sessions.current;
  }

  start(): void {
    this.enterNewSession(this.homePhase);
    if (this.homePhase === 'title' && !settings.current.greeted) this.setModal('greeting');
    this.loop.start();
  }

  /** Stops for good, after a fatal error. The caller shows its own screen. */
  stop(): void {
    this.phase = 'stopped';
    this.loop.stop();
    this.devices.release();
    this.session.setPlaying(false);
  }

  /** Gives the mouse and the keys to the debugger, or takes them back. */
  setPointerFree(free: boolean): void {
    if (free) this.devices.release();
    else if (this.phase === 'playing') this.devices.capture(this.session.controls);
  }

  /** Opens another level behind a loading screen. It starts at its briefing, or paused if it comes from a save. */
  openLevel(mission: Mission, levelId: string, state?: SavedGameState): Promise<void> {
    // A trial load makes a save that does not fit throw before the running game is disposed of.
    if (state) restoreGame(new Simulation(mission), state);
    return this.sessions.queueChange(async () => {
      this.enter('loading');
      await this.showLoading('peopling');
      await this.sessions.open(mission, levelId, state, (stage) => this.showLoading(stage));
      this.homePhase = 'ready';
      this.enterNewSession(state ? 'paused' : 'ready');
    });
  }

  /** Hot-reloads the level, and keeps the screen and the player's place. Returns false if that place is now blocked. */
  reloadLevel(mission: Mission): Promise<boolean> {
    return this.sessions.queueChange(async () => {
      const fits = await this.sessions.reload(mission, this.isGameInProgress, ({ controls }) => {
        if (this.devices.captured) this.devices.capture(controls);
      });
      this.enterNewSession(this.phase === 'won' || this.phase === 'lost' ? 'ready' : this.phase);
      return fits;
    });
  }

  /** Plays a level with no briefing, from a vantage or else from its start. Returns false if the vantage is blocked. */
  playtest(mission: Mission, vantage: Viewpoint | undefined): Promise<boolean> {
    return this.sessions.queueChange(async () => {
      const fits = await this.sessions.playtest(mission, vantage);
      this.homePhase = 'ready';
      this.enterNewSession('playing');
      return fits;
    });
  }

  /** Leaves the page and the view to the editor. Returns the place that the game was seen from. */
  leaveForEditor(): Promise<Viewpoint> {
    return this.sessions.queueChange(async () => {
      this.enter('editing');
      return this.session.viewpoint;
    });
  }

  private get isGameInProgress(): boolean {
    return hasBegun(this.phase) && this.session.game.outcome === 'playing';
  }

  private async loadSave(save: Save): Promise<void> {
    const mission = await loadSavedMission(save, bundledFiles.stock, this.session.mission);
    if (mission !== this.session.mission) return this.openLevel(mission, savedLevelId(save, siteFolder()), save.state);
    this.session.resume(save.state);
    this.enter('playing');
  }

  private enterNewSession(phase: Phase): void {
    this.loop.requestRedraw();
    this.enter(phase);
    exposeGlobals(this.session);
  }

  private enter(phase: Phase): void {
    if (this.phase === 'stopped') return;
    if (phase === 'playing' && this.isContextLost) {
      showNotice(this.page.notice, { ...CONTEXT_LOST });
      return this.enter('paused');
    }
    const { session } = this;
    if (hasBegun(this.phase)) recordWin(this.saves, session);
    this.prompter.screen?.cancel();
    this.phase = phase;
    this.modal = undefined;
    this.loop.setMode(LOOP_MODES[phase] ?? 'still');
    session.setPlaying(phase === 'playing');
    this.page.tools.hidden = phase !== 'playing';
    if (phase === 'playing' && !session.overlay.hasPointer) this.devices.capture(session.controls);
    else this.devices.release();
    if (phase === 'title' || phase === 'ready') void this.saves.refresh();
    this.show();
  }

  private show(): void {
    if (this.phase === 'stopped') return;
    showScreen(this.page.interface, this.screen(this.phase), this.actions, this.session.game);
  }

  private showLoading(stage: LoadingStage): Promise<void> {
    this.loadingStage = stage;
    this.show();
    return nextPaint();
  }

  private setContextLost(isLost: boolean): void {
    this.isContextLost = isLost;
    this.loop.requestRedraw();
    if (isLost && this.phase === 'playing') this.enter('paused');
    showNotice(this.page.notice, isLost ? CONTEXT_LOST : { text: 'The picture is back.' });
  }

  /** Hotkeys work on every screen, except that a modal screen or a prompt keeps the keys that its form uses. */
  private onKey(code: string, repeat: boolean): boolean {
    if ((this.modal || this.prompter.screen) && isFormKey(code)) return false;
    return (
      pressHotkey(this.hotkeys, code, repeat) || (this.phase === 'playing' && this.session.overlay.onKey(code, repeat))
    );
  }

  private rewindLoss(): void {
    this.session.beginRewind();
    this.enter('playing');
    this.devices.carryOver('rewind');
  }

  private leavePause(): boolean {
    if (this.phase === 'playing') return this.session.overlay.closeDrawer();
    const paused = (this.phase === 'paused' || this.phase === 'notebook') && !this.modal && !this.prompter.screen;
    if (paused) this.enter('playing');
    return paused;
  }

  private async exit(reason: ExitReason, leave: () => void): Promise<void> {
    if (!(await this.saves.confirmExit(reason))) return;
    this.session.tracker.abandon();
    leave();
  }

  private restart(phase: Phase): void {
    this.session.restart();
    this.enter(phase);
  }

  private setModal(modal: ModalScreen | undefined): void {
    this.modal = modal;
    if (modal === 'saves') void this.saves.refresh();
    this.show();
  }

  private screen(kind: Exclude<Phase, 'stopped'>): Screen {
    const { session, saves, modal } = this;
    if (this.prompter.screen) return this.prompter.screen;
    if (modal === 'saves') return savesScreen(saves, this.saveActions, this.isGameInProgress ? session : undefined);
    if (modal) return { kind: modal };
    return kind === 'loading' ? { kind, stage: this.loadingStage } : screenOf(kind, session, saves);
  }
}
