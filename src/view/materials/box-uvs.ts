import { BufferAttribute, type BufferGeometry } from 'three';

/**
 * Gives a geometry UVs in metres, each vertex projected along the axis nearest to its normal.
 * On upright faces v runs up, and so does a material's grain.
 */
export function boxUvs<G extends BufferGeometry>(geometry: G): G {
  if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
  const positions = geometry.getAttribute('position');
  const normals = geometry.getAttribute('normal');
  const uvs = new BufferAttribute(new Float32Array(positions.count * 2), 2);
  // Without an index, a triangle's corners can share one axis, which spares rounded shapes a smeared seam.
  const together = geometry.index ? 1 : 3;
  for (let first = 0; first < positions.count; first += together) {
    let [x, y, z] = [0, 0, 0];
    for (let at = first; at < first + together; at++) {
      [x, y, z] = [x + normals.getX(at), y + normals.getY(at), z + normals.getZ(at)];
    }
    const level = Math.abs(y) > Math.max(Math.abs(x), Math.abs(z));
    const sideways = !level && Math.abs(x) > Math.abs(z);
    for (let at = first; at < first + together; at++) {
      uvs.setXY(
        at,
        sideways ? positions.getZ(at) : positions.getX(at),
        level ? positions.getZ(at) : positions.getY(at),
      );
    }
  }
  geometry.setAttribute('uv', uvs);
  return geometry;
}
