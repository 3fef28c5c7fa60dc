import { IcosahedronGeometry, Vector3, type BufferGeometry } from 'three';
import { boulderDetailFor } from '../../content/art/budget/model-cost.ts';
import type { Vec } from '../../space/math/vector.ts';
import { randomBetween, seededRandom } from '../util/random.ts';
import { smoothNoise } from '../util/rock-noise.ts';

const CUTS = 22;
/** The share of a normal that comes from its facet. The rest comes from the ball, which wears the edges down. */
const FACETED = 0.8;

/** Builds a ball that is chipped by random planes. It fills its radii, which also choose the planes. */
export function boulder(radii: number | readonly number[]): BufferGeometry {
  const size = typeof radii === 'number' ? new Vector3().setScalar(radii) : new Vector3().fromArray(radii);
  const random = seededRandom(...size);
  const cuts = Array.from({ length: CUTS }, (_, index) => ({
    // The planes are spread over the sphere by the golden angle, so that no side stays round.
    normal: new Vector3().setFromSphericalCoords(
      1,
      Math.acos(1 - (2 * (index + random())) / CUTS),
      index * 2.4 + random(),
    ),
    offset: randomBetween(random, 0.72, 1.02),
  }));
  const geometry = new IcosahedronGeometry(1.3, boulderDetailFor(Math.max(...size)));
  const { position, uv } = geometry.attributes;
  const point = new Vector3();
  for (let index = 0; index < position.count; index++) {
    point.fromBufferAttribute(position, index);
    for (const { normal, offset } of cuts) point.addScaledVector(normal, Math.min(0, offset - point.dot(normal)));
    point.multiplyScalar(1 + 0.035 * smoothNoise(point.x * 2 + size.x, point.y * 4, point.z * 2)).multiply(size);
    position.setXYZ(index, point.x, point.y, point.z);
  }
  geometry.computeVertexNormals();
  const { normal } = geometry.attributes;
  const facet = new Vector3();
  for (let index = 0; index < position.count; index++) {
    point.fromBufferAttribute(position, index);
    facet.fromBufferAttribute(normal, index);
    uv.setXY(index, ...projectOnAxis(point, facet));
    facet.lerp(point.normalize(), 1 - FACETED).normalize();
    normal.setXYZ(index, facet.x, facet.y, facet.z);
  }
  return geometry;
}

/** Texture coordinates in metres, projected along the axis that is nearest to a normal. */
export function projectOnAxis({ x, y, z }: Vec, normal: Vec): [number, number] {
  const [across, up, along] = [Math.abs(normal.x), Math.abs(normal.y), Math.abs(normal.z)];
  return up >= Math.max(across, along) ? [-x, z] : [across > along ? z : x, y];
}
