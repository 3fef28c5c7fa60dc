import { Devices } from '../../ui/input/devices.ts';
import { isFormKey } from '../../ui/input/menu-keys.ts';
import { showScreen } from '../../ui/interface.tsx';
import { showNotice } from '../../ui/notice.tsx';
import type { LoadingStage } from '../../ui/screens/loading.tsx';
import type { Actions, SaveActions, Screen } from '../../ui/screens/screen.ts';
import { settings } from '../../ui/settings/store.ts';
import { Loop } from '../loop/loop.ts';
import { leaveForLevel, leaveForTitle, rememberDifficulty } from '../page/address.ts';
import { expose } from '../page/expose.ts';
import { painted, type Page } from '../page/page.ts';
import type { Exit } from '../saves/questions.ts';
import type { SaveManager } from '../saves/save-manager.ts';
import { actionsOf, deskFor, recordWin } from '../saves/wiring.ts';
import { LevelChanger } from '../session/level-changer.ts';
import type { Session } from '../session/session.ts';
import { pressHotkey, type Hotkeys } from './hotkeys.ts';
import { hasBegun, type Cover, type Phase } from './phase.ts';
import { Prompter } from './prompter.ts';
import { savesScreen, screenOf } from './screens.ts';

const PICTURE_LOST = {
  text: 'The browser has taken the picture away, and should soon give it back. If not, save and reload the page.',
  bad: true,
};
const DRAG_TO_LOOK = 'The browser will not hand over the mouse. To look round, drag with the right button.';

/** The way from one screen to the next. It and its listeners last as long as the page. */
export class ScreenFlow {
  readonly devices: Devices;
  readonly levels: LevelChanger;
  readonly desk: SaveManager;
  readonly prompter = new Prompter({
    pause: () => this.phase === 'playing' && this.enter('paused'),
    show: () => this.show(),
  });
  /** Only `enter` and `stop` change it. */
  phase: Phase = 'loading';
  private readonly loop: Loop;
  private readonly actions: Actions;
  private readonly saveActions: SaveActions;
  private cover: Cover | undefined;
  private stage: LoadingStage = 'peopling';
  /** The browser has taken the WebGL context away. */
  private blind = false;
  private readonly hotkeys: Hotkeys = {
    notebook: () =>
      (this.phase === 'playing' && (() => this.enter('notebook'))) || (this.phase === 'notebook' && this.actions.play),
    // Where F5 would cost him a game, it never reloads the page.
    quicksave: () => hasBegun(this.phase) && (() => this.desk.quicksave()),
    quickload: () =>
      this.phase !== 'stopped' &&
      this.phase !== 'editing' &&
      (() => this.prompter.screen ?? this.desk.quickload(this.phase === 'title')),
    rewind: () =>
      this.phase === 'lost' &&
      !this.cover &&
      !this.prompter.screen &&
      this.run.rewinder.canUndoLoss &&
      (() => this.rewindLoss()),
  };

  /** @param home The screen that the level opens on. */
  constructor(
    private readonly page: Page,
    public run: Session,
    public home: 'title' | 'ready',
    edit: () => void,
  ) {
    this.loop = new Loop(page, this);
    this.levels = new LevelChanger(page, this);
    this.devices = new Devices({
      onPause: () => this.enter('paused'),
      onResume: () => this.leavePause(),
      onKey: (code, repeat) => this.onKey(code, repeat),
      onKeyNamesChanged: () => this.show(),
      onRefused: () => showNotice(page.notice, { text: DRAG_TO_LOOK, bad: true }),
    });
    this.desk = deskFor(page, this);
    this.saveActions = actionsOf(this.desk, () => this.setCover(undefined));
    this.actions = {
      // The level has been running behind the title.
      play: () => (this.phase === 'title' ? this.restart('playing') : this.enter('playing')),
      playAgain: () => void this.exit('restart', () => this.restart('playing')),
      toTitle: () => void this.exit('quit', () => (this.home === 'title' ? this.restart('title') : leaveForTitle())),
      setDifficulty: (difficulty) => {
        rememberDifficulty(difficulty);
        this.run.restart(difficulty);
        this.loop.redraw();
        this.show();
      },
      toLevel: (level) => void this.exit('quit', () => leaveForLevel(level, this.run.game.difficulty)),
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
      edit,
    };
    addEventListener('resize', () => {
      this.run.view.resize();
      this.loop.redraw();
    });
    // These do not bubble.
    addEventListener('webglcontextlost', () => this.setBlind(true), { capture: true });
    addEventListener('webglcontextrestored', () => this.setBlind(false), { capture: true });
    settings.follow(() => this.loop.redraw());
  }

  get canSave(): boolean {
    return hasBegun(this.phase) && this.run.game.outcome === 'playing';
  }

  start(): void {
    this.takeOn(this.home);
    if (this.home === 'title' && !settings.now.greeted) this.setCover('greeting');
    this.loop.start();
  }

  /** For good. The screen is left to whoever stopped it. */
  stop(): void {
    this.phase = 'stopped';
    this.loop.stop();
    this.devices.release();
    this.run.setPlaying(false);
  }

  /** Enters the first phase of a new `run`. */
  takeOn(phase: Phase): void {
    this.run.onFreePointer = (free) => {
      if (free) this.devices.release();
      else if (this.phase === 'playing') this.devices.capture(this.run.controls);
    };
    this.loop.redraw();
    this.enter(phase);
    expose(this.run);
  }

  enter(phase: Phase): void {
    if (this.phase === 'stopped') return;
    if (phase === 'playing' && this.blind) {
      showNotice(this.page.notice, { ...PICTURE_LOST });
      return this.enter('paused');
    }
    if (hasBegun(this.phase)) recordWin(this.desk, this.run);
    this.prompter.screen?.cancel();
    this.phase = phase;
    this.cover = undefined;
    this.loop.hold();
    this.run.setPlaying(phase === 'playing');
    this.page.tools.hidden = phase !== 'playing';
    if (phase === 'playing' && !this.run.overlay.hasPointer) this.devices.capture(this.run.controls);
    else this.devices.release();
    if (phase === 'title' || phase === 'ready') void this.desk.refresh();
    this.show();
  }

  autosave(): void {
    if (this.canSave) void this.desk.autosave();
  }

  show(): void {
    if (this.phase !== 'stopped') showScreen(this.page.interface, this.screen(this.phase), this.actions, this.run.game);
  }

  showStage(stage: LoadingStage): Promise<void> {
    this.stage = stage;
    this.show();
    return painted();
  }

  private setBlind(blind: boolean): void {
    this.blind = blind;
    this.loop.redraw();
    if (blind && this.phase === 'playing') this.enter('paused');
    showNotice(this.page.notice, blind ? PICTURE_LOST : { text: 'The picture is back.' });
  }

  /** A bound key does its action on every screen. Only a cover or a prompt keeps the keys that work it. */
  private onKey(code: string, repeat: boolean): boolean {
    if ((this.cover || this.prompter.screen) && isFormKey(code)) return false;
    return (
      pressHotkey(this.hotkeys, code, repeat) || (this.phase === 'playing' && this.run.overlay.onKey(code, repeat))
    );
  }

  private rewindLoss(): void {
    this.run.rewinder.begin();
    this.enter('playing');
    this.devices.carryOver('rewind');
  }

  private leavePause(): boolean {
    if (this.phase === 'playing') return this.run.overlay.closeDrawer();
    const paused = (this.phase === 'paused' || this.phase === 'notebook') && !this.cover && !this.prompter.screen;
    if (paused) this.enter('playing');
    return paused;
  }

  private async exit(exit: Exit, leave: () => void): Promise<void> {
    if (!(await this.desk.confirmExit(exit))) return;
    this.run.tracker.abandon();
    leave();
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

  private screen(kind: Exclude<Phase, 'stopped'>): Screen {
    const { run, desk, cover } = this;
    if (this.prompter.screen) return this.prompter.screen;
    if (cover === 'saves') return savesScreen(desk, this.saveActions, this.canSave ? run : undefined);
    if (cover) return { kind: cover };
    return kind === 'loading' ? { kind, stage: this.stage } : screenOf(kind, run, desk);
  }
}
