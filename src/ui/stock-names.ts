// Every name that the UI uses from the stock library. In a level that lacks one, that sound is not played.

/** The sound that marks each outcome. */
export const STINGS = { won: 'win', lost: 'lose' } as const;

/** The music that loops on the title screen. */
export const THEME = 'theme';

/** The sound that loops during a rewind, and the one that ends it. */
export const REWIND_SOUNDS = { during: 'rewind', after: 'rewound' } as const;

/** Played when a game is saved. */
export const SAVE_SOUND = 'saved';

/** Played when a line is added to the notebook. */
export const NOTEBOOK_SOUND = 'quill';

export const PREDICTION_SOUNDS = { raise: 'glassRaise', lower: 'glassLower' } as const;
