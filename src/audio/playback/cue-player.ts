import { NOBODY } from '../../ecs/index.ts';
import type { Cue } from '../../rules/record.ts';
import { TICK } from '../../space/math/time.ts';
import { add, subtract, type Vec } from '../../space/math/vector.ts';
import { MIN_AUDIBLE_DB, SoundEmitter } from '../spatial/sound-emitter.ts';
import { SynthRandom } from '../synth/random.ts';
import { toRatio } from '../synth/signal.ts';
import type { Voice } from './audio-output.ts';
import type { PlaybackContext } from './playback-context.ts';

export const MAX_CUE_VOICES = 20;
/** The most copies of one sound that start in one tick. More would be indistinguishable, and add up to a loud burst. */
const MAX_COPIES_PER_TICK = 3;
/** The largest pitch shift, in semitones up or down, that gives each speaker a voice of their own. */
const SPEAKER_PITCH_RANGE = 2;
/** The rate, in dB a second, at which a playing sound loses priority against a new one. */
const PRIORITY_DECAY = 12;

type SoundCue = Extract<Cue, { kind: 'sound' }>;

interface OneShot {
  readonly emitter: SoundEmitter;
  readonly began: number;
  readonly rate: number;
  /** The sound's offset from its entity's origin. Undefined if the entity has no body to follow. */
  readonly offset: Vec | undefined;
  at: Vec;
}

/**
 * Plays one-shot sounds from the tick's `sound` cues. Each follows its entity, and the faintest is cut when voices run
 * out.
 */
export class CuePlayer {
  private readonly live = new Map<OneShot, Voice>();

  constructor(private readonly context: PlaybackContext) {}

  play(): void {
    for (const [shot, voice] of this.live) if (voice.ended) this.live.delete(shot);
    const shots = this.context.game.record.cues
      .flatMap((cue) => (cue.kind === 'sound' ? this.shotsOf(cue) : []))
      .toSorted((a, b) => this.priority(b) - this.priority(a));
    const counts = new Map<string, number>();
    for (const shot of shots) {
      const count = (counts.get(shot.emitter.key) ?? 0) + 1;
      counts.set(shot.emitter.key, count);
      if (count <= MAX_COPIES_PER_TICK && this.priority(shot) > MIN_AUDIBLE_DB && this.freeVoiceFor(shot))
        this.start(shot);
    }
  }

  retrace(): void {
    const { game } = this.context;
    for (const shot of this.live.keys()) {
      const body = game.space.bodies.of(shot.emitter.entity);
      if (body && shot.offset) shot.at = add(body.origin, shot.offset);
      shot.emitter.trace(this.context, shot.at);
    }
    this.remix();
  }

  remix(): void {
    for (const [{ emitter }, voice] of this.live) voice.adjust(emitter.mix(this.context.listener));
  }

  stop(): void {
    for (const shot of this.live.keys()) this.cut(shot);
  }

  private shotsOf({ asset, entity, at, volume, rate = 1 }: SoundCue): OneShot[] {
    const { game, sounds } = this.context;
    const sound = sounds.get(asset);
    if (!sound) return [];
    const emitter = new SoundEmitter(asset, sound, entity, volume);
    emitter.trace(this.context, at);
    const body = game.space.bodies.of(entity);
    return [{ emitter, began: game.tick, rate, at, offset: body && subtract(at, body.origin) }];
  }

  private priority({ emitter, began }: OneShot): number {
    return emitter.loudness(this.context.listener) - PRIORITY_DECAY * TICK * Math.abs(this.context.game.tick - began);
  }

  private freeVoiceFor(shot: OneShot): boolean {
    const { sound, entity } = shot.emitter;
    if (sound.spoken && entity !== NOBODY) {
      for (const other of this.live.keys()) {
        if (other.emitter.entity !== entity || !other.emitter.sound.spoken) continue;
        // Shots start loudest first, so of two spoken sounds in one tick, the one already playing is kept.
        if (other.began === shot.began) return false;
        this.cut(other);
      }
    }
    if (this.live.size < MAX_CUE_VOICES) return true;
    const faintest = [...this.live.keys()].reduce((a, b) => (this.priority(a) <= this.priority(b) ? a : b));
    if (this.priority(faintest) >= this.priority(shot)) return false;
    this.cut(faintest);
    return true;
  }

  private start(shot: OneShot): void {
    const { output, variationPicker, listener } = this.context;
    const { key, sound, entity } = shot.emitter;
    const rate =
      shot.rate * (sound.spoken ? toRatio(SPEAKER_PITCH_RANGE * new SynthRandom(String(entity)).signed()) : 1);
    const take = variationPicker.next(key, sound.variations);
    const voice = output.start(key, { take, loop: false, rate }, shot.emitter.mix(listener));
    if (voice) this.live.set(shot, voice);
  }

  private cut(shot: OneShot): void {
    this.live.get(shot)?.stop();
    this.live.delete(shot);
  }
}
