import { Hull } from '../../space/collision/hull.ts';
import { CUBE } from '../../space/collision/polyhedra.ts';
import { centreOf, sizeOf } from '../../space/math/box.ts';
import { convexPartsOf, type Polygon } from '../../space/math/polygon.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { UP, add, addScaled, scale, vec, type Vec } from '../../space/math/vector.ts';
import { HeightField } from '../../space/terrain/height-field.ts';
import { hullsOf, rotationOfSolid, type BoxSolid, type PrismSolid, type Solid } from '../../space/terrain/solids.ts';
import type { LandCover } from '../country/land-surface.ts';
import { addGround } from './ground.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
import { addSpiral } from './spiral.ts';
import {
  rectOutline,
  surfaceFrame,
  surfaceRect,
  surfaceToWorld,
  type SurfaceFrame,
  type SurfaceOutline,
} from './surface-frame.ts';

/** The number of sides of a cylinder. */
const ROUND = 20;
/** A round solid with fewer sides than this is meant as a polygon, and keeps its edges. */
const MIN_SMOOTH_SIDES = 13;
/** The profile of a column's base, in metres out and up. Its capital is the same, upside down. */
const FOOT: SurfaceOutline = [
  [0.08, 0.14],
  [0.085, 0.19],
  [0.04, 0.24],
  [0.05, 0.28],
  [0, 0.33],
];

/** @param cover What the solid is covered with, if it is ground. */
export function addSolid(builder: MeshBuilder, solid: Solid, cover: LandCover): void {
  if (solid.shape === 'ground') addGround(builder, new HeightField(solid), cover);
  else if (solid.shape === 'spiral') addSpiral(builder, solid, baseOf(boxOf(solid)));
  else if (solid.shape === 'prism') addPrism(builder, solid);
  else if (solid.shape === 'hull') builder.hull(hullsOf(solid)[0], { material: solid.material });
  else for (const hull of hullsOf(solid)) addBoxPiece(builder, solid, hull);
}

/** The frame at the middle of a box's underside, turned with the box. */
function baseOf({ half, rotation, centre }: Hull): SurfaceFrame {
  const [x, y, z] = [vec(1, 0, 0), UP, vec(0, 0, 1)].map((axis) => rotate(rotation, axis));
  return { origin: addScaled(centre, y, -half.y), x, y, z };
}

const boxOf = (solid: Solid): Hull =>
  new Hull(CUBE, centreOf(solid.box), scale(sizeOf(solid.box), 0.5), rotationOfSolid(solid));

/** Whether a box has the proportions of a pillar, and so gets a base and a capital. */
const isPillar = ({ half }: Hull, up: Vec): boolean =>
  up.y > 0.99 && half.y > 0.9 && half.y > 2 * Math.max(half.x, half.z) && Math.min(half.x, half.z) > 0.1;

function addPrism(builder: MeshBuilder, solid: PrismSolid): void {
  const { outline, isRound, material } = solid;
  const box = boxOf(solid);
  const base = baseOf(box);
  if (isRound && outline.length >= MIN_SMOOTH_SIDES) {
    // A lathe starts at +z, and a regular polygon at -z.
    const turned = { ...base, x: scale(base.x, -1), z: scale(base.z, -1) };
    return addCylinder(builder, turned, box, { material }, isPillar(box, base.y), outline.length);
  }
  const ring = (corners: Polygon, height: number): Vec[] =>
    corners.map(({ x, z }) => surfaceToWorld(base, x, height, z));
  builder.loft([ring(outline, 0), ring(outline, 2 * box.half.y)], { material });
  for (const part of convexPartsOf(outline)) {
    builder.polygon(ring(part, 2 * box.half.y), { material });
    builder.polygon(ring(part, 0).toReversed(), { material });
  }
}

function addBoxPiece(builder: MeshBuilder, solid: BoxSolid, hull: Hull): void {
  const { half, centre } = hull;
  const base = baseOf(hull);
  const { x, y, z } = base;
  const longest = Math.max(half.x, half.y, half.z);
  const slender = [half.x, half.y, half.z].filter((size) => size < 0.2).length === 2;
  const faceStyle: FaceStyle = {
    material: solid.material,
    grain: slender && solid.shape === 'box' ? (longest === half.x ? x : longest === half.y ? y : z) : undefined,
  };
  const pillar = isPillar(hull, y);

  if (solid.shape === 'cylinder') addCylinder(builder, base, hull, faceStyle, pillar, ROUND);
  else if (hull.form !== CUBE) builder.hull(hull, faceStyle);
  else addSlab(builder, base, hull, 0, 2 * half.y, 0, faceStyle);

  if (solid.shape === 'stairs') {
    const tread = surfaceFrame(addScaled(centre, y, half.y), scale(z, -1), y);
    const outline = rectOutline(surfaceRect(-half.x - 0.015, -half.z - 0.035, half.x + 0.015, half.z));
    builder.prism(tread, outline, [-0.045, 0.004], { ...faceStyle, grain: x });
    builder.polygon(
      outline.map(([across, along]) => surfaceToWorld(tread, across, along, -0.045)).toReversed(),
      faceStyle,
    );
  } else if (pillar) {
    const flare = solid.shape === 'cylinder' ? 0.09 : 0.055;
    const height = solid.shape === 'cylinder' ? 0.14 : 0.3;
    addSlab(builder, base, hull, 0, height, flare, faceStyle);
    addSlab(builder, base, hull, 2 * half.y - height, 2 * half.y + 0.002, flare, faceStyle);
  }
}

/** Adds a slice of the hull between two heights, widened by `flare`. */
function addSlab(
  builder: MeshBuilder,
  base: SurfaceFrame,
  { half }: Hull,
  bottom: number,
  top: number,
  flare: number,
  faceStyle: FaceStyle,
): void {
  const plan = surfaceFrame(base.origin, scale(base.z, -1), base.y);
  const outline = rectOutline(surfaceRect(-half.x - flare, -half.z - flare, half.x + flare, half.z + flare));
  builder.prism(plan, outline, [bottom, top], faceStyle, flare / 3);
  builder.polygon(outline.map(([x, y]) => surfaceToWorld(plan, x, y, bottom)).toReversed(), faceStyle);
}

function addCylinder(
  builder: MeshBuilder,
  base: SurfaceFrame,
  { half }: Hull,
  faceStyle: FaceStyle,
  pillar: boolean,
  sides: number,
): void {
  const height = 2 * half.y;
  const foot: SurfaceOutline = pillar ? FOOT.map(([out, up]) => [1 + out / half.x, up]) : [[1, 0]];
  const head: SurfaceOutline = foot.map(([fraction, up]) => [fraction, height - up] as const).toReversed();
  const frame = { ...base, x: scale(base.x, half.x), z: scale(base.z, half.z) };
  builder.lathe(frame, [...foot, ...head], sides, faceStyle);
  const rim = Array.from({ length: sides }, (_, at) =>
    surfaceToWorld(frame, Math.sin((2 * Math.PI * at) / sides), 0, Math.cos((2 * Math.PI * at) / sides)),
  );
  builder.polygon(rim.toReversed(), faceStyle);
  builder.polygon(
    rim.map((point) => add(point, scale(base.y, height))),
    faceStyle,
  );
}
