import type { StyleSpec } from '../../content/art/styles.ts';
import { UP, raise, scale, vec, type Vec } from '../../space/math/vector.ts';
import { randomBetween, type VisualRandom } from '../util/random.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
import { surfaceFrame, surfaceRect, surfaceToWorld, type SurfaceFrame } from './surface-frame.ts';
import { WallSurface } from './wall-surface.ts';

export type HouseStyle = NonNullable<StyleSpec['houses']>;

/** A roof's overhang and its thickness, in metres. */
export const EAVES = 0.35;
const THICKNESS = 0.14;

/**
 * Adds a pitched roof with a gable at each end.
 * @param gable A frame whose origin is the left foot of the front gable. The ridge runs back along -z.
 */
export function addRoof(
  builder: MeshBuilder,
  gable: SurfaceFrame,
  width: number,
  depth: number,
  rise: number,
  houses: HouseStyle,
  walls: FaceStyle,
): void {
  const back = surfaceFrame(surfaceToWorld(gable, width, 0, -depth), UP, scale(gable.z, -1));
  const drop = (-EAVES * rise) / (width / 2);
  for (const frame of [gable, back]) {
    const at = (x: number, y: number, z: number): Vec => surfaceToWorld(frame, x, y, z);
    builder.polygon([at(0, 0, 0), at(width, 0, 0), at(width / 2, rise, 0)], walls);
    const slope = [
      at(-EAVES, drop, -depth - EAVES),
      at(-EAVES, drop, EAVES),
      at(width / 2, rise, EAVES),
      at(width / 2, rise, -depth - EAVES),
    ];
    const top = slope.map((corner) => raise(corner, THICKNESS));
    builder.polygon(top, { material: houses.roof });
    builder.polygon(slope.toReversed(), { material: houses.shutters });
    builder.loft([slope, top], { material: houses.timber, grain: frame.z });
    const verge = new WallSurface(builder, frame, width, rise);
    verge.strut([-EAVES, drop], [width / 2, rise], 0.2, EAVES + 0.03, houses.timber, EAVES - 0.04);
    verge.strut([width + EAVES, drop], [width / 2, rise], 0.2, EAVES + 0.035, houses.timber, EAVES - 0.04);
  }
}

export function addChimney(
  builder: MeshBuilder,
  foot: Vec,
  height: number,
  houses: HouseStyle,
  random: VisualRandom,
  facing = vec(0, 0, 1),
): void {
  const frame = surfaceFrame(foot, UP, facing);
  const faceStyle = { material: houses.chimneys };
  const [x, z] = [randomBetween(random, 0.3, 0.55), randomBetween(random, 0.3, 0.45)];
  builder.cuboid(frame, surfaceRect(-x, 0, x, height), [-z, z], faceStyle);
  builder.cuboid(
    frame,
    surfaceRect(-x - 0.07, height - 0.28, x + 0.07, height - 0.12),
    [-z - 0.07, z + 0.07],
    faceStyle,
  );
  for (const offset of x > 0.42 ? [-0.24, 0.24] : [0]) {
    const origin = surfaceToWorld(frame, offset, height);
    builder.lathe(
      { origin, x: vec(0.15, 0, 0), y: UP, z: vec(0, 0, 0.15) },
      [
        [1, 0],
        [0.75, randomBetween(random, 0.35, 0.6)],
      ],
      6,
      faceStyle,
    );
  }
}
