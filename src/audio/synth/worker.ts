import type { SoundSpec } from '../../content/art/sounds.ts';
import { renderSoundSprite, type SoundSprite } from './sound-sprite.ts';

export type SynthRequest = readonly (readonly [key: string, sound: SoundSpec])[];

export interface SynthResult {
  readonly key: string;
  readonly sprite: SoundSprite;
}

self.addEventListener('message', ({ data }: MessageEvent<SynthRequest>) => {
  for (const [key, sound] of data) {
    const result: SynthResult = { key, sprite: renderSoundSprite(sound, key) };
    self.postMessage(result, { transfer: [result.sprite.wav] });
  }
});
