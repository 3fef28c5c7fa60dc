/** What `lampblack play` and `npm start` tell the page, as JSON in one of its elements. A static site has none. */
export interface Workbench {
  /** The file to play, in the folder at `MOD_ROUTE`. */
  readonly level?: string;
  /** Set if the editor may save to the folder of levels. It tells that folder from others served at the same address. */
  readonly writable?: string;
  /** Tells the mod of `level` from every other, for filing its saves. */
  readonly source?: string;
  /** Set if the server keeps saves on disk, at `SHELF_ROUTES`. */
  readonly keepsSaves?: boolean;
  /** The code of each `--plugin`. */
  readonly plugins: readonly string[];
  /** Differs whenever a file that was served has changed. `CHANGES_ROUTE` sends it as server-sent events. */
  readonly revision: string;
}

/** The body of a PUT to a file. It is answered with 409 unless the file's text is `before`; with none, there must be no file. */
export interface Writing {
  readonly before: string | undefined;
  readonly text: string;
}

/** The answer to a GET of a shelf. A stamp differs whenever the bytes do. With `?key=`, GET, PUT and DELETE take one entry. */
export type ShelfListing = readonly (readonly [key: string, stamp: string])[];

export const SHELF_ROUTES = { saves: 'shelves/saves', records: 'shelves/records' };
export const WORKBENCH_ELEMENT = 'workbench';
export const MOD_ROUTE = 'mod/';
export const LEVELS_ROUTE = 'levels/';
/** A GET of a writable folder with this query gives the paths of the levels, libraries and scenarios in it, as JSON. */
export const LIST_QUERY = 'list';
/** A PUT carries the page's `writable` in it, since the server at one address may be restarted with another mod. */
export const FOLDER_HEADER = 'lampblack-folder';
export const CHANGES_ROUTE = 'changes';
