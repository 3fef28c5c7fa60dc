import { distanceBeyond, type Prism } from '../../space/math/prism.ts';
import { mix, type Vec } from '../../space/math/vector.ts';

/** The fractions of a segment between which it lies in a prism, seen from above. Undefined if it misses. */
export function spanInside({ sides }: Prism, from: Vec, to: Vec): readonly [number, number] | undefined {
  let [enter, leave] = [0, 1];
  for (const side of sides) {
    const [first, last] = [distanceBeyond(side, from), distanceBeyond(side, to)];
    if (first > 0 && last > 0) return undefined;
    if (first > 0) enter = Math.max(enter, first / (first - last));
    else if (last > 0) leave = Math.min(leave, first / (first - last));
  }
  return enter < leave ? [enter, leave] : undefined;
}

/** The ends of the part of a segment that lies in a prism, seen from above. Empty if there is none. */
export const clipSegment = (from: Vec, to: Vec, prism: Prism): Vec[] =>
  spanInside(prism, from, to)?.map((fraction) => mix(from, to, fraction)) ?? [];
