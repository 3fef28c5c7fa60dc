/**
 * Render orders. The lens dims the real scene, and the rest is drawn over it. Ghosts take one order for each of their
 * three passes.
 */
export const PREDICTION_ORDER = { lens: 20, fields: 21, ghosts: 22, paths: 25, markers: 26 };
