import type { SoundSpec } from '../../content/art/sounds.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Listener } from '../spatial/listener.ts';
import type { SoundRouter } from '../spatial/sound-router.ts';
import type { AudioOutput } from './audio-output.ts';
import type { VariationPicker } from './variation-picker.ts';

/** The state that `CuePlayer`, `LoopPlayer` and `Ambience` share. */
export interface PlaybackContext {
  readonly game: ReadonlyGame;
  readonly sounds: ReadonlyMap<string, SoundSpec>;
  readonly output: AudioOutput;
  readonly listener: Listener;
  readonly router: SoundRouter;
  readonly variationPicker: VariationPicker;
}
