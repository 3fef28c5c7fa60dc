import type { SoundSpec } from '../../content/art/sounds.ts';
import { renderReel, type Reel } from './reel.ts';

export type Order = readonly (readonly [key: string, sound: SoundSpec])[];

export interface Made {
  readonly key: string;
  readonly reel: Reel;
}

self.addEventListener('message', ({ data }: MessageEvent<Order>) => {
  for (const [key, sound] of data) {
    const result: Made = { key, reel: renderReel(sound, key) };
    self.postMessage(result, { transfer: [result.reel.wav] });
  }
});
