/** Set by `npm run test:long`, which adds the plays that would take CI past its twenty minutes. */
export const LONG = import.meta.env.MODE === 'long';
