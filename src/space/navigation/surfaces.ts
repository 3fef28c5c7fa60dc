// Finds where a walker can stand: the gentle faces of the obstacles in configuration space, less the parts that lie
// inside other obstacles. The character controller collides with the same planes, so the two agree at any angle.
import type { UprightCylinder } from '../collision/bevels.ts';
import { MIN_WALKABLE_NORMAL_Y } from '../collision/character-controller.ts';
import type { Hull } from '../collision/hull.ts';
import { EPSILON, type Box } from '../math/box.ts';
import { vec, type Vec } from '../math/vector.ts';
import { decompose } from './decompose.ts';
import { Extent, clipRegion, rectangleRegion, type Region } from './region.ts';

/** A convex volume in which a walker's feet cannot be: a hull, expanded by the walker's size. */
export interface ExpandedHull {
  /** The normal and the offset of each plane, as four numbers. */
  readonly planes: readonly number[];
  readonly bounds: Box;
}

/** The plane `y = perX * x + perZ * z + base`. */
export interface Slope {
  readonly perX: number;
  readonly perZ: number;
  readonly base: number;
}

/** A convex piece of a plane. */
export interface Patch {
  readonly region: Region;
  readonly slope: Slope;
}

/** Planes whose slopes and heights round to the same multiple of this are one plane. */
const SAME_PLANE = 1e-5;

const isWalkable = ({ planes }: Hull): boolean => planes.some(({ normal }) => normal.y >= MIN_WALKABLE_NORMAL_Y);

/** Gentle ground is not widened, except at its edge. That would break it into many slivers, only to raise it by less than a step. */
export function expandHull(hull: Hull, size: UprightCylinder): ExpandedHull {
  const { min, max } = hull.bounds;
  const { height } = size;
  const isOpen = hull.form.isSurrounded && isWalkable(hull);
  const radius = isOpen ? 0 : size.radius;
  return {
    planes: isOpen
      ? hull.planes.flatMap(({ normal: { x, y, z }, offset }) => [x, y, z, offset + height * Math.max(0, -y)])
      : hull.bevels.expandedPlanes(size),
    bounds: {
      min: vec(min.x - radius, min.y - height, min.z - radius),
      max: vec(max.x + radius, max.y, max.z + radius),
    },
  };
}

export const heightOn = ({ perX, perZ, base }: Slope, x: number, z: number): number => perX * x + perZ * z + base;

export function centreOfPatch({ region, slope }: Patch): Vec {
  let [x, z] = [0, 0];
  for (let at = 0; at < region.length; at += 2) {
    x += (2 * region[at]) / region.length;
    z += (2 * region[at + 1]) / region.length;
  }
  return vec(x, heightOn(slope, x, z), z);
}

export function boundsOfPatch({ region, slope }: Patch): Box {
  const { west, north, east, south } = new Extent().include(region);
  let [bottom, top] = [Infinity, -Infinity];
  for (let at = 0; at < region.length; at += 2) {
    const y = heightOn(slope, region[at], region[at + 1]);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  return { min: vec(west, bottom, north), max: vec(east, top, south) };
}

/**
 * The part of a patch that is inside a volume.
 * @param withTop Whether a patch that lies in one of the volume's upper faces is inside.
 */
function sectionOf({ planes }: ExpandedHull, { region, slope }: Patch, withTop: boolean): Region | undefined {
  let inside: Region | undefined = region;
  for (let at = 0; inside && at < planes.length; at += 4) {
    const up = planes[at + 1];
    const x = planes[at] + up * slope.perX;
    const z = planes[at + 2] + up * slope.perZ;
    const offset = planes[at + 3] - up * slope.base;
    const length = Math.sqrt(x * x + z * z);
    if (length > SAME_PLANE) inside = clipRegion(inside, x / length, z / length, offset / length);
    else if (offset - x * region[0] - z * region[1] <= (withTop && up > 0 ? -SAME_PLANE : SAME_PLANE)) return undefined;
  }
  return inside;
}

/** The parts of a patch that are inside each of the volumes. */
export function sectionsOf(volumes: readonly ExpandedHull[], patch: Patch, withTop: boolean): Region[] {
  const { min, max } = boundsOfPatch(patch);
  const sections: Region[] = [];
  for (const volume of volumes) {
    const { min: low, max: high } = volume.bounds;
    if (low.y > max.y || high.y < min.y - SAME_PLANE) continue;
    if (low.x > max.x || high.x < min.x || low.z > max.z || high.z < min.z) continue;
    const section = sectionOf(volume, patch, withTop);
    if (section) sections.push(section);
  }
  return sections;
}

/**
 * The places in a square where a walker can stand on some volumes.
 * @param older Volumes whose own surfaces are known already. They only take room away.
 */
export function surfacesOn(
  square: Region,
  volumes: readonly ExpandedHull[],
  older: readonly ExpandedHull[],
  mayHoldFloor: (bounds: Box) => boolean,
): Patch[] {
  const patches: Patch[] = [];
  for (const { slope, faces } of facesByPlane(square, volumes, mayHoldFloor)) {
    const { west, north, east, south } = faces.reduce((extent, face) => extent.include(face), new Extent());
    const whole = { region: faces.length > 1 ? rectangleRegion(west, north, east, south) : faces[0], slope };
    const holes = [...sectionsOf(volumes, whole, false), ...sectionsOf(older, whole, true)];
    for (const region of decompose(whole.region, holes, faces.length > 1 ? faces : undefined))
      patches.push({ region, slope });
  }
  return patches;
}

function facesByPlane(
  square: Region,
  volumes: readonly ExpandedHull[],
  mayHoldFloor: (bounds: Box) => boolean,
): Iterable<{ slope: Slope; faces: Region[] }> {
  const byPlane = new Map<number | string, { slope: Slope; faces: Region[] }>();
  for (const volume of volumes) {
    const { planes } = volume;
    for (let at = 0; at < planes.length; at += 4) {
      const up = planes[at + 1];
      if (up < MIN_WALKABLE_NORMAL_Y) continue;
      const slope = { perX: -planes[at] / up, perZ: -planes[at + 2] / up, base: planes[at + 3] / up };
      const region = sectionOf(volume, { region: square, slope }, true);
      if (!region || !mayHoldFloor(boundsOfPatch({ region, slope }))) continue;
      const level = Math.round(heightOn(slope, square[0], square[1]) / SAME_PLANE);
      const isLevel = Math.abs(slope.perX) + Math.abs(slope.perZ) < EPSILON;
      const key = isLevel
        ? level
        : `${level} ${Math.round(slope.perX / SAME_PLANE)} ${Math.round(slope.perZ / SAME_PLANE)}`;
      const known = byPlane.get(key);
      if (known) known.faces.push(region);
      else byPlane.set(key, { slope, faces: [region] });
    }
  }
  return byPlane.values();
}
