import { clamp } from '../math/scalar.ts';
import { vec, type Vec } from '../math/vector.ts';
import type { PolygonLinks } from './polygon-links.ts';
import { nextCorner, regionContains, type Region } from './region.ts';
import { boundsOfPatch, heightOn, type Patch, type Slope } from './surfaces.ts';

/** The polygons over one square of the level, with one set of bodies and cost areas in it. */
export interface NavTile {
  readonly column: number;
  readonly row: number;
  readonly polygons: readonly NavPolygon[];
  /** The `west`, `east`, `north` and `south` of each polygon in turn, which are much faster to scan here. */
  readonly extents: readonly number[];
  /** Scratch space for `NavQuery`: the number of the last query that found it current. */
  query: number;
}

/** A place on the mesh. */
export interface NavPoint {
  readonly polygon: NavPolygon;
  readonly at: Vec;
}

/** A convex polygon of the navigation mesh. The walker fits wherever its feet are on one. */
export class NavPolygon {
  readonly region: Region;
  readonly slope: Slope;
  readonly west: number;
  readonly east: number;
  readonly north: number;
  readonly south: number;
  readonly bottom: number;
  readonly top: number;
  /** Whether only a way that starts or ends near it needs to lead through it. */
  isNook = false;
  /** A cache for `NavQuery.linksOf`. */
  links: PolygonLinks | undefined = undefined;
  /** Scratch space for `PolygonSearch`: the last search that came here, its node, and the last that opened the nooks here. */
  search = 0;
  node = 0;
  nookSearch = 0;

  /** @param cost What one metre on it counts for. */
  constructor(
    readonly tile: NavTile,
    patch: Patch,
    readonly cost: number,
  ) {
    const { min, max } = boundsOfPatch(patch);
    this.region = patch.region;
    this.slope = patch.slope;
    this.west = min.x;
    this.east = max.x;
    this.north = min.z;
    this.south = max.z;
    this.bottom = min.y;
    this.top = max.y;
  }

  pointAt(x: number, z: number): Vec {
    return vec(x, heightOn(this.slope, x, z), z);
  }

  /** Whether its bounds come within `metres` of a point, on x and on z. */
  isNear({ x, z }: Vec, metres: number): boolean {
    return x >= this.west - metres && x <= this.east + metres && z >= this.north - metres && z <= this.south + metres;
  }

  /** Its closest point to another, seen from above. */
  closestTo({ x, z }: Vec): Vec {
    const { region } = this;
    if (regionContains(region, x, z, 0)) return this.pointAt(x, z);
    let least = Infinity;
    let bestX = x;
    let bestZ = z;
    for (let at = 0; at < region.length; at += 2) {
      const next = nextCorner(region, at);
      const dx = region[next] - region[at];
      const dz = region[next + 1] - region[at + 1];
      const along = clamp(((x - region[at]) * dx + (z - region[at + 1]) * dz) / (dx * dx + dz * dz) || 0, 0, 1);
      const onX = region[at] + dx * along;
      const onZ = region[at + 1] + dz * along;
      const squared = (onX - x) * (onX - x) + (onZ - z) * (onZ - z);
      if (squared >= least) continue;
      least = squared;
      bestX = onX;
      bestZ = onZ;
    }
    return this.pointAt(bestX, bestZ);
  }
}

/** The polygons of a tile whose bounds meet a rectangle. */
export function polygonsOver(
  { polygons, extents }: NavTile,
  west: number,
  east: number,
  north: number,
  south: number,
): NavPolygon[] {
  const found: NavPolygon[] = [];
  for (let at = 0; at < extents.length; at += 4)
    if (extents[at] <= east && extents[at + 1] >= west && extents[at + 2] <= south && extents[at + 3] >= north)
      found.push(polygons[at / 4]);
  return found;
}
