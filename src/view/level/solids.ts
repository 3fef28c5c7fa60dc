import type { Hull } from '../../space/collision/hull.ts';
import { CUBE } from '../../space/collision/polyhedra.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { UP, add, addScaled, scale, vec } from '../../space/math/vector.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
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
/** The profile of a column's base, in metres out and up. Its capital is the same, upside down. */
const FOOT: SurfaceOutline = [
  [0.08, 0.14],
  [0.085, 0.19],
  [0.04, 0.24],
  [0.05, 0.28],
  [0, 0.33],
];

export function addSolid(builder: MeshBuilder, solid: Solid, hull: Hull): void {
  const { half, rotation, centre } = hull;
  const [x, y, z] = [vec(1, 0, 0), UP, vec(0, 0, 1)].map((axis) => rotate(rotation, axis));
  const base: SurfaceFrame = { origin: addScaled(centre, y, -half.y), x, y, z };
  const longest = Math.max(half.x, half.y, half.z);
  const slender = [half.x, half.y, half.z].filter((size) => size < 0.2).length === 2;
  const faceStyle: FaceStyle = {
    material: solid.material,
    grain: slender && solid.shape === 'box' ? (longest === half.x ? x : longest === half.y ? y : z) : undefined,
  };
  const pillar = y.y > 0.99 && half.y > 0.9 && half.y > 2 * Math.max(half.x, half.z) && Math.min(half.x, half.z) > 0.1;

  if (solid.shape === 'cylinder') addCylinder(builder, base, hull, faceStyle, pillar);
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
): void {
  const height = 2 * half.y;
  const foot: SurfaceOutline = pillar ? FOOT.map(([out, up]) => [1 + out / half.x, up]) : [[1, 0]];
  const head: SurfaceOutline = foot.map(([fraction, up]) => [fraction, height - up] as const).toReversed();
  const frame = { ...base, x: scale(base.x, half.x), z: scale(base.z, half.z) };
  builder.lathe(frame, [...foot, ...head], ROUND, faceStyle);
  const rim = Array.from({ length: ROUND }, (_, at) =>
    surfaceToWorld(frame, Math.sin((2 * Math.PI * at) / ROUND), 0, Math.cos((2 * Math.PI * at) / ROUND)),
  );
  builder.polygon(rim.toReversed(), faceStyle);
  builder.polygon(
    rim.map((point) => add(point, scale(base.y, height))),
    faceStyle,
  );
}
