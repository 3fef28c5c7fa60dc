import type { SoundSpec } from '../../content/art/sounds.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Breath } from '../../game/locomotion/properties.ts';
import { TICK } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import { acousticsOf, type Absorbers } from '../spatial/acoustics.ts';
import { Listener, unplacedMix } from '../spatial/listener.ts';
import { Routes } from '../spatial/route.ts';
import { Ambience } from './ambience.ts';
import { Cues } from './cues.ts';
import { LoopPlayer } from './loop-player.ts';
import type { Output, Voice } from './output.ts';
import type { Stage } from './stage.ts';
import { VariationPicker } from './variation-picker.ts';

/** Ticks between one finding of the routes and the next. */
export const RETRACE_EVERY = 4;
const MAX_UNPLACED = 4;
/** The longest that loading waits for synthesis, which then goes on behind the game. */
const PATIENCE_MS = 1000;

interface Recipes {
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly materials: Absorbers;
}

/** Decides what a game sounds like, and plays it on any output. It only reads the game. */
export class Director {
  private readonly stage: Stage;
  private readonly cues: Cues;
  private readonly hums: LoopPlayer;
  private readonly ambience: Ambience;
  private readonly materials: Absorbers;
  private unplaced: Voice[] = [];
  private drone: Voice | undefined;
  private loading: Promise<void> | undefined;
  private room: Room | undefined;
  private ticks = 0;
  private paused = false;

  constructor(game: ReadonlyGame, { sounds, materials }: Recipes, output: Output) {
    this.materials = materials;
    this.stage = {
      game,
      sounds,
      output,
      ear: new Listener(),
      routes: new Routes(game.space),
      takes: new VariationPicker(),
    };
    this.cues = new Cues(this.stage);
    this.hums = new LoopPlayer(this.stage);
    this.ambience = new Ambience(this.stage);
  }

  /** Begins synthesis, and resolves within a second. Until a sound is made, its cues are passed over. */
  prepare(): Promise<void> {
    return Promise.race([this.prepareAll(), new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }

  /** Resolves when every sound is made. */
  prepareAll(): Promise<void> {
    return (this.loading ??= this.stage.output.load(this.stage.sounds));
  }

  /** Call it after every tick. Nothing is heard before the first `listen`. */
  afterTick(): void {
    const ear = this.stage.ear.position;
    if (this.paused || !ear) return;
    if (this.ticks++ % RETRACE_EVERY === 0) {
      const { world, player } = this.stage.game;
      this.stage.ear.submerged = world.exists(player) && world.get(player, Breath.under);
      this.stage.routes.restart(ear);
      this.followRoom(ear);
      this.cues.retrace();
      this.hums.retrace();
      if (this.room) this.ambience.advance(RETRACE_EVERY * TICK, this.room, ear);
    }
    this.cues.play();
  }

  /** Call it every frame. Angles are in degrees. */
  listen(eye: Vec, yaw: number, pitch: number): void {
    this.stage.ear.place(eye, yaw, pitch);
    this.cues.remix();
    this.hums.remix();
  }

  /** Plays a sound from nowhere, even while the game is paused. */
  play(key: string): void {
    const { sounds, output, takes } = this.stage;
    const sound = sounds.get(key);
    if (!sound) return;
    this.unplaced = this.unplaced.filter(({ ended }) => !ended);
    if (this.unplaced.length >= MAX_UNPLACED) this.unplaced.shift()?.stop();
    const playing = { take: takes.next(key, sound.variations), loop: false, rate: 1 };
    const voice = output.start(key, playing, unplacedMix(sound, 1));
    if (voice) this.unplaced.push(voice);
  }

  /** Loops a sound from nowhere, in place of the last, even while the game is paused. No key ends it. */
  sustain(key?: string): void {
    this.drone?.stop();
    const sound = key === undefined ? undefined : this.stage.sounds.get(key);
    const playing = { take: 0, loop: true, rate: 1 };
    this.drone = key && sound ? this.stage.output.start(key, playing, unplacedMix(sound, 1)) : undefined;
  }

  /** False too while the browser forbids sound, or the sound is not made yet. */
  get isSustaining(): boolean {
    return this.drone?.ended === false;
  }

  /** Silences the world. Its loops come back with the next tick after the pause. */
  setPaused(paused: boolean): void {
    this.paused = paused;
    if (!paused) return;
    this.ticks = 0;
    for (const part of [this.cues, this.hums, this.ambience]) part.stop();
  }

  dispose(): void {
    this.setPaused(true);
    this.sustain();
    this.stage.output.dispose();
  }

  /** An eye that strays into a wall keeps its last room. */
  private followRoom(ear: Vec): void {
    const room = this.stage.game.space.terrain.rooms.at(ear);
    if (!room || room === this.room) return;
    this.room = room;
    this.stage.output.setAcoustics(acousticsOf(room, this.materials));
  }
}
