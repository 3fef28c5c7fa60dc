// Limits on the size of content files. The simulation's own limits are declared beside what they bound.

const MEGABYTE = 1_000_000;

export const LEVEL_LIMITS = {
  /** Bytes in any JSON file. It is large because a recording embeds all the files of its level. */
  document: 100 * MEGABYTE,
  values: 4_000_000,
  /** Nesting depth of lists and objects. The parser and the compiler both recurse. */
  nesting: 100,
  /** Bytes in a level and its libraries. */
  json: 16 * MEGABYTE,
  /** Bytes in a level and every file that it reads. */
  folder: 64 * MEGABYTE,
  files: 1000,
  /** Rooms in a level. A concave room counts once for each of its convex parts. */
  rooms: 10_000,
  /** Corners of one outline or hull. */
  corners: 256,
  /** Sides of all the convex parts of a level's rooms. */
  sides: 60_000,
  /**
   * Rooms within a metre of any one room, where a room counts once for every four of its sides. Walls and portals are
   * computed for each such pair.
   */
  neighbours: 300,
  /** Pairs of rooms within a metre of each other, in the whole level. */
  pairs: 100_000,
  /** Convex pieces of all shaped ceilings, roofs and tapering walls. */
  structure: 50_000,
  /** Solids in a level. Each copy, each step and every four corners count as one. */
  solids: 100_000,
  steps: 500,
  /** Copies of one repeated solid. */
  copies: 1000,
  /** Points that one hull is wrapped round, with those that end up inside it. */
  hullPoints: 2000,
  /** Rows of one height field, and numbers in each. */
  groundSide: 513,
  /** Numbers in all the height fields of a level. */
  heights: 600_000,
  /** Depth to which behaviour trees may use other trees. */
  trees: 16,
  problems: 5000,
};

export const formatMegabytes = (bytes: number): string => `${Math.ceil((10 * bytes) / MEGABYTE) / 10} MB`;
