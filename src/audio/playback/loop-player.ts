import { ZERO } from '../../space/math/vector.ts';
import { MIN_AUDIBLE_DB, SoundEmitter } from '../spatial/sound-emitter.ts';
import type { Voice } from './audio-output.ts';
import { FlowLoops } from './flow-loops.ts';
import { loopsOf } from './loops.ts';
import type { PlaybackContext } from './playback-context.ts';

export const MAX_LOOP_VOICES = 8;
/** A bonus in dB for a loop that is already playing, so that two loops of similar loudness do not keep swapping. */
const PLAYING_BONUS = 3;

/** Plays the positional loops that are loudest at the listener. One entity may have several. */
export class LoopPlayer {
  private readonly live = new Map<string, { emitter: SoundEmitter; readonly voice: Voice }>();
  private readonly flows: FlowLoops;

  constructor(private readonly context: PlaybackContext) {
    this.flows = new FlowLoops(context.game);
  }

  retrace(): void {
    const wanted = this.loudest();
    for (const [name, loop] of this.live) {
      const emitter = wanted.get(name);
      if (emitter && !loop.voice.ended) {
        loop.emitter = emitter;
      } else {
        loop.voice.stop();
        this.live.delete(name);
      }
    }
    for (const [name, emitter] of wanted) if (!this.live.has(name)) this.start(name, emitter);
  }

  remix(): void {
    for (const { emitter, voice } of this.live.values()) voice.adjust(emitter.mix(this.context.listener));
  }

  stop(): void {
    for (const { voice } of this.live.values()) voice.stop();
    this.live.clear();
  }

  private loudest(): Map<string, SoundEmitter> {
    const { game, sounds, listener } = this.context;
    const heard: { name: string; emitter: SoundEmitter; rank: number }[] = [];
    const ears = listener.position ?? ZERO;
    for (const { name, entity, key, volume, at } of [...loopsOf(game, sounds, ears), ...this.flows.update(ears)]) {
      const sound = sounds.get(key);
      if (!sound) continue;
      const emitter = new SoundEmitter(key, sound, entity, volume);
      emitter.trace(this.context, at);
      const rank = emitter.loudness(listener) + (this.live.has(name) ? PLAYING_BONUS : 0);
      if (rank > MIN_AUDIBLE_DB) heard.push({ name, emitter, rank });
    }
    const loudest = heard.toSorted((a, b) => b.rank - a.rank).slice(0, MAX_LOOP_VOICES);
    return new Map(loudest.map(({ name, emitter }) => [name, emitter]));
  }

  private start(name: string, emitter: SoundEmitter): void {
    const { output, variationPicker, listener } = this.context;
    const take = variationPicker.next(emitter.key, emitter.sound.variations);
    const voice = output.start(emitter.key, { take, loop: true, randomStart: true, rate: 1 }, emitter.mix(listener));
    if (voice) this.live.set(name, { emitter, voice });
  }
}
