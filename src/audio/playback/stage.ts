import type { SoundSpec } from '../../content/art/sounds.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Listener } from '../spatial/listener.ts';
import type { Routes } from '../spatial/route.ts';
import type { Output } from './output.ts';
import type { VariationPicker } from './variation-picker.ts';

/** The state that `CuePlayer`, `LoopPlayer` and `Ambience` share. */
export interface Stage {
  readonly game: ReadonlyGame;
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly output: Output;
  readonly ear: Listener;
  readonly routes: Routes;
  readonly takes: VariationPicker;
}
