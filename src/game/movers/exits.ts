import type { Hull } from '../../space/collision/hull.ts';
import { dot, scale, type Vec } from '../../space/math/vector.ts';

/** A way to separate two hulls: move one by `depth` along `normal`. A negative depth is a gap. */
export interface Exit {
  readonly normal: Vec;
  readonly depth: number;
}

/** The ways to move `inner` out of `outer` along a face normal of either, shortest first. */
export function exitsFrom(outer: Hull, inner: Hull): Exit[] {
  const across = ({ planes }: Hull, { vertices }: Hull, sign: number): Exit[] =>
    planes.map(({ normal, offset }) => ({
      normal: scale(normal, sign),
      depth: offset - Math.min(...vertices.map((vertex) => dot(normal, vertex))),
    }));
  return [...across(outer, inner, 1), ...across(inner, outer, -1)].toSorted((a, b) => a.depth - b.depth);
}
