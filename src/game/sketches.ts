import { mindSketches } from './ai/sketches.ts';
import type { Sketcher } from './core/sketch.ts';
import { senseSketches } from './senses/sketches.ts';

export type { Sketch } from './core/sketch.ts';

/** What each feature wants the overlay to draw. The overlay knows none of them. */
export const SKETCHES: readonly Sketcher[] = [...senseSketches, ...mindSketches];
