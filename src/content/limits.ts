// What a file may ask of the machine. The limits of the simulation stand beside what they bound.

const MEGABYTE = 1_000_000;

export const LIMITS = {
  /** Bytes of any JSON file. A recording holds all the files of its level. */
  document: 100 * MEGABYTE,
  values: 4_000_000,
  /** Lists and objects inside one another. The parser and the compiler both recurse. */
  nesting: 100,
  /** Bytes of a level and its libraries. */
  json: 16 * MEGABYTE,
  /** Bytes of a level and all that it reads. */
  folder: 64 * MEGABYTE,
  files: 1000,
  rooms: 10_000,
  /** Rooms within a metre of one room, and such pairs in all. Walls and portals are worked out for each pair. */
  neighbours: 300,
  pairs: 100_000,
  /** Each step of a flight counts as one. */
  solids: 100_000,
  steps: 500,
  /** Behaviour trees that use one another. */
  trees: 16,
  problems: 5000,
};

export const megabytes = (bytes: number): string => `${Math.ceil((10 * bytes) / MEGABYTE) / 10} MB`;
