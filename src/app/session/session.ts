import { Soundscape } from '../../audio/soundscape.ts';
import type { Mission } from '../../content/level/load-level.ts';
import { resume, type SavedState } from '../../content/save/state.ts';
import { writeRecording } from '../../content/scenario/recording.ts';
import { IDLE, type Command } from '../../game/core/command.ts';
import { hasJustNoted } from '../../game/notebook/notebook.ts';
import { Simulation } from '../../game/simulation.ts';
import { Timeline } from '../../game/time/timeline.ts';
import type { Difficulty } from '../../rules/globals.ts';
import { TICK } from '../../space/math/time.ts';
import type { Vantage } from '../../space/terrain/rooms.ts';
import type { Reading } from '../../ui/hud/reading.ts';
import { Readout } from '../../ui/hud/readout.ts';
import { Controls } from '../../ui/input/controls.ts';
import { settings } from '../../ui/settings/store.ts';
import { QUILL, REWIND_SOUNDS, STINGS, THEME } from '../../ui/stock-names.ts';
import { View, type Progress } from '../../view/view.ts';
import type { FrameTime } from '../loop/clock.ts';
import { bundledFiles } from '../mods/bundled-files.ts';
import { keepPlace, standUnder } from '../mods/keep-place.ts';
import type { Page } from '../page/page.ts';
import { Glass } from '../prediction/glass.ts';
import type { PredictionClient } from '../prediction/prediction-client.ts';
import { Autosave } from '../saves/autosave.ts';
import { download } from '../saves/browser.ts';
import { SaveTracker } from '../saves/save-tracker.ts';
import { NavPrewarmer } from './nav-prewarmer.ts';
import { OverlaySwitch } from './overlay-switch.ts';
import { Rewinder } from './rewinder.ts';
import { Tuning } from './tuning.ts';
import { drifted, eyeOf, hasPlayer } from './vantage.ts';

/** What the level before leaves to the next. */
interface ReusedResources {
  readonly view?: View;
  readonly oracle?: PredictionClient;
  readonly difficulty?: Difficulty;
}

/** One level, with everything that shows it and steers it. */
export class Session {
  readonly game: Simulation;
  readonly view: View;
  readonly sound: Soundscape;
  readonly controls: Controls;
  readonly overlay: OverlaySwitch;
  readonly timeline: Timeline;
  readonly glass: Glass;
  readonly autosave: Autosave;
  readonly tracker: SaveTracker;
  readonly surveyor: NavPrewarmer;
  readonly tuning: Tuning;
  readonly rewinder = new Rewinder(this);
  /** The tools want the mouse and the keys, or give them back. */
  onFreePointer: ((free: boolean) => void) | undefined;
  private readout: Readout;

  constructor(
    readonly mission: Mission,
    levelId: string,
    page: Page,
    private readonly legacy: ReusedResources,
  ) {
    this.game = new Simulation(mission, 0, legacy.difficulty);
    this.view = legacy.view ?? new View(page.picture, this.game, mission.art);
    this.sound = new Soundscape(this.game, mission.art, [THEME, ...Object.values(STINGS)]);
    this.sound.setPaused(true);
    this.controls = new Controls(this.game);
    this.readout = new Readout(this.game, this.mission);
    this.timeline = new Timeline(this.game);
    this.autosave = new Autosave(this.game);
    this.tracker = new SaveTracker(levelId);
    this.surveyor = new NavPrewarmer(this.game);
    const { timeline, view, controls, sound } = this;
    this.glass = new Glass({
      mission,
      timeline,
      view,
      controls,
      sound,
      root: page.glass,
      stock: bundledFiles.stock,
      oracle: legacy.oracle,
    });
    this.overlay = new OverlaySwitch(page.tools, {
      mission,
      timeline,
      camera: view.camera,
      get look() {
        return controls.look;
      },
      step: () => this.tick(this.nextCommand()),
      seek: (tick) => this.seek(tick),
      run: (orders) => this.tick({ ...this.nextCommand(), ...orders }),
      freePointer: (free) => this.onFreePointer?.(free),
    });
    this.tuning = new Tuning(view, sound);
    this.tick(IDLE);
  }

  /** Seconds of play in each real one. */
  get pace(): number {
    return this.controls.isAwaited ? 0 : this.overlay.pace * this.glass.pace;
  }

  async prepare(progress?: Progress): Promise<void> {
    const { view, game, mission } = this;
    const sounds = this.sound.prepare();
    this.glass.prepare();
    await Promise.all([
      // A level that takes over from another has most of its sounds already.
      !this.legacy.view && sounds,
      this.legacy.view ? view.show(game, mission.art, progress).then(() => view.afterTick()) : view.prepare(progress),
      this.mission.overlay && this.overlay.toggle(),
    ]);
  }

  /** The view follows a restore, so nothing is loaded or compiled again. */
  restart(difficulty = this.game.difficulty): void {
    this.game.restore(new Simulation(this.mission, 0, difficulty).snapshot());
    this.beginAfresh();
    this.controls.reset();
    this.overlay.forget();
    if (this.mission.overlay) void this.overlay.toggle();
    this.tick(IDLE);
  }

  /** Throws a `SaveError`, and then changes nothing. */
  resume(state: SavedState): void {
    resume(this.game, state);
    this.beginAfresh(state);
    this.followJump();
  }

  /** Puts the player as he was in another version of the level, with the same keys down. False if he does not fit. */
  takeOverFrom(before: Session): boolean {
    const command = keepPlace(before.game, before.controls.look, this.game);
    if (command) this.tick(command);
    for (const code of before.controls.steering) this.controls.press(code);
    this.controls.followJump();
    return command !== undefined || !hasPlayer(this.game) || !hasPlayer(before.game);
  }

  /** False if there is no room for him there. */
  standUnder(vantage: Vantage): boolean {
    const command = standUnder(this.game, vantage);
    if (command) this.tick(command);
    this.controls.followJump();
    return command !== undefined;
  }

  /** Where the game is seen from. */
  get viewpoint(): Vantage {
    const { yaw, pitch } = this.overlay.viewpoint ?? this.controls.look;
    return { eye: this.overlay.viewpoint?.eye ?? eyeOf(this.game), yaw, pitch };
  }

  /** The view and the glass's worker live on, for the next level. */
  dispose(): void {
    this.glass.lower();
    for (const part of [this.tuning, this.overlay, this.sound]) part.dispose();
  }

  /** Whether play has the screen. The world is silent if not, and while it runs backwards. */
  setPlaying(playing: boolean): void {
    this.glass.lower();
    const backwards = this.rewinder.reading !== undefined;
    this.sound.setPaused(!playing || backwards);
    this.sound.sustain(playing && backwards ? REWIND_SOUNDS.during : undefined);
  }

  exportRecording(): void {
    download(`${this.mission.name || 'Lampblack'} recording.json`, writeRecording(this.mission, this.timeline));
  }

  /** While the camera is free, the keys move it and not the player. */
  nextCommand(): Command {
    const command = this.controls.nextCommand();
    return this.overlay.viewpoint ? IDLE : command;
  }

  seek(tick: number): void {
    this.timeline.seek(tick);
    this.followJump();
  }

  tick(command: Command): void {
    this.timeline.step(command);
    this.tracker.record(command);
    this.rewinder.followOutcome();
    this.controls.followHead();
    this.view.afterTick();
    this.sound.afterTick();
    this.readout.afterTick();
    if (hasJustNoted(this.game)) this.sound.play(QUILL);
    this.overlay.afterTick();
  }

  draw(beat: FrameTime): void {
    const { viewpoint } = this.overlay;
    this.controls.divert = viewpoint && ((right, down) => this.overlay.turn(right, down));
    const { yaw, pitch } = viewpoint ?? this.controls.look;
    const eye = viewpoint?.eye ?? (hasPlayer(this.game) ? undefined : eyeOf(this.game));
    this.glass.draw();
    this.view.draw({ blend: this.pace === 0 ? 1 : beat.blend, seconds: beat.seconds, yaw, pitch, eye });
    const { x, y, z } = this.view.camera.position;
    this.sound.listen({ x, y, z }, yaw, pitch);
    for (const key of this.readout.takeSounds()) this.sound.play(key);
    this.overlay.draw(beat);
  }

  /** Behind the title: the view from the start, drifting a little. */
  drawBackdrop(beat: FrameTime): void {
    const { blend, seconds } = beat;
    // The browser allows sound only after a click or a key.
    if (!this.sound.isSustaining) this.sound.sustain(THEME);
    const time = settings.now.lessMotion ? 0 : (this.game.tick + blend) * TICK;
    this.view.draw({ blend, seconds, ...drifted(this.controls.look, time), eye: eyeOf(this.game) });
  }

  read(): Reading | undefined {
    return hasPlayer(this.game) ? this.readout.read(this.controls) : undefined;
  }

  private beginAfresh(from?: SavedState): void {
    this.timeline.begin(from);
    this.readout = new Readout(this.game, this.mission);
    this.autosave.postpone();
    this.tracker.reset();
    this.rewinder.forget();
  }

  private followJump(): void {
    this.rewinder.followOutcome();
    this.controls.followJump();
    this.view.afterTick();
    this.readout.afterSeek();
    this.autosave.unsettle();
    this.overlay.afterJump();
  }
}
