import { distance, mix, type Vec } from '../../space/math/vector.ts';

export function lengthOfPath(corners: readonly Vec[]): number {
  return corners.slice(1).reduce((sum, corner, index) => sum + distance(corners[index], corner), 0);
}

/** The point that is so many metres along a path, or its end. */
export function pointAlong(corners: readonly Vec[], metres: number): Vec {
  let left = metres;
  for (let index = 1; index < corners.length; index++) {
    const leg = distance(corners[index - 1], corners[index]);
    if (left < leg) return mix(corners[index - 1], corners[index], left / leg);
    left -= leg;
  }
  return corners[corners.length - 1];
}
