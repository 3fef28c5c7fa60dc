import { EPSILON } from '../box.ts';
import { clearance, type Hull } from '../hull.ts';
import type { Terrain } from '../terrain.ts';
import { raise, vec } from '../vector.ts';
import { WALKABLE, type Build } from '../walk.ts';

/** Metres between the points of the lattice that paths are found on. */
export const SPACING = 0.2;

/** The heights at which one hull keeps a person's feet out, over one point. */
export interface Span {
  readonly bottom: number;
  readonly top: number;
  readonly walkable: boolean;
}

export function spanOf(hull: Hull, build: Build, x: number, z: number): Span | undefined {
  let bottom = -Infinity;
  let top = Infinity;
  let walkable = false;
  for (const plane of hull.bevelled) {
    const { normal } = plane;
    const room = clearance(plane, build) - normal.x * x - normal.z * z;
    if (Math.abs(normal.y) < EPSILON) {
      if (room <= EPSILON) return undefined;
    } else if (normal.y < 0) bottom = Math.max(bottom, room / normal.y);
    else if (room / normal.y < top) [top, walkable] = [room / normal.y, normal.y >= WALKABLE];
  }
  return top > bottom ? { bottom, top, walkable } : undefined;
}

/** The heights at which a person can stand among these spans, lowest first. */
export function standingHeights(spans: readonly Span[]): number[] {
  const heights: number[] = [];
  for (const { top, walkable } of spans) {
    const buried = spans.some((other) => other.bottom < top - EPSILON && other.top > top + EPSILON);
    if (walkable && !buried && heights.every((known) => Math.abs(known - top) > EPSILON)) heights.push(top);
  }
  return heights.toSorted((a, b) => a - b);
}

export interface Footing {
  readonly spans: readonly Span[];
  readonly heights: readonly number[];
}

export const latticeKey = (column: number, row: number): number => (column + 65_536) * 131_072 + row + 65_536;

/** Where a person of one build can stand on the terrain alone, worked out point by point as paths need it. */
export class Floors {
  private static readonly known = new WeakMap<Terrain, Map<string, Floors>>();
  private readonly footings = new Map<number, Footing>();

  private constructor(
    private readonly terrain: Terrain,
    private readonly build: Build,
  ) {}

  static of(terrain: Terrain, build: Build): Floors {
    const builds = Floors.known.get(terrain) ?? new Map<string, Floors>();
    const key = `${build.radius} ${build.height}`;
    const floors = builds.get(key) ?? new Floors(terrain, build);
    Floors.known.set(terrain, builds.set(key, floors));
    return floors;
  }

  at(column: number, row: number): Footing {
    const key = latticeKey(column, row);
    let footing = this.footings.get(key);
    if (!footing) this.footings.set(key, (footing = this.survey(column * SPACING, row * SPACING)));
    return footing;
  }

  private survey(x: number, z: number): Footing {
    const { terrain, build } = this;
    const shaft = {
      min: vec(x - build.radius, -Infinity, z - build.radius),
      max: vec(x + build.radius, Infinity, z + build.radius),
    };
    const spans = terrain.blocksWithin(shaft).flatMap(({ hull }) => spanOf(hull, build, x, z) ?? []);
    // The outside of the walls' shell is no floor.
    const heights = standingHeights(spans).filter((y) => terrain.rooms.at(raise(vec(x, y, z), build.height / 2)));
    return { spans, heights };
  }
}
