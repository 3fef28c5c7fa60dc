// Draws the convex pieces of a shaped ceiling or of a roof.
import { Grid } from '../../space/collision/grid.ts';
import { cornerAfter } from '../../space/math/polygon.ts';
import { heightOn, type Slope } from '../../space/math/sloped-prism.ts';
import {
  add,
  addScaled,
  atHeight,
  dot,
  flatten,
  mix,
  normalise,
  scale,
  vec,
  type Vec,
} from '../../space/math/vector.ts';
import { prismContains, withHeights, type Prism } from '../../space/math/prism.ts';
import type { Facet } from '../../space/terrain/pitch.ts';
import type { PitchPiece } from '../../space/terrain/shaped-ceiling.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
import type { SurfacePoint } from './surface-frame.ts';

/** Facets are shaded as one curve if the cosine of their angle is above this. */
const SMOOTH = 0.87;
/** Metres by which a face may show beside another piece and still be left out. */
const TOLERANCE = 0.004;

const upwardNormal = ({ x, z }: Slope): Vec => normalise(vec(-x, 1, -z));
export const pointOn = (slope: Slope, point: Vec): Vec => atHeight(point, heightOn(slope, point));

/** Returns a function that finds the items whose plans hold a point. */
function indexByPlan<T extends { readonly plan: Prism }>(items: readonly T[], margin: number): (point: Vec) => T[] {
  const grid = new Grid<{ item: T; plan: Prism }>();
  for (const item of items) {
    const plan = withHeights(item.plan, -1, 1);
    grid.insert({ item, plan }, plan.bounds);
  }
  return (point) => {
    const flat = flatten(point);
    const near = grid.within({ min: add(flat, vec(-margin, 0, -margin)), max: add(flat, vec(margin, 0, margin)) });
    return near.filter(({ plan }) => prismContains(plan, flat, margin)).map(({ item }) => item);
  };
}

/** @param styleOf Gives the material of one face of a piece, or undefined to leave the face out. */
export function addPitchPieces<P extends PitchPiece>(
  builder: MeshBuilder,
  pieces: readonly P[],
  styleOf: (piece: P, face: 'top' | 'bottom' | 'side') => FaceStyle | undefined,
): void {
  const facetsAt = indexByPlan([...new Set(pieces.flatMap(({ facet }) => facet ?? []))], 0.001);
  const piecesAt = indexByPlan(pieces, 0);
  const smoothNormal = ({ slope }: Facet, point: Vec): Vec => {
    const own = upwardNormal(slope);
    const near = facetsAt(point).map((facet) => upwardNormal(facet.slope));
    return normalise(near.filter((normal) => dot(normal, own) > SMOOTH).reduce(add, scale(own, 0.01)));
  };

  for (const piece of pieces) {
    const { plan, bottom, top, facet } = piece;
    for (const [face, slope, sign] of [
      ['top', top, 1],
      ['bottom', bottom, -1],
    ] as const) {
      const faceStyle = styleOf(piece, face);
      if (!faceStyle) continue;
      const corners = sign > 0 ? plan.corners : plan.corners.toReversed();
      const rounded = facet && {
        normals: corners.map((corner) => scale(smoothNormal(facet, corner), sign)),
        uvs: corners.map((corner) => textureOn(facet, corner, sign)),
      };
      builder.polygon(
        corners.map((corner) => pointOn(slope, corner)),
        faceStyle,
        rounded,
      );
    }
    const faceStyle = styleOf(piece, 'side');
    plan.sides.forEach(({ x, z }, index) => {
      const [left, right] = [plan.corners[index], cornerAfter(plan.corners, index)];
      const isHiddenAt = (fraction: number): boolean => {
        const point = mix(left, right, fraction);
        return piecesAt(addScaled(point, vec(x, 0, z), 1e-4)).some(
          (other) =>
            heightOn(other.bottom, point) < heightOn(bottom, point) + TOLERANCE &&
            heightOn(other.top, point) > heightOn(top, point) - TOLERANCE,
        );
      };
      if (faceStyle && ![0.02, 0.5, 0.98].every(isHiddenAt))
        builder.polygon(
          [pointOn(bottom, left), pointOn(bottom, right), pointOn(top, right), pointOn(top, left)],
          faceStyle,
        );
    });
  }
}

/** Lays a texture in level courses, which run on from one facet to the next. */
function textureOn({ slope, eaves, foot, run }: Facet, point: Vec, sign: number): SurfacePoint {
  const up = (heightOn(slope, point) - foot) * Math.hypot(1, 1 / Math.hypot(slope.x, slope.z));
  return [sign * (point.x * eaves.z - point.z * eaves.x), run + up];
}
