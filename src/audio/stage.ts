import type { SoundSpec } from '../content/art/sounds.ts';
import type { Observed } from '../game/observed.ts';
import type { Ear } from './ear.ts';
import type { Output } from './output.ts';
import type { Routes } from './route.ts';
import type { Takes } from './takes.ts';

/** What cues, hums and ambience all work with. */
export interface Stage {
  readonly game: Observed;
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly output: Output;
  readonly ear: Ear;
  readonly routes: Routes;
  readonly takes: Takes;
}
