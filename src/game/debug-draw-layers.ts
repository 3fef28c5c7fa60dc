import { aiDebugLayers } from './ai/ai-debug-draw.ts';
import type { DebugDrawLayer } from './core/debug-draw.ts';
import { senseDebugLayers } from './senses/sense-debug-draw.ts';

export type { DebugShape } from './core/debug-draw.ts';

/** The debug drawing of every feature. The overlay tool draws these layers without knowing the features. */
export const DEBUG_DRAW_LAYERS: readonly DebugDrawLayer[] = [...senseDebugLayers, ...aiDebugLayers];
