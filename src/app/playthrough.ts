import { Soundscape } from '../audio/soundscape.ts';
import type { Mission } from '../content/level/load-level.ts';
import { resume, type SavedState } from '../content/save/state.ts';
import { writeRecording } from '../content/scenario/recording.ts';
import { IDLE, type Command } from '../game/command.ts';
import { hasJustNoted } from '../game/notebook/notebook.ts';
import { Simulation } from '../game/simulation.ts';
import { Timeline } from '../game/time/timeline.ts';
import { eyesOf } from '../game/walkers/eyes.ts';
import type { Difficulty } from '../rules/globals.ts';
import { centreOf } from '../space/box.ts';
import type { Vantage } from '../space/rooms.ts';
import { TICK } from '../space/time.ts';
import { ZERO, type Vec } from '../space/vector.ts';
import { Readout, type Reading } from '../ui/hud/readout.ts';
import { Controls } from '../ui/input/controls.ts';
import { settings } from '../ui/settings/store.ts';
import { QUILL, REWIND_SOUNDS, STINGS, THEME } from '../ui/stock-names.ts';
import { View, type Progress } from '../view/view.ts';
import { bundledFiles } from './bundled-files.ts';
import type { Beat } from './clock.ts';
import { Glass } from './glass/glass.ts';
import type { Oracle } from './glass/oracle.ts';
import { Governor } from './governor.ts';
import { keepPlace, standUnder } from './mods/keep-place.ts';
import { OverlaySwitch } from './overlay-switch.ts';
import type { Page } from './page.ts';
import { viewingOf, volumesOf } from './preferences.ts';
import { Rewind } from './rewind.ts';
import { Autosave } from './saves/autosave.ts';
import { download } from './saves/browser.ts';

/** What the level before leaves to the next. */
interface Legacy {
  readonly view?: View;
  readonly oracle?: Oracle;
  readonly difficulty?: Difficulty;
}

/** One level, with everything that shows it and steers it. */
export class Playthrough {
  readonly game: Simulation;
  readonly view: View;
  readonly sound: Soundscape;
  readonly controls: Controls;
  readonly overlay: OverlaySwitch;
  readonly timeline: Timeline;
  readonly glass: Glass;
  readonly autosave: Autosave;
  /** The tick at which the game was won or lost. */
  decidedAt: number | undefined;
  rewind: Rewind | undefined;
  /** The tools want the mouse and the keys, or give them back. */
  onFreePointer: ((free: boolean) => void) | undefined;
  private readout: Readout;
  private readonly governor = new Governor();
  private readonly unfollow: () => void;

  constructor(
    readonly mission: Mission,
    page: Page,
    private readonly legacy: Legacy,
  ) {
    this.game = new Simulation(mission, 0, legacy.difficulty);
    this.view = legacy.view ?? new View(page.picture, this.game, mission.art);
    this.sound = new Soundscape(this.game, mission.art, [THEME, ...Object.values(STINGS)]);
    this.sound.setPaused(true);
    this.controls = new Controls(this.game);
    this.readout = new Readout(this.game, this.mission);
    this.timeline = new Timeline(this.game);
    this.autosave = new Autosave(this.game);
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
      isDown: (code) => controls.isDown(code),
    });
    this.unfollow = settings.follow(() => this.adjust());
    this.tick(IDLE);
  }

  /** Seconds of play in each real one. */
  get pace(): number {
    return this.controls.isAwaited ? 0 : this.overlay.pace * this.glass.pace;
  }

  async prepare(progress?: Progress): Promise<void> {
    const { view, game, mission } = this;
    const sounds = this.sound.prepare();
    await Promise.all([
      // A level that takes over from another has most of its sounds already.
      !this.legacy.view && sounds,
      this.legacy.view ? view.show(game, mission.art, progress).then(() => view.afterTick()) : view.prepare(progress),
      this.glass.prepare(),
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
  takeOverFrom(before: Playthrough): boolean {
    const command = keepPlace(before.game, before.controls.look, this.game);
    if (command) this.tick(command);
    for (const code of before.controls.steering) this.controls.press(code);
    this.controls.followJump();
    return command !== undefined || !this.hasPlayer || !before.hasPlayer;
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
    return { eye: this.overlay.viewpoint?.eye ?? this.vantage(), yaw, pitch };
  }

  /** The view and the glass's worker live on, for the next level. */
  dispose(): void {
    this.unfollow();
    this.glass.lower();
    for (const part of [this.overlay, this.sound]) part.dispose();
  }

  /** Whether play has the screen. The world is silent if not, and while it runs backwards. */
  setPlaying(playing: boolean): void {
    this.glass.lower();
    this.sound.setPaused(!playing || this.rewind !== undefined);
    this.sound.sustain(playing && this.rewind ? REWIND_SOUNDS.during : undefined);
  }

  get canUndoLoss(): boolean {
    return this.game.outcome === 'lost' && this.timeline.earliest < (this.decidedAt ?? 0);
  }

  beginRewind(): void {
    // The overlay holds time still at a loss.
    if (this.game.outcome === 'lost') this.overlay.setPaused(false);
    this.rewind = new Rewind(this.game.tick, this.timeline.earliest, this.canUndoLoss ? this.decidedAt : undefined);
    this.setPlaying(true);
  }

  /** Call it at each frame of play, with its real seconds. True if a rewind has taken the frame. */
  runBackwards(seconds: number): boolean {
    const held = this.controls.holds('rewind');
    if (held && !this.rewind) this.beginRewind();
    if (!this.rewind) return false;
    const goesOn = this.rewind.advance(seconds, held);
    this.seek(this.rewind.tick);
    if (goesOn) return true;
    this.rewind = undefined;
    this.setPlaying(true);
    this.sound.play(REWIND_SOUNDS.after);
    return false;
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
    this.followOutcome();
    this.controls.followHead();
    this.view.afterTick();
    this.sound.afterTick();
    this.readout.afterTick();
    if (hasJustNoted(this.game)) this.sound.play(QUILL);
    this.overlay.afterTick();
  }

  draw(beat: Beat): void {
    this.govern(beat);
    const { viewpoint } = this.overlay;
    this.controls.divert = viewpoint && ((right, down) => this.overlay.turn(right, down));
    const { yaw, pitch } = viewpoint ?? this.controls.look;
    const eye = viewpoint?.eye ?? (this.hasPlayer ? undefined : this.vantage());
    this.glass.draw(beat);
    this.view.draw({ blend: this.pace === 0 ? 1 : beat.blend, seconds: beat.seconds, yaw, pitch, eye });
    const { x, y, z } = this.view.camera.position;
    this.sound.listen({ x, y, z }, yaw, pitch);
    for (const key of this.readout.takeSounds()) this.sound.play(key);
    this.overlay.draw(beat);
  }

  /** Behind the title: the view from the start, drifting a little. */
  drawBackdrop(beat: Beat): void {
    const { blend, seconds } = beat;
    this.govern(beat);
    // The browser allows sound only after a click or a key.
    if (!this.sound.isSustaining) this.sound.sustain(THEME);
    const { yaw, pitch } = this.controls.look;
    const time = settings.now.lessMotion ? 0 : (this.game.tick + blend) * TICK;
    const drift = { yaw: yaw + 8 + 4 * Math.sin(time / 7), pitch: pitch + 5 + Math.sin(time / 5) };
    this.view.draw({ blend, seconds, ...drift, eye: this.vantage() });
  }

  read(): Reading | undefined {
    return this.hasPlayer ? this.readout.read(this.controls) : undefined;
  }

  private adjust(): void {
    this.view.adjust(viewingOf(settings.now, this.governor.scale));
    this.sound.faders.setVolumes(volumesOf(settings.now));
  }

  private govern({ real }: Beat): void {
    if (settings.now.autoResolution && this.governor.afterFrame(1000 * real)) this.adjust();
  }

  private beginAfresh(from?: SavedState): void {
    this.timeline.begin(from);
    this.readout = new Readout(this.game, this.mission);
    this.autosave.postpone();
    this.rewind = this.decidedAt = undefined;
  }

  private followJump(): void {
    this.followOutcome();
    this.controls.followJump();
    this.view.afterTick();
    this.readout.afterSeek();
    this.autosave.unsettle();
    this.overlay.afterJump();
  }

  private followOutcome(): void {
    this.decidedAt = this.game.outcome === 'playing' ? undefined : (this.decidedAt ?? this.game.tick);
  }

  private get hasPlayer(): boolean {
    return this.game.world.exists(this.game.player);
  }

  /** A level with no player is watched from the middle of its largest room. */
  private vantage(): Vec {
    const { world, player, space } = this.game;
    const largest = space.terrain.rooms.all.at(-1);
    return this.hasPlayer ? eyesOf(world, player) : largest ? centreOf(largest.box) : ZERO;
  }
}
