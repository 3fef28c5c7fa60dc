import type { Bodies } from '../../space/collision/bodies.ts';
import { EPSILON, grow, sizeOf } from '../../space/math/box.ts';
import { AXES, type Vec } from '../../space/math/vector.ts';
import type { Portal } from '../../space/terrain/rooms.ts';

/** Metres: the furthest that a door may stand from the portal, and the widest gap round it. */
const DOOR_REACH = 0.6;
const CHINK = 0.015;

/** Whether a shut, opaque door stands between the eye and a portal, and covers it. */
export function isShut(bodies: Bodies, { box }: Portal, eye: Vec): boolean {
  const through = AXES.find((axis) => sizeOf(box)[axis] < EPSILON);
  if (!through) return false;
  return bodies.within(grow(box, DOOR_REACH)).some(({ barrier, opaque, bounds, middle }) => {
    if (!barrier || !opaque || (middle[through] - eye[through]) * (box.min[through] - middle[through]) <= 0)
      return false;
    return AXES.every(
      (axis) =>
        axis === through || (bounds.min[axis] < box.min[axis] + CHINK && bounds.max[axis] > box.max[axis] - CHINK),
    );
  });
}
