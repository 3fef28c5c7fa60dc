import { UP, addScaled, cross, dot, mix, normalise, subtract, vec, type Vec } from '../../space/math/vector.ts';
import type { Face } from '../../space/terrain/faces.ts';
import type { MeshBuilder } from '../level/mesh-builder.ts';
import { projectOnAxis } from '../modelling/boulder.ts';
import { cragAt, smoothNoise } from '../util/rock-noise.ts';
import { splitPolygon } from '../util/split-polygon.ts';
import { rockTintAt } from './land-surface.ts';

/** How a flat face is turned into rock. */
interface RockRelief {
  readonly material: string;
  /** The width of a facet, in metres. */
  readonly facet: number;
  /** The furthest that the rock may stand out at a point of the face, in metres. */
  readonly reachAt: (point: Vec) => number;
  /** The face is left out where this is positive. */
  readonly excessAt?: (point: Vec) => number;
}

/** Covers a face with fractured rock. Faces in one plane share a lattice, so that they meet without cracks. */
export function addRockFace(builder: MeshBuilder, { corners, normal }: Face, relief: RockRelief): void {
  const { material, facet, reachAt, excessAt = () => 0 } = relief;
  const across = Math.abs(normal.y) > 0.99 ? vec(1, 0, 0) : normalise(cross(UP, normal));
  const lift = (point: Vec): Vec => {
    const swell = smoothNoise(point.x * 0.35, point.y * 0.35, point.z * 0.35);
    return addScaled(point, normal, 0.01 + reachAt(point) * (0.15 + 0.15 * swell + 0.7 * cragAt(point)));
  };
  for (const strip of slice(corners, across, facet)) {
    for (const cell of slice(strip, cross(normal, across), facet)) {
      const [flat] = splitPolygon(cell, excessAt, mix);
      const [points, tints] = [flat.map(lift), flat.map(rockTintAt)];
      for (let last = 2; last < points.length; last++) {
        const order = [0, last - 1, last];
        const [a, b, c] = order.map((index) => points[index]);
        const facing = normalise(cross(subtract(b, a), subtract(c, a)));
        const vertices = order.map((index) => ({
          point: points[index],
          normal: facing,
          uv: projectOnAxis(flat[index], normal),
          tint: tints[index],
        }));
        builder.smoothMesh(vertices, [0, 1, 2], material);
      }
    }
  }
}

/** Cuts a convex polygon at every multiple of `step` along an axis. */
function slice(corners: readonly Vec[], axis: Vec, step: number): (readonly Vec[])[] {
  const slices = [];
  let rest = corners;
  for (
    let line = Math.floor(Math.min(...corners.map((corner) => dot(corner, axis))) / step) + 1;
    rest.length > 0;
    line++
  ) {
    const [before, after] = splitPolygon(rest, (corner) => dot(corner, axis) - line * step, mix);
    if (before.length > 0) slices.push(before);
    rest = after;
  }
  return slices;
}
