// All that the interface asks of the stock library by name. A level that lacks any of it does without.

/** The sound that marks each outcome. */
export const STINGS = { won: 'win', lost: 'lose' } as const;

/** Loops on the title. */
export const THEME = 'theme';

/** The loop of a rewind, and what ends it. */
export const REWIND_SOUNDS = { during: 'rewind', after: 'rewound' } as const;

/** Played as a save is made. */
export const SEAL = 'saved';

/** Played as the notebook gains a line. */
export const QUILL = 'quill';

export const GLASS_SOUNDS = { raise: 'glassRaise', lower: 'glassLower' } as const;
