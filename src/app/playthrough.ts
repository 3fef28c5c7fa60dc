import { Soundscape } from '../audio/soundscape.ts';
import type { Mission } from '../content/level/load-level.ts';
import type { Snapshot } from '../ecs/index.ts';
import { IDLE, type Command } from '../game/command.ts';
import { Simulation } from '../game/simulation.ts';
import { eyesOf } from '../game/walkers/eyes.ts';
import { centreOf } from '../space/box.ts';
import { TICK } from '../space/time.ts';
import { ZERO, type Vec } from '../space/vector.ts';
import { Readout, type Reading } from '../ui/hud/readout.ts';
import { Controls } from '../ui/input/controls.ts';
import { View } from '../view/view.ts';
import type { Beat } from './clock.ts';
import { OverlaySwitch } from './overlay-switch.ts';
import type { Page } from './page.ts';
import { hasJustNoted } from '../game/notebook/notebook.ts';
import { QUILL } from '../ui/stock-names.ts';
import { Timeline } from '../game/time/timeline.ts';
import { bundledFiles } from './bundled-files.ts';
import { Glass } from './glass/glass.ts';

/** One level, with everything that shows it and steers it. */
export class Playthrough {
  readonly game: Simulation;
  readonly view: View;
  readonly sound: Soundscape;
  readonly controls: Controls;
  readonly overlay: OverlaySwitch;
  readonly timeline: Timeline;
  readonly glass: Glass;
  /** The tools want the mouse and the keys, or give them back. */
  onFreePointer: ((free: boolean) => void) | undefined;
  private readonly start: Snapshot;
  private readout: Readout;

  constructor(
    readonly mission: Mission,
    page: Page,
  ) {
    this.game = new Simulation(mission);
    this.start = this.game.snapshot();
    this.view = new View(page.picture, this.game, mission.art);
    this.sound = new Soundscape(this.game, mission.art);
    this.sound.setPaused(true);
    this.controls = new Controls(this.game);
    this.readout = new Readout(this.game);
    this.timeline = new Timeline(this.game);
    const { timeline, view, controls, sound } = this;
    this.glass = new Glass({ mission, timeline, view, controls, sound, root: page.glass, stock: bundledFiles.stock });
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
    this.tick(IDLE);
  }

  /** Seconds of play in each real one. */
  get pace(): number {
    return this.overlay.pace * this.glass.pace;
  }

  async prepare(): Promise<void> {
    await Promise.all([
      this.sound.prepare(),
      this.view.prepare(),
      this.glass.prepare(),
      this.mission.overlay && this.overlay.toggle(),
    ]);
  }

  /** The view follows a restore, so nothing is loaded or compiled again. */
  restart(): void {
    this.game.restore(this.start);
    this.timeline.begin();
    this.controls.reset();
    this.readout = new Readout(this.game);
    this.overlay.forget();
    if (this.mission.overlay) void this.overlay.toggle();
    this.tick(IDLE);
  }

  /** While the camera is free, the keys move it and not the player. */
  nextCommand(): Command {
    const command = this.controls.nextCommand();
    return this.overlay.viewpoint ? IDLE : command;
  }

  seek(tick: number): void {
    this.timeline.seek(tick);
    this.controls.followHead();
    this.view.afterTick();
    this.overlay.afterJump();
  }

  tick(command: Command): void {
    this.timeline.step(command);
    this.controls.followHead();
    this.view.afterTick();
    this.sound.afterTick();
    this.readout.afterTick();
    if (hasJustNoted(this.game)) this.sound.play(QUILL);
    this.overlay.afterTick();
  }

  draw(beat: Beat): void {
    const { viewpoint } = this.overlay;
    this.controls.divert = viewpoint && ((right, down) => this.overlay.turn(right, down));
    const { yaw, pitch } = viewpoint ?? this.controls.look;
    const eye = viewpoint?.eye ?? (this.hasPlayer ? undefined : this.vantage());
    this.glass.draw(beat);
    this.view.draw({ blend: this.pace === 0 ? 1 : beat.blend, seconds: beat.seconds, yaw, pitch, eye });
    const { x, y, z } = this.view.camera.position;
    this.sound.listen({ x, y, z }, yaw, pitch);
    this.overlay.draw(beat);
  }

  /** Behind the title: the view from the start, drifting a little. */
  drawBackdrop({ blend, seconds }: Beat): void {
    const { yaw, pitch } = this.controls.look;
    const time = (this.game.tick + blend) * TICK;
    const drift = { yaw: yaw + 8 + 4 * Math.sin(time / 7), pitch: pitch + 5 + Math.sin(time / 5) };
    this.view.draw({ blend, seconds, ...drift, eye: this.vantage() });
  }

  read(): Reading | undefined {
    return this.hasPlayer ? this.readout.read(this.controls.look.yaw) : undefined;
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
