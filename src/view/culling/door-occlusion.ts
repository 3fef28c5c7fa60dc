import type { Bodies } from '../../space/collision/bodies.ts';
import type { Hull } from '../../space/collision/hull.ts';
import { expandBox } from '../../space/math/box.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { addScaled, atHeight, dot, subtract, vec, type Vec } from '../../space/math/vector.ts';
import type { Portal } from '../../space/terrain/portal.ts';

/** The furthest that a door may stand from its portal, and the widest gap round the door, in metres. */
const DOOR_REACH = 0.6;
const MAX_GAP = 0.015;

/** The direction in which a hull is thinnest. */
function normalOf({ half: { x, y, z }, rotation }: Hull): Vec {
  return rotate(rotation, z <= x && z <= y ? vec(0, 0, 1) : x <= y ? vec(1, 0, 0) : vec(0, 1, 0));
}

/** Whether a closed, opaque door stands between the eye and a portal, and covers the portal. */
export function isCoveredByDoor(bodies: Bodies, portal: Portal, eye: Vec): boolean {
  const { corners, bounds } = portal;
  return bodies.within(expandBox(bounds, DOOR_REACH)).some(({ barrier, opaque, hull, middle }) => {
    if (!barrier || !opaque || !hull) return false;
    // A doorway that is let into a curved wall overlaps the room, and such a portal has no normal of its own.
    const normal = portal.normal ?? normalOf(hull);
    const away = Math.sign(dot(subtract(middle, eye), normal));
    const reach = DOOR_REACH + Math.min(hull.half.x, hull.half.y, hull.half.z);
    const covers = (corner: Vec): boolean => {
      const depth = dot(subtract(corner, middle), normal);
      if (depth * away <= 0 || depth * away > reach) return false;
      const onDoor = addScaled(corner, normal, -depth);
      return hull.planes.every((plane) => dot(plane.normal, onDoor) - plane.offset < MAX_GAP);
    };
    return corners.every((corner) => covers(atHeight(corner, bounds.min.y)) && covers(atHeight(corner, bounds.max.y)));
  });
}
