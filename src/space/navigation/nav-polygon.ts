import { clamp } from '../math/scalar.ts';
import { vec, type Vec } from '../math/vector.ts';
import { nextCorner, regionContains, type Region } from './region.ts';
import { boundsOfPatch, heightOn, type Patch, type Slope } from './surfaces.ts';

/** The polygons over one square of the level, with one set of bodies and cost areas in it. */
export interface NavTile {
  readonly column: number;
  readonly row: number;
  readonly polygons: readonly NavPolygon[];
}

/** A stretch of a polygon's edge across which another polygon lies. Right and left are as seen when leaving. */
export interface NavLink {
  readonly to: NavPolygon;
  readonly rightX: number;
  readonly rightZ: number;
  readonly leftX: number;
  readonly leftZ: number;
  /** The extra cost of crossing, in metres. It is `Infinity` up a ledge that can only be stepped down from. */
  readonly toll: number;
  /** Whether the walker can cross in the opposite direction. */
  readonly isReturnable: boolean;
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
  /** A cache for `NavQuery.linksOf`: the links, and the other tiles from which they were derived. */
  links: readonly NavLink[] | undefined = undefined;
  linkedTiles: readonly NavTile[] = [];
  /** Scratch space for `PolygonSearch`: the number of the last search that came here, and its node. */
  search = 0;
  node = 0;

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
