/**
 * Render orders. The lens dims the real scene, and the rest is drawn over it. Ghosts take one order for each of their
 * three passes.
 */
export const PREDICTION_ORDER = { lens: 20, ghosts: 21, paths: 24, markers: 25 };
