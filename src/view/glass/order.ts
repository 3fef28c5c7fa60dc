/** The smoke dims all that is real, and the ghosts are drawn over it. Phantoms take two places. */
export const ORDER = { smoke: 20, phantoms: 21, threads: 23, signs: 24 };
