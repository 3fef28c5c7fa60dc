import type { Hull } from '../../space/collision/hull.ts';
import { CUBE } from '../../space/collision/polyhedra.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { UP, add, addScaled, scale, vec } from '../../space/math/vector.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import { frameOf, outlineOf, patch, pointIn, type Frame, type Outline } from './frame.ts';
import type { Dress, MeshBuilder } from './mesh-builder.ts';

const ROUND = 20;
/** Metres out and up: the mouldings of a column's foot. Its head is the same, upside down. */
const FOOT: Outline = [
  [0.08, 0.14],
  [0.085, 0.19],
  [0.04, 0.24],
  [0.05, 0.28],
  [0, 0.33],
];

export function addSolid(mason: MeshBuilder, solid: Solid, hull: Hull): void {
  const { half, rotation, centre } = hull;
  const [x, y, z] = [vec(1, 0, 0), UP, vec(0, 0, 1)].map((axis) => rotate(rotation, axis));
  const base: Frame = { origin: addScaled(centre, y, -half.y), x, y, z };
  const longest = Math.max(half.x, half.y, half.z);
  const slender = [half.x, half.y, half.z].filter((size) => size < 0.2).length === 2;
  const dress: Dress = {
    material: solid.material,
    grain: slender && solid.shape === 'box' ? (longest === half.x ? x : longest === half.y ? y : z) : undefined,
  };
  const pillar = y.y > 0.99 && half.y > 0.9 && half.y > 2 * Math.max(half.x, half.z) && Math.min(half.x, half.z) > 0.1;

  if (solid.shape === 'cylinder') addCylinder(mason, base, hull, dress, pillar);
  else if (hull.form !== CUBE) mason.hull(hull, dress);
  else addSlab(mason, base, hull, 0, 2 * half.y, 0, dress);

  if (solid.shape === 'stairs') {
    const tread = frameOf(addScaled(centre, y, half.y), scale(z, -1), y);
    const outline = outlineOf(patch(-half.x - 0.015, -half.z - 0.035, half.x + 0.015, half.z));
    mason.prism(tread, outline, [-0.045, 0.004], { ...dress, grain: x });
    mason.polygon(outline.map(([across, along]) => pointIn(tread, across, along, -0.045)).toReversed(), dress);
  } else if (pillar) {
    const flare = solid.shape === 'cylinder' ? 0.09 : 0.055;
    const height = solid.shape === 'cylinder' ? 0.14 : 0.3;
    addSlab(mason, base, hull, 0, height, flare, dress);
    addSlab(mason, base, hull, 2 * half.y - height, 2 * half.y + 0.002, flare, dress);
  }
}

/** A slice of the hull between two heights, grown sideways. */
function addSlab(
  mason: MeshBuilder,
  base: Frame,
  { half }: Hull,
  bottom: number,
  top: number,
  flare: number,
  dress: Dress,
): void {
  const plan = frameOf(base.origin, scale(base.z, -1), base.y);
  const outline = outlineOf(patch(-half.x - flare, -half.z - flare, half.x + flare, half.z + flare));
  mason.prism(plan, outline, [bottom, top], dress, flare / 3);
  mason.polygon(outline.map(([x, y]) => pointIn(plan, x, y, bottom)).toReversed(), dress);
}

function addCylinder(mason: MeshBuilder, base: Frame, { half }: Hull, dress: Dress, pillar: boolean): void {
  const height = 2 * half.y;
  const foot: Outline = pillar ? FOOT.map(([out, up]) => [1 + out / half.x, up]) : [[1, 0]];
  const head: Outline = foot.map(([share, up]) => [share, height - up] as const).toReversed();
  const frame = { ...base, x: scale(base.x, half.x), z: scale(base.z, half.z) };
  mason.lathe(frame, [...foot, ...head], ROUND, dress);
  const rim = Array.from({ length: ROUND }, (_, at) =>
    pointIn(frame, Math.sin((2 * Math.PI * at) / ROUND), 0, Math.cos((2 * Math.PI * at) / ROUND)),
  );
  mason.polygon(rim.toReversed(), dress);
  mason.polygon(
    rim.map((point) => add(point, scale(base.y, height))),
    dress,
  );
}
