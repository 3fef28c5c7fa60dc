import type { LayerSpec } from '../../content/art/sounds.ts';
import type { SynthRandom } from './random.ts';

/** Generates one kind of raw sound into zeroed `samples`, at any level. `ratio` multiplies all its frequencies. */
export type LayerSource<Kind extends LayerSpec['source']> = (
  samples: Float32Array,
  layer: Extract<LayerSpec, { source: Kind }>,
  ratio: number,
  random: SynthRandom,
) => void;
