import { MathUtils } from 'three';
import { mitreOf } from '../../space/math/polygon.ts';
import { UP, addScaled, atHeight, mix, normalise, vec, type Vec } from '../../space/math/vector.ts';
import type { WallFrame } from '../../space/terrain/faces.ts';
import { surfaceFrame, type SurfaceFrame, type SurfacePoint } from './surface-frame.ts';

export interface SurfaceVertex {
  readonly point: Vec;
  readonly normal: Vec;
  readonly uv: SurfacePoint;
}

/** The part of a convex polygon to the right (1) or the left (-1) of an x. */
function clip(vertices: readonly SurfaceVertex[], x: number, side: 1 | -1): SurfaceVertex[] {
  return vertices.flatMap((here, index) => {
    const next = vertices[(index + 1) % vertices.length];
    const [a, b] = [(here.point.x - x) * side, (next.point.x - x) * side];
    const kept = a >= 0 ? [here] : [];
    if (a * b >= 0) return kept;
    const t = a / (a - b);
    const uv = [MathUtils.lerp(here.uv[0], next.uv[0], t), MathUtils.lerp(here.uv[1], next.uv[1], t)] as const;
    return [...kept, { point: mix(here.point, next.point, t), normal: mix(here.normal, next.normal, t), uv }];
  });
}

/**
 * Wraps geometry round a curved or tapering wall. Trim is built on the unrolled wall, in `frame`, and is then cut at
 * each facet, moved into place and given smooth normals.
 */
export class WallBend {
  readonly frame: SurfaceFrame;
  /** The distance along the wall of each facet's left edge, and last the whole width. */
  private readonly stops = [0];

  /**
   * @param facets From left to right.
   * @param neighbours The normals of the walls to the left and to the right. A closed ring has none.
   * @param taper Metres by which the foot of the wall stands out. It falls to nothing at the top.
   */
  constructor(
    private readonly facets: readonly WallFrame[],
    private readonly neighbours: readonly [Vec, Vec] | undefined,
    private readonly taper = 0,
  ) {
    this.frame = surfaceFrame(facets[0].origin, UP, vec(0, 0, 1));
    for (const { width } of facets) this.stops.push(this.stops[this.stops.length - 1] + width);
  }

  private get width(): number {
    return this.stops[this.facets.length];
  }

  /** The factor on x that makes a ring hold a whole number of tiles, so that its texture has no seam. */
  stretchFor(tile: number): number {
    return this.neighbours ? 1 : (Math.max(1, Math.round(this.width / tile)) * tile) / this.width;
  }

  /** The distances between two others at which the wall bends. */
  creasesBetween(from: number, to: number): number[] {
    const all = this.neighbours
      ? this.stops.slice(1, -1)
      : [-this.width, 0, this.width].flatMap((lap) => this.stops.slice(1).map((stop) => stop + lap));
    return all.filter((stop) => stop > from + 1e-6 && stop < to - 1e-6);
  }

  /** Moves a point of the unrolled wall into place, and gives the wall's smoothed normal there. */
  place({ x, y, z }: Vec): { point: Vec; out: Vec } {
    const { facets, stops, neighbours, frame } = this;
    const along = neighbours ? x - frame.origin.x : MathUtils.euclideanModulo(x - frame.origin.x, this.width);
    let index = 0;
    while (index < facets.length - 1 && stops[index + 1] <= along) index++;
    const { origin, right, normal, width, height } = facets[index];
    const t = (along - stops[index]) / width;
    const beside = (step: number, ends: readonly [Vec, Vec] | undefined): Vec =>
      facets[index + step]?.normal ?? ends?.[(step + 1) / 2] ?? facets[step < 0 ? facets.length - 1 : 0].normal;
    const outward = (ends: readonly [Vec, Vec] | undefined): Vec =>
      mix(mitreOf(beside(-1, ends), normal), mitreOf(normal, beside(1, ends)), MathUtils.clamp(t, 0, 1));
    // Trim ends square, and is mitred by whoever builds it. The taper must meet that of the next wall.
    const out = outward(neighbours && [normal, normal]);
    const onWall = addScaled(addScaled(origin, right, t * width), out, z - frame.origin.z);
    const point = addScaled(onWall, outward(neighbours), this.taper * (1 - (y - origin.y) / height));
    return { point: atHeight(point, y), out: normalise(out) };
  }

  /** Cuts a convex polygon at the creases, and moves each piece into place. */
  wrap(vertices: readonly SurfaceVertex[]): SurfaceVertex[][] {
    const start = this.frame.origin.x;
    const xs = vertices.map(({ point }) => point.x - start);
    const pieces: (readonly SurfaceVertex[])[] = [];
    let rest = vertices;
    for (const crease of this.creasesBetween(Math.min(...xs), Math.max(...xs))) {
      pieces.push(clip(rest, start + crease, -1));
      rest = clip(rest, start + crease, 1);
    }
    return [...pieces, rest].map((piece) =>
      piece.map(({ point: flat, normal: { x, y, z }, uv }) => {
        const { point, out } = this.place(flat);
        return { point, normal: vec(x * out.z + z * out.x, y, z * out.z - x * out.x), uv };
      }),
    );
  }
}
