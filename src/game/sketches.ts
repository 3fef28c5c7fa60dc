import { mindSketches } from './ai/sketches.ts';
import type { Sketcher } from './core/sketch.ts';
import { senseSketches } from './senses/sketches.ts';

export type { Sketch } from './core/sketch.ts';

/** The debug drawing of every feature. The overlay tool draws these layers without knowing the features. */
export const SKETCHES: readonly Sketcher[] = [...senseSketches, ...mindSketches];
