// Convex polygons in the horizontal plane, as flat arrays. The mesh builder clips thousands, and a `Vec` for each
// corner would double its time.

/** The x and z of each corner in turn. The inside lies where `(dx, dz) × (point - corner)` is positive for each edge. */
export type Region = readonly number[];

/** A corner within this many metres of a line is on it. This keeps rounding errors from making slivers. */
export const ON_LINE = 2e-4;

export const rectangleRegion = (west: number, north: number, east: number, south: number): Region => [
  west,
  north,
  east,
  north,
  east,
  south,
  west,
  south,
];

/** The index of the corner after the one at `at`. */
export const nextCorner = (region: Region, at: number): number => (at + 2 === region.length ? 0 : at + 2);

/** The part of a region where `normalX * x + normalZ * z <= offset`. The normal is a unit vector. */
export function clipRegion(region: Region, normalX: number, normalZ: number, offset: number): Region | undefined {
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < region.length; at += 2) {
    const side = normalX * region[at] + normalZ * region[at + 1] - offset;
    if (side < least) least = side;
    if (side > most) most = side;
  }
  if (least >= -ON_LINE) return undefined;
  if (most <= ON_LINE) return region;
  const kept: number[] = [];
  for (let at = 0; at < region.length; at += 2) {
    const next = nextCorner(region, at);
    const x = region[at];
    const z = region[at + 1];
    const side = normalX * x + normalZ * z - offset;
    const nextSide = normalX * region[next] + normalZ * region[next + 1] - offset;
    if (side <= ON_LINE) kept.push(x, z);
    if ((side < -ON_LINE && nextSide > ON_LINE) || (side > ON_LINE && nextSide < -ON_LINE)) {
      const fraction = side / (side - nextSide);
      kept.push(x + (region[next] - x) * fraction, z + (region[next + 1] - z) * fraction);
    }
  }
  return kept.length >= 6 ? kept : undefined;
}

/** The bounding rectangle of some regions. */
export class Extent {
  west = Infinity;
  north = Infinity;
  east = -Infinity;
  south = -Infinity;

  include(region: Region): this {
    for (let at = 0; at < region.length; at += 2) {
      this.west = Math.min(this.west, region[at]);
      this.east = Math.max(this.east, region[at]);
      this.north = Math.min(this.north, region[at + 1]);
      this.south = Math.max(this.south, region[at + 1]);
    }
    return this;
  }
}

/** Whether a point is in a region, or within about `slack` metres of it. */
export function regionContains(region: Region, x: number, z: number, slack: number): boolean {
  for (let at = 0; at < region.length; at += 2) {
    const next = nextCorner(region, at);
    const dx = region[next] - region[at];
    const dz = region[next + 1] - region[at + 1];
    const inside = dx * (z - region[at + 1]) - dz * (x - region[at]);
    if (inside < 0 && inside * inside > slack * slack * (dx * dx + dz * dz)) return false;
  }
  return true;
}
