/** The files cannot be opened as a mod. The message is shown to the user. */
export class ModError extends Error {}

export const MAX_MOD_MEGABYTES = 128;
/** The limit applies both to the dropped files and to their unpacked size. */
export const MAX_MOD_BYTES = MAX_MOD_MEGABYTES * 1024 * 1024;
export const MAX_MOD_FILES = 2000;
