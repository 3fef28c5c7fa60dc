import { Box3, Vector3, type BufferAttribute } from 'three';

/** Lays a picture once over each side of a shape's bounds, the right way round from outside. */
export function fitUvs({ position, normal, uv }: Readonly<Record<string, BufferAttribute>>, size: number): void {
  const bounds = new Box3().setFromBufferAttribute(position);
  const [share, way] = [new Vector3(), new Vector3()];
  for (let at = 0; at < position.count; at++) {
    bounds.getParameter(way.fromBufferAttribute(position, at), share);
    const { x, y, z } = way.fromBufferAttribute(normal, at);
    const level = Math.abs(y) > Math.max(Math.abs(x), Math.abs(z));
    const across = level ? share.x : Math.abs(x) > Math.abs(z) ? along(share.z, -x) : along(share.x, z);
    // A flat shape has no share of the axis that it lacks.
    uv.setXY(at, (across || 0) * size, ((level ? along(share.z, -y) : share.y) || 0) * size);
  }
}

const along = (share: number, sign: number): number => (sign > 0 ? share : 1 - share);
