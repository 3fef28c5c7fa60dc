// The protocol between the page and the local server of `lampblack play` or `npm start`.
/** What the local server tells the page, as JSON in the element `SERVER_INFO_ELEMENT`. A static site has none. */
export interface LocalServerInfo {
  /** The file to play, in the folder at `MOD_ROUTE`. */
  readonly level?: string;
  /**
   * Set if the editor may save to the folder of levels. The value distinguishes that folder from others served at the
   * same address.
   */
  readonly writable?: string;
  /** Identifies the mod that `level` belongs to, so that its saves are kept apart from those of other mods. */
  readonly source?: string;
  /** Set if the server keeps saves on disk, at `SHELF_ROUTES`. */
  readonly keepsSaves?: boolean;
  /** The code of each `--plugin`. */
  readonly plugins: readonly string[];
  /** Changes whenever a served file changes. `CHANGES_ROUTE` sends it as server-sent events. */
  readonly revision: string;
}

/**
 * The body of a PUT to a file. The server answers 409 unless the file's text is `before`, or the file is absent and
 * `before` is undefined.
 */
export interface FileWriteRequest {
  readonly before: string | undefined;
  readonly text: string;
}

/**
 * The response to a GET of one of `SHELF_ROUTES`. An entry's stamp changes whenever its bytes do. With `?key=`, GET,
 * PUT and DELETE act on one entry.
 */
export type ShelfListing = readonly (readonly [key: string, stamp: string])[];

export const SHELF_ROUTES = { saves: 'shelves/saves', records: 'shelves/records' };
export const SERVER_INFO_ELEMENT = 'workbench';
export const MOD_ROUTE = 'mod/';
export const LEVELS_ROUTE = 'levels/';
/** A GET of a writable folder with this query gives the paths of the levels, libraries and scenarios in it, as JSON. */
export const LIST_QUERY = 'list';
/** The header in which a PUT sends the page's `writable`, since the server may have been restarted with another mod. */
export const FOLDER_HEADER = 'lampblack-folder';
export const CHANGES_ROUTE = 'changes';
