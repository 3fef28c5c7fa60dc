/**
 * Render orders. The lens dims the real scene, and the rest is drawn over it. Ghosts take one order for each of their
 * three passes.
 */
export const ORDER = { smoke: 20, phantoms: 21, threads: 24, signs: 25 };
