/** What was dropped is no mod. Its message is for the player. */
export class DropError extends Error {}

export const MOST_MEGABYTES = 128;
/** Of what is dropped, and again of what it unpacks to. */
export const MOST_BYTES = MOST_MEGABYTES * 1024 * 1024;
export const MOST_FILES = 2000;
