import type { NavPoint } from './nav-polygon.ts';
import type { NavLink } from './polygon-links.ts';

/** A link's end that is within this many metres of the funnel's apex is the apex, and has no direction from it. */
const SAME_POINT = 0.01;

/** The shortest line through a corridor (string pulling, by the funnel algorithm). It ends with `end`. */
export function pullString(start: NavPoint, corridor: readonly NavLink[], end: NavPoint): NavPoint[] {
  const corners: NavPoint[] = [];
  let { x, z } = start.at;
  // The sides of the funnel, as vectors from its apex, and the links that they end on. A side of -1 is open.
  let [leftX, leftZ, left, rightX, rightZ, right] = [0, 0, -1, 0, 0, -1];
  for (let index = 0; index <= corridor.length; index++) {
    const link = index < corridor.length ? corridor[index] : undefined;
    const toLeftX = (link ? link.leftX : end.at.x) - x;
    const toLeftZ = (link ? link.leftZ : end.at.z) - z;
    const toRightX = (link ? link.rightX : end.at.x) - x;
    const toRightZ = (link ? link.rightZ : end.at.z) - z;
    if (left < 0 && link && touchesOrigin(toLeftX, toLeftZ, toRightX, toRightZ)) continue;
    const turnsLeft =
      left >= 0 && leftX * toRightZ - leftZ * toRightX > 0 && rightX * toRightZ - rightZ * toRightX >= 0;
    const turnsRight = left >= 0 && rightX * toLeftZ - rightZ * toLeftX < 0 && leftX * toLeftZ - leftZ * toLeftX <= 0;
    if (turnsLeft || turnsRight) {
      index = turnsLeft ? left : right;
      x += turnsLeft ? leftX : rightX;
      z += turnsLeft ? leftZ : rightZ;
      const polygon = corridor[index].to;
      corners.push({ polygon, at: polygon.pointAt(x, z) });
      left = right = -1;
      continue;
    }
    if (right < 0 || rightX * toRightZ - rightZ * toRightX >= 0) {
      rightX = toRightX;
      rightZ = toRightZ;
      right = index;
    }
    if (left < 0 || leftX * toLeftZ - leftZ * toLeftX <= 0) {
      leftX = toLeftX;
      leftZ = toLeftZ;
      left = index;
    }
  }
  corners.push(end);
  return corners;
}

/** Whether a segment passes through the origin. A link that holds the apex is crossed already. */
function touchesOrigin(fromX: number, fromZ: number, toX: number, toZ: number): boolean {
  const dx = toX - fromX;
  const dz = toZ - fromZ;
  const along = Math.min(1, Math.max(0, -(fromX * dx + fromZ * dz) / (dx * dx + dz * dz)));
  const x = fromX + dx * along;
  const z = fromZ + dz * along;
  return x * x + z * z < SAME_POINT * SAME_POINT;
}
