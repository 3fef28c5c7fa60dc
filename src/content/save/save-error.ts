/** Why a save cannot be opened, in words for the player. */
export class SaveError extends Error {}
