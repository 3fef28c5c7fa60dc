import { Soundscape } from '../../audio/soundscape.ts';
import type { Mission } from '../../content/level/load-level.ts';
import { restoreGame, type SavedGameState } from '../../content/save/state.ts';
import { writeRecording } from '../../content/scenario/recording.ts';
import { IDLE, type Command } from '../../game/core/command.ts';
import { hasJustNoted } from '../../game/notebook/notebook.ts';
import { Simulation } from '../../game/simulation.ts';
import { Timeline } from '../../game/time/timeline.ts';
import type { Difficulty } from '../../rules/globals.ts';
import { TICK } from '../../space/math/time.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import { HudReader } from '../../ui/hud/hud-reader.ts';
import type { HudState } from '../../ui/hud/hud-state.ts';
import type { RewindProgress } from '../../ui/hud/rewind-indicator.tsx';
import { PlayerInput } from '../../ui/input/player-input.ts';
import { settings } from '../../ui/settings/store.ts';
import { NOTEBOOK_SOUND, REWIND_SOUNDS, STINGS, THEME } from '../../ui/stock-names.ts';
import { View, type PrepareProgress } from '../../view/view.ts';
import type { FrameTime } from '../loop/clock.ts';
import { createLayer, type Page } from '../page/page.ts';
import type { PredictionClient } from '../prediction/prediction-client.ts';
import { PredictionPresenter } from '../prediction/prediction-presenter.ts';
import { Autosave } from '../saves/autosave.ts';
import { download } from '../saves/browser.ts';
import { SaveTracker } from '../saves/save-tracker.ts';
import { OutputSettings } from './output-settings.ts';
import { OverlaySwitch } from './overlay-switch.ts';
import type { Presenter } from './presenter.ts';
import { Rewind } from './rewind.ts';
import { eyeOf, hasPlayer, withTitleDrift } from './viewpoint.ts';

interface SessionOptions {
  readonly difficulty?: Difficulty;
  /** The previous session's view, whose shaders and textures are kept. */
  readonly view?: View;
  /** The previous session's prediction worker. */
  readonly predictionClient?: PredictionClient;
  /** Called when the debugger takes the mouse and the keys (`true`) or gives them back. */
  readonly onFreePointer?: (free: boolean) => void;
}

/** One running level: its simulation, its history, and the presenters that show it and take input for it. */
export class Session {
  readonly game: Simulation;
  readonly timeline: Timeline;
  readonly view: View;
  readonly sound: Soundscape;
  readonly controls: PlayerInput;
  readonly overlay: OverlaySwitch;
  readonly prediction: PredictionPresenter;
  readonly output: OutputSettings;
  readonly autosave: Autosave;
  readonly tracker: SaveTracker;
  /** The tick at which the game was won or lost. */
  decidedAt: number | undefined;
  private readonly presenters: readonly Presenter[];
  private readonly reusesView: boolean;
  private hud: HudReader;
  /** Set while the game runs backwards. */
  private rewind: Rewind | undefined;

  constructor(
    readonly mission: Mission,
    levelId: string,
    page: Page,
    options: SessionOptions,
  ) {
    const game = (this.game = new Simulation(mission, 0, options.difficulty));
    this.reusesView = options.view !== undefined;
    this.view = options.view ?? new View(page.picture, game, mission.art);
    this.sound = new Soundscape(game, mission.art, [THEME, ...Object.values(STINGS)]);
    this.sound.setPaused(true);
    this.controls = new PlayerInput(game);
    this.hud = new HudReader(game, mission);
    this.timeline = new Timeline(game);
    this.autosave = new Autosave(game);
    this.tracker = new SaveTracker(levelId);
    const { timeline, view, controls, sound } = this;
    this.prediction = new PredictionPresenter(
      { mission, game, timeline, view, controls, sound, root: createLayer(page.prediction) },
      options.predictionClient,
    );
    this.overlay = new OverlaySwitch(createLayer(page.tools), {
      mission,
      timeline,
      camera: view.camera,
      get look() {
        return controls.look;
      },
      step: () => this.tick(this.nextCommand()),
      seek: (tick) => this.seek(tick),
      run: (extras) => this.tick({ ...this.nextCommand(), ...extras }),
      freePointer: (free) => options.onFreePointer?.(free),
    });
    this.output = new OutputSettings(view, sound);
    this.presenters = [
      { onTick: () => controls.syncLook(), onJump: () => controls.syncAfterSeek() },
      { onTick: () => view.afterTick(), onJump: () => view.afterTick() },
      { onTick: () => sound.afterTick(), dispose: () => sound.dispose() },
      { onTick: () => this.hud.afterTick(), onJump: () => this.hud.afterSeek() },
      { onTick: () => hasJustNoted(game) && sound.play(NOTEBOOK_SOUND) },
      this.autosave,
      this.overlay,
      this.output,
      this.prediction,
    ];
    this.tick(IDLE);
  }

  /** Game seconds for each real second. It is 0 while the game waits for an answer from the player. */
  get timeScale(): number {
    return this.controls.isAwaitingAnswer ? 0 : this.overlay.timeScale * this.prediction.timeScale;
  }

  /** The place that the game is seen from: the debugger's free camera, or else the player's eyes. */
  get viewpoint(): Viewpoint {
    const { freeCamera } = this.overlay;
    const { yaw, pitch } = freeCamera ?? this.controls.look;
    return { eye: freeCamera?.eye ?? eyeOf(this.game), yaw, pitch };
  }

  /** What the HUD shows of the rewind in progress, if there is one. */
  get rewindStatus(): RewindProgress | undefined {
    return this.rewind?.status;
  }

  get canUndoLoss(): boolean {
    return this.game.outcome === 'lost' && this.timeline.earliest < (this.decidedAt ?? 0);
  }

  /** Builds the level's meshes, shaders and sounds. Await it before the first draw. */
  async prepare(progress?: PrepareProgress): Promise<void> {
    const { view, game, mission, reusesView } = this;
    const sounds = this.sound.prepare();
    this.prediction.prepare();
    await Promise.all([
      // After the first level most sounds are cached, so play does not wait for the rest.
      !reusesView && sounds,
      reusesView ? view.show(game, mission.art, progress).then(() => view.afterTick()) : view.prepare(progress),
      mission.overlay && this.overlay.toggle(),
    ]);
  }

  /** Starts the level again by restoring a fresh snapshot, so nothing is loaded or compiled a second time. */
  restart(difficulty = this.game.difficulty): void {
    this.game.restore(new Simulation(this.mission, 0, difficulty).snapshot());
    this.beginNewGame();
    this.controls.reset();
    this.overlay.reset();
    if (this.mission.overlay) void this.overlay.toggle();
    this.tick(IDLE);
  }

  /** Loads a save of this level. If it throws a `SaveError`, nothing has changed. */
  resume(state: SavedGameState): void {
    restoreGame(this.game, state);
    this.beginNewGame(state);
    this.afterJump();
  }

  tick(command: Command): void {
    this.timeline.step(command);
    this.tracker.record(command);
    this.updateDecidedAt();
    for (const presenter of this.presenters) presenter.onTick?.();
  }

  seek(tick: number): void {
    this.timeline.seek(tick);
    this.afterJump();
  }

  /** The view and the prediction worker are left alive for the next session. */
  dispose(): void {
    for (const presenter of this.presenters.toReversed()) presenter.dispose?.();
  }

  /** The player's input for the next tick. While the free camera is in use, the keys move that instead. */
  nextCommand(): Command {
    const command = this.controls.nextCommand();
    return this.overlay.freeCamera ? IDLE : command;
  }

  /** Says whether the game is being played. Its sound is paused in menus, and during a rewind. */
  setPlaying(playing: boolean): void {
    this.prediction.hide();
    const isRewinding = this.rewind !== undefined;
    this.sound.setPaused(!playing || isRewinding);
    this.sound.playLoop(playing && isRewinding ? REWIND_SOUNDS.during : undefined);
  }

  beginRewind(): void {
    const { game, timeline } = this;
    // The overlay pauses a lost game, which would otherwise stay paused after the rewind.
    if (game.outcome === 'lost') this.overlay.setPaused(false);
    this.rewind = new Rewind(game.tick, timeline.earliest, this.canUndoLoss ? this.decidedAt : undefined);
    this.setPlaying(true);
  }

  /** Runs the game backwards while the rewind key is held. Returns true if it did, so that the frame plays no ticks. */
  updateRewind(realSeconds: number): boolean {
    const held = this.controls.holds('rewind');
    if (held && !this.rewind) this.beginRewind();
    if (!this.rewind) return false;
    const continues = this.rewind.advance(realSeconds, held);
    this.seek(this.rewind.tick);
    if (continues) return true;
    this.rewind = undefined;
    this.setPlaying(true);
    this.sound.play(REWIND_SOUNDS.after);
    return false;
  }

  draw(time: FrameTime): void {
    const { freeCamera } = this.overlay;
    this.controls.turnOverride = freeCamera && ((right, down) => this.overlay.turnCamera(right, down));
    const { yaw, pitch } = freeCamera ?? this.controls.look;
    const eye = freeCamera?.eye ?? (hasPlayer(this.game) ? undefined : eyeOf(this.game));
    this.prediction.draw();
    this.view.draw({ blend: this.timeScale === 0 ? 1 : time.blend, seconds: time.seconds, yaw, pitch, eye });
    const { x, y, z } = this.view.camera.position;
    this.sound.setListener({ x, y, z }, yaw, pitch);
    for (const key of this.hud.takeSounds()) this.sound.play(key);
    this.overlay.draw(time);
  }

  /** Draws the level behind the title screen, from the player's start, with a slowly drifting camera. */
  drawBackdrop({ blend, seconds }: FrameTime): void {
    // This is retried every frame, because the browser allows sound only after a click or a key.
    if (!this.sound.isLoopPlaying) this.sound.playLoop(THEME);
    const time = settings.current.lessMotion ? 0 : (this.game.tick + blend) * TICK;
    this.view.draw({ blend, seconds, ...withTitleDrift(this.controls.look, time), eye: eyeOf(this.game) });
  }

  readHud(): HudState | undefined {
    return hasPlayer(this.game) ? this.hud.read(this.controls) : undefined;
  }

  exportRecording(): void {
    download(`${this.mission.name || 'Lampblack'} recording.json`, writeRecording(this.mission, this.timeline));
  }

  private beginNewGame(from?: SavedGameState): void {
    this.timeline.begin(from);
    this.hud = new HudReader(this.game, this.mission);
    this.autosave.reset();
    this.tracker.reset();
    this.rewind = this.decidedAt = undefined;
  }

  private afterJump(): void {
    this.updateDecidedAt();
    for (const presenter of this.presenters) presenter.onJump?.();
  }

  private updateDecidedAt(): void {
    const { outcome, tick } = this.game;
    this.decidedAt = outcome === 'playing' ? undefined : (this.decidedAt ?? tick);
  }
}
