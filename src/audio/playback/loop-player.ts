import type { Entity } from '../../ecs/index.ts';
import { Hum } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf } from '../../rules/appearance/appearance.ts';
import { Dressed } from '../../rules/appearance/apply-appearances.ts';
import { MIN_AUDIBLE_DB, SoundEmitter } from '../spatial/sound-emitter.ts';
import type { Voice } from './audio-output.ts';
import type { PlaybackContext } from './playback-context.ts';

export const MAX_LOOP_VOICES = 8;
/** A bonus in dB for a loop that is already playing, so that two loops of similar loudness do not keep swapping. */
const PLAYING_BONUS = 3;

const nameOf = ({ entity, key }: SoundEmitter): string => `${entity} ${key}`;

/** Lists every loop that the world asks for: each `Hum` that is on, and the sounds of appearance overlays. */
function* loopsOf(game: ReadonlyGame): Iterable<{ entity: Entity; key: string; volume: number }> {
  const { world } = game;
  for (const entity of world.all(Hum)) {
    const { on, sound, volume } = world.read(entity, Hum);
    if (on) yield { entity, key: sound, volume };
  }
  for (const entity of world.all(Dressed)) {
    for (const key of appearanceOf(game, entity).sounds) yield { entity, key, volume: 1 };
  }
}

/** Plays the positional loops that are loudest at the listener. One entity may have several. */
export class LoopPlayer {
  private readonly live = new Map<string, { emitter: SoundEmitter; readonly voice: Voice }>();

  constructor(private readonly context: PlaybackContext) {}

  retrace(): void {
    const wanted = new Map(this.loudest().map((emitter) => [nameOf(emitter), emitter]));
    for (const [name, loop] of this.live) {
      const emitter = wanted.get(name);
      if (emitter && !loop.voice.ended) {
        loop.emitter = emitter;
      } else {
        loop.voice.stop();
        this.live.delete(name);
      }
    }
    for (const [name, emitter] of wanted) if (!this.live.has(name)) this.start(emitter);
  }

  remix(): void {
    for (const { emitter, voice } of this.live.values()) voice.adjust(emitter.mix(this.context.listener));
  }

  stop(): void {
    for (const { voice } of this.live.values()) voice.stop();
    this.live.clear();
  }

  private loudest(): SoundEmitter[] {
    const { game, sounds } = this.context;
    const heard: { emitter: SoundEmitter; rank: number }[] = [];
    for (const { entity, key, volume } of loopsOf(game)) {
      const sound = sounds.get(key);
      const body = game.space.bodies.of(entity);
      if (!sound || !body) continue;
      const emitter = new SoundEmitter(key, sound, entity, volume);
      emitter.trace(this.context, body.middle);
      const rank = emitter.loudness(this.context.listener) + (this.live.has(nameOf(emitter)) ? PLAYING_BONUS : 0);
      if (rank > MIN_AUDIBLE_DB) heard.push({ emitter, rank });
    }
    return heard
      .toSorted((a, b) => b.rank - a.rank)
      .slice(0, MAX_LOOP_VOICES)
      .map(({ emitter }) => emitter);
  }

  private start(emitter: SoundEmitter): void {
    const { output, variationPicker, listener } = this.context;
    const take = variationPicker.next(emitter.key, emitter.sound.variations);
    const voice = output.start(emitter.key, { take, loop: true, randomStart: true, rate: 1 }, emitter.mix(listener));
    if (voice) this.live.set(nameOf(emitter), { emitter, voice });
  }
}
