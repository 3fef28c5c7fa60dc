import { mindSketches } from './minds/sketches.ts';
import { senseSketches } from './senses/sketches.ts';
import type { Sketcher } from './sketch.ts';

export type { Sketch } from './sketch.ts';

/** What each feature wants the overlay to draw. The overlay knows none of them. */
export const SKETCHES: readonly Sketcher[] = [...senseSketches, ...mindSketches];
