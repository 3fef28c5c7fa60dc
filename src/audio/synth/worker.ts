import type { SoundSpec } from '../../content/art/sounds.ts';
import { renderReel, type Reel } from './reel.ts';

export type Order = readonly (readonly [key: string, sound: SoundSpec])[];

export interface Made {
  readonly key: string;
  readonly reel: Reel;
}

self.addEventListener('message', ({ data }: MessageEvent<Order>) => {
  for (const [key, sound] of data) {
    const made: Made = { key, reel: renderReel(sound, key) };
    self.postMessage(made, { transfer: [made.reel.wav] });
  }
});
