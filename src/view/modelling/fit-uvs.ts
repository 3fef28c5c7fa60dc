import { Box3, Vector3, type BufferAttribute } from 'three';

/** Box-maps a texture once over each side of a shape's bounds, the right way round when seen from outside. */
export function fitUvs({ position, normal, uv }: Readonly<Record<string, BufferAttribute>>, size: number): void {
  const bounds = new Box3().setFromBufferAttribute(position);
  const [fraction, direction] = [new Vector3(), new Vector3()];
  for (let at = 0; at < position.count; at++) {
    bounds.getParameter(direction.fromBufferAttribute(position, at), fraction);
    const { x, y, z } = direction.fromBufferAttribute(normal, at);
    const level = Math.abs(y) > Math.max(Math.abs(x), Math.abs(z));
    const across = level ? fraction.x : Math.abs(x) > Math.abs(z) ? along(fraction.z, -x) : along(fraction.x, z);
    // A flat shape has no extent on one axis, which gives NaN.
    uv.setXY(at, (across || 0) * size, ((level ? along(fraction.z, -y) : fraction.y) || 0) * size);
  }
}

const along = (fraction: number, sign: number): number => (sign > 0 ? fraction : 1 - fraction);
