import type { Bodies } from '../../space/collision/bodies.ts';
import { EPSILON, expandBox, sizeOf } from '../../space/math/box.ts';
import { AXES, type Vec } from '../../space/math/vector.ts';
import type { Portal } from '../../space/terrain/portal.ts';

/** The furthest that a door may stand from its portal, and the widest gap round the door, in metres. */
const DOOR_REACH = 0.6;
const MAX_GAP = 0.015;

/** Whether a closed, opaque door stands between the eye and a portal, and covers the portal. */
export function isCoveredByDoor(bodies: Bodies, { bounds: box }: Portal, eye: Vec): boolean {
  const normalAxis = AXES.find((axis) => sizeOf(box)[axis] < EPSILON);
  if (!normalAxis) return false;
  return bodies.within(expandBox(box, DOOR_REACH)).some(({ barrier, opaque, bounds, middle }) => {
    if (!barrier || !opaque || (middle[normalAxis] - eye[normalAxis]) * (box.min[normalAxis] - middle[normalAxis]) <= 0)
      return false;
    return AXES.every(
      (axis) =>
        axis === normalAxis ||
        (bounds.min[axis] < box.min[axis] + MAX_GAP && bounds.max[axis] > box.max[axis] - MAX_GAP),
    );
  });
}
