/** The side of a tile, in metres. */
const TILE_SIZE = 8;
/** The tiles are shifted by an odd distance, so that their borders seldom fall on the edges of a level. */
const TILE_ORIGIN = 0.1371;

/** The column of the tiles at an x, or their row at a z. */
export const tileIndexOf = (metres: number): number => Math.floor((metres - TILE_ORIGIN) / TILE_SIZE);

/** The x at which a column starts, or the z at which a row does. */
export const tileStartOf = (index: number): number => TILE_ORIGIN + index * TILE_SIZE;
