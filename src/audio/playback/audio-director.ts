import type { SoundSpec } from '../../content/art/sounds.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Breath } from '../../game/locomotion/properties.ts';
import { TICK } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { acousticsOf, type MaterialAbsorptions } from '../spatial/acoustics.ts';
import { Listener, nonPositionalMix } from '../spatial/listener.ts';
import { SoundRouter } from '../spatial/sound-router.ts';
import { Ambience } from './ambience.ts';
import type { AudioOutput, Voice } from './audio-output.ts';
import { CuePlayer } from './cue-player.ts';
import { LoopPlayer } from './loop-player.ts';
import type { PlaybackContext } from './playback-context.ts';
import { VariationPicker } from './variation-picker.ts';

/** The number of ticks between recomputations of the sounds' routes to the listener. */
export const RETRACE_TICKS = 4;
const MAX_UI_VOICES = 4;
/** The longest that level loading waits for synthesis. Synthesis then continues in the background. */
const MAX_WAIT_MS = 1000;

interface Recipes {
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly materials: MaterialAbsorptions;
}

/** Decides which sounds play and how each is mixed, and sends them to an `AudioOutput`. It never writes to the game. */
export class AudioDirector {
  private readonly context: PlaybackContext;
  private readonly cues: CuePlayer;
  private readonly loops: LoopPlayer;
  private readonly ambience: Ambience;
  private readonly materials: MaterialAbsorptions;
  private uiVoices: Voice[] = [];
  private uiLoop: Voice | undefined;
  private loading: Promise<void> | undefined;
  private room: Room | undefined;
  private ticks = 0;
  private paused = false;

  constructor(game: ReadonlyGame, { sounds, materials }: Recipes, output: AudioOutput) {
    this.materials = materials;
    this.context = {
      game,
      sounds,
      output,
      listener: new Listener(),
      router: new SoundRouter(game.space),
      variationPicker: new VariationPicker(),
    };
    this.cues = new CuePlayer(this.context);
    this.loops = new LoopPlayer(this.context);
    this.ambience = new Ambience(this.context);
  }

  /** Starts synthesis, and resolves within a second. Cues for a sound that is not ready yet are skipped. */
  prepare(): Promise<void> {
    return Promise.race([this.prepareAll(), new Promise<void>((resolve) => setTimeout(resolve, MAX_WAIT_MS))]);
  }

  /** Starts synthesis, and resolves when every sound is ready. */
  prepareAll(): Promise<void> {
    return (this.loading ??= this.context.output.load(this.context.sounds));
  }

  /** Plays the tick's sounds. Call it after every tick. It does nothing before the first `setListener`. */
  afterTick(): void {
    const position = this.context.listener.position;
    if (this.paused || !position) return;
    if (this.ticks++ % RETRACE_TICKS === 0) {
      const { world, player } = this.context.game;
      this.context.listener.submerged = world.exists(player) && world.get(player, Breath.under);
      this.context.router.reset(position);
      this.updateRoom(position);
      this.cues.retrace();
      this.loops.retrace();
      if (this.room) this.ambience.advance(RETRACE_TICKS * TICK, this.room, position);
    }
    this.cues.play();
  }

  /** Moves the listener. Call it every frame. Angles are in degrees. */
  setListener(eye: Vec, yaw: number, pitch: number): void {
    this.context.listener.place(eye, yaw, pitch);
    this.cues.remix();
    this.loops.remix();
  }

  /** Plays a non-positional sound, even while the game is paused. */
  play(key: string): void {
    const { sounds, output, variationPicker } = this.context;
    const sound = sounds.get(key);
    if (!sound) return;
    this.uiVoices = this.uiVoices.filter(({ ended }) => !ended);
    if (this.uiVoices.length >= MAX_UI_VOICES) this.uiVoices.shift()?.stop();
    const options = { take: variationPicker.next(key, sound.variations), loop: false, rate: 1 };
    const voice = output.start(key, options, nonPositionalMix(sound, 1));
    if (voice) this.uiVoices.push(voice);
  }

  /**
   * Loops a non-positional sound in place of the previous one, even while the game is paused. Without a key, it stops
   * the loop.
   */
  playLoop(key?: string): void {
    this.uiLoop?.stop();
    const sound = key === undefined ? undefined : this.context.sounds.get(key);
    const options = { take: 0, loop: true, rate: 1 };
    this.uiLoop = key && sound ? this.context.output.start(key, options, nonPositionalMix(sound, 1)) : undefined;
  }

  /** Whether the loop from `playLoop` is playing. False while the browser blocks audio or the sound is not ready. */
  get isLoopPlaying(): boolean {
    return this.uiLoop?.ended === false;
  }

  /** Pausing stops the world's sounds. Loops start again on the first tick after the pause. */
  setPaused(paused: boolean): void {
    this.paused = paused;
    if (!paused) return;
    this.ticks = 0;
    for (const part of [this.cues, this.loops, this.ambience]) part.stop();
  }

  dispose(): void {
    this.setPaused(true);
    this.playLoop();
    this.context.output.dispose();
  }

  /** Sets the reverb for the listener's room. A listener that strays into a wall keeps the last room's reverb. */
  private updateRoom(position: Vec): void {
    const room = this.context.game.space.terrain.rooms.at(position);
    if (!room || room === this.room) return;
    this.room = room;
    this.context.output.setAcoustics(acousticsOf(room, this.materials));
  }
}
