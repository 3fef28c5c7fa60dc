import type { LayerSpec } from '../../content/art/sounds.ts';
import type { Random } from './random.ts';

/** Adds one kind of raw sound to silent `samples`, at any level. `ratio` multiplies its every frequency. */
export type Source<Kind extends LayerSpec['source']> = (
  samples: Float32Array,
  layer: Extract<LayerSpec, { source: Kind }>,
  ratio: number,
  random: Random,
) => void;
