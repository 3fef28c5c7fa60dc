import { Color, MathUtils } from 'three';
import type { Art } from '../../content/art/art.ts';
import type { MaterialSpec } from '../../content/art/materials.ts';
import { addScaled, cross, distance, mix, normalise, scale, subtract, type Vec } from '../../space/math/vector.ts';
import type { MeshBuilder } from '../level/mesh-builder.ts';
import { projectOnAxis } from '../modelling/boulder.ts';
import { cragAt, smoothNoise } from '../util/rock-noise.ts';
import { splitPolygon } from '../util/split-polygon.ts';

const { smoothstep } = MathUtils;

/** A point of the land, with the smoothed normal there. */
export interface LandPoint {
  readonly at: Vec;
  readonly normal: Vec;
}

/** What covers a stretch of land: a material, with the others that it names for cliffs and for the shore. */
export interface LandCover extends Pick<MaterialSpec, 'steep' | 'shore' | 'grass'> {
  readonly material: string;
  /** The height of the sea's surface, or -Infinity. */
  readonly seaLevel: number;
}

/** The upward part of a normal below which a slope is bare rock, and below which that rock is displaced. */
const BARE = 0.73;
const SHEER = 0.62;
/** How far crags stand out from the surface that collides, and how far they lie behind it, in metres. */
const CRAG = { out: 0.45, in: 1.1 };
/** The height of the shore above the sea, in metres. */
const SHORE_HEIGHT = 1.5;
/** Land that lies this many metres under the sea is seen only by a diver, and gets no crags. */
const HIDDEN_DEPTH = 1.5;
const DRY_GRASS = new Color(1.35, 1.05, 0.85);
const WEED = new Color(0.3, 0.34, 0.27);

export function coverOf(materials: Art['materials'], material: string, seaLevel: number): LandCover {
  const { steep, shore, grass = 0 } = materials.get(material) ?? {};
  return { material, steep, shore, grass, seaLevel };
}

/** Whether a point is dry and has the cover's own material, so that a triangle of such points needs no cutting. */
export const isPlainLand = (point: LandPoint, { steep, seaLevel }: LandCover): boolean =>
  point.at.y > seaLevel + SHORE_HEIGHT + 0.5 && (!steep || steepnessAt(point) < 0);

export const coverTintAt = ({ grass }: LandCover, at: Vec): Color => (grass > 0 ? growthTintAt(at) : new Color());

export const mixLand = (from: LandPoint, to: LandPoint, fraction: number): LandPoint => ({
  at: mix(from.at, to.at, fraction),
  normal: mix(from.normal, to.normal, fraction),
});

/** Positive where the land is too steep for its own material. */
export const steepnessAt = ({ at, normal }: LandPoint): number =>
  BARE - normal.y + 0.1 * smoothNoise(at.x * 0.5, at.y * 0.5, at.z * 0.5);

/** Positive on the shore, and under the sea. */
export const shorenessAt = ({ at }: LandPoint, seaLevel: number): number =>
  Math.max(-1000, seaLevel + SHORE_HEIGHT - at.y + 0.45 * smoothNoise(at.x * 0.3, 7, at.z * 0.3));

/** Broad patches of lush and of dry growth, which hide the repeats of a texture. */
export function growthTintAt({ x, z }: Vec): Color {
  const dryness = 0.45 + 0.4 * smoothNoise(x * 0.06, 1, z * 0.06) + 0.3 * smoothNoise(x * 0.23, 2, z * 0.23);
  return new Color(0.5, 0.62, 0.6).lerp(DRY_GRASS, MathUtils.clamp(dryness, 0, 1));
}

/**
 * Adds a convex piece of land, anticlockwise from above. It is cut along the lines where its cover changes.
 * @param facet The longest edge of a cliff's facets, in metres. Infinity leaves cliffs smooth.
 */
export function addLand(builder: MeshBuilder, corners: readonly LandPoint[], cover: LandCover, facet: number): void {
  const isCraggy = cover.steep !== undefined && facet < Infinity;
  // Whether an edge is halved depends on that edge alone, so the triangles on its two sides always agree.
  const excess = (from: LandPoint, to: LandPoint): number =>
    isCraggy &&
    Math.min(from.normal.y, to.normal.y) < SHEER &&
    Math.max(from.at.y, to.at.y) > cover.seaLevel - HIDDEN_DEPTH
      ? distance(from.at, to.at) - facet
      : 0;
  const refine = (a: LandPoint, b: LandPoint, c: LandPoint): void => {
    const [ab, bc, ca] = [excess(a, b), excess(b, c), excess(c, a)];
    if (Math.max(ab, bc, ca) <= 0) return addCovered(builder, isCraggy ? [a, b, c].map(displace) : [a, b, c], cover);
    if (ab < bc || ab < ca) return refine(b, c, a);
    const middle = mixLand(a, b, 0.5);
    refine(a, middle, c);
    refine(middle, b, c);
  };
  for (let last = 2; last < corners.length; last++) refine(corners[0], corners[last - 1], corners[last]);
}

function displace(point: LandPoint): LandPoint {
  const { at, normal } = point;
  if (normal.y >= SHEER) return point;
  const metres =
    MathUtils.lerp(-CRAG.in, CRAG.out, 0.55 * cragAt(at) + 0.45 * cragAt(scale(at, 0.35))) *
    (1 - smoothstep(normal.y, SHEER - 0.2, SHEER));
  return { at: addScaled(at, normal, metres), normal };
}

function addCovered(builder: MeshBuilder, triangle: readonly LandPoint[], cover: LandCover): void {
  const { material, steep, shore, seaLevel } = cover;
  const [a, b, c] = triangle.map(({ at }) => at);
  const facing = normalise(cross(subtract(b, a), subtract(c, a)));
  const add = (
    corners: readonly LandPoint[],
    itsMaterial: string,
    faceted: number,
    tintAt: (at: Vec) => Color,
  ): void => {
    if (corners.length === 0) return;
    const vertices = corners.map(({ at, normal }) => ({
      point: at,
      normal: normalise(mix(normal, facing, faceted)),
      uv: projectOnAxis(at, facing),
      tint: tintAt(at).lerp(
        WEED,
        1 - smoothstep(at.y - seaLevel + 0.25 * smoothNoise(at.x * 0.7, 0, at.z * 0.7), 0.15, 0.95),
      ),
    }));
    builder.smoothMesh(
      vertices,
      corners.slice(2).flatMap((_, index) => [0, index + 1, index + 2]),
      itsMaterial,
    );
  };
  const [gentle, bare] = steep ? splitPolygon(triangle, steepnessAt, mixLand) : [triangle, []];
  const [inland, beach] = shore ? splitPolygon(gentle, (point) => shorenessAt(point, seaLevel), mixLand) : [gentle, []];
  add(inland, material, 0, (at) => coverTintAt(cover, at));
  add(beach, shore ?? material, 0, ({ x, z }) => new Color().setScalar(0.9 + 0.25 * smoothNoise(x * 0.2, 9, z * 0.2)));
  add(bare, steep ?? material, 0.75, rockTintAt);
}

/** Rock is darker in its clefts, and banded by its beds. */
export function rockTintAt(at: Vec): Color {
  const bed = smoothNoise(at.x * 0.05, (at.y + 0.22 * at.x + 0.11 * at.z) * 0.8, at.z * 0.05);
  const mass = cragAt(scale(at, 0.35));
  return new Color(1 + 0.2 * bed, 1 + 0.08 * bed, 1).multiplyScalar(
    (0.5 + 0.6 * cragAt(at) + 0.2 * bed) * (0.7 + 0.6 * mass),
  );
}
