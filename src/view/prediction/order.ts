/** The smoke dims all that is real, and the ghosts are drawn over it. Phantoms take a place for each coat. */
export const ORDER = { smoke: 20, phantoms: 21, threads: 24, signs: 25 };
