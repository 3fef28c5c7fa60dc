import type { Box } from '../math/box.ts';
import { convexPartsOf, normalisePolygon, polygonArea, rectangleOf, type Polygon } from '../math/polygon.ts';
import { boundsOver, prismContains, prismOver, type Prism } from '../math/prism.ts';
import type { Vec } from '../math/vector.ts';
import type { Pitch } from './pitch.ts';

/** A camera position and direction, with angles in degrees. */
export interface Viewpoint {
  readonly eye: Vec;
  readonly yaw: number;
  readonly pitch: number;
}

/** A polygon that is extruded upwards: the shape of every room. */
export interface Extrusion {
  /** Convex or not, in world coordinates. */
  readonly outline: Polygon;
  /** The convex prisms that fill it, without overlap. Those of a sky room leave out its buildings, and vary in height. */
  readonly parts: readonly Prism[];
  /** Its `min.y` and `max.y` are the floor and the ceiling. On x and z it may hold much that is outside the shape. */
  readonly bounds: Box;
  /** How far its own axes are turned, in degrees, by its `yaw` and by its group's. */
  readonly yaw: number;
  /** In m³. */
  readonly volume: number;
}

/** @param corners A simple polygon, in either winding. */
export function extrude(corners: Polygon, bottom: number, top: number, yaw = 0): Extrusion {
  const outline = normalisePolygon(corners);
  const parts = convexPartsOf(outline).map((part) => prismOver(part, bottom, top));
  return {
    outline,
    parts,
    bounds: boundsOver(outline, bottom, top),
    yaw,
    volume: polygonArea(outline) * (top - bottom),
  };
}

export const extrudeBox = (box: Box): Extrusion => extrude(rectangleOf(box), box.min.y, box.max.y);

export const extrusionContains = ({ parts }: Extrusion, point: Vec, margin?: number): boolean =>
  parts.some((part) => prismContains(part, point, margin));

export const PARAPETS = ['wall', 'battlements', 'railing', 'none'] as const;

export interface FlatRoof {
  readonly shape: 'flat';
  readonly parapet: (typeof PARAPETS)[number];
  /** The parapet's height in metres. */
  readonly rise: number;
}

/** The outside of a room that stands as a building. Lengths are in metres. */
export interface Exterior {
  readonly thickness: number;
  /** How much thicker the wall is at the floor than at the top. */
  readonly taper: number;
  /** How far the wall goes on below the floor. If it is not given, `standBuildings` sets it. */
  readonly footing: number | undefined;
  /** Whether it stands on another building. */
  readonly isUpperStorey: boolean;
  readonly roof: Pitch | FlatRoof | undefined;
  readonly overhang: number;
  readonly material: string;
  readonly trim: string;
  readonly roofing: string;
  readonly railing: string;
  /** Tints as "#rrggbb", from the floor up. */
  readonly bands: readonly string[];
  readonly courses: number;
}

/**
 * Air that is carved out of the solid world (rule F1 in docs/modding/levels.md). Its materials and style are keys into
 * the level's art.
 */
export interface Room extends Extrusion {
  readonly id: string;
  /** The room's name on the map. A named room is called a place. */
  readonly name?: string;
  /** The best camera pose for a picture of the room. */
  readonly view?: Viewpoint;
  /** Whether it is open to the sky. The ceiling still collides, but is not drawn and lets moonlight in. */
  readonly sky: boolean;
  /** Whether it is open country, under the sky. Its walls still collide, but are not drawn and let moonlight in. */
  readonly open?: boolean;
  /** The ambient light level, from 0 to 1. */
  readonly ambient: number;
  /** How thick its fog is, and how hard rain falls from its sky: each from 0 to 1. */
  readonly fog: number;
  readonly rain: number;
  /** As "#rrggbb". */
  readonly ambientColour: string;
  readonly fogColour: string;
  readonly style: string;
  readonly floor: string;
  readonly walls: string;
  readonly ceiling: string;
  /** The shape of a sloping or vaulted ceiling. */
  readonly ceilingPitch?: Pitch;
  readonly exterior?: Exterior;
  /** Whether it does without the roof that a town gives to a room that rises above its streets. */
  readonly isRoofless?: boolean;
  /** Sounds that play in it in place of the usual ones; empty for silence. */
  readonly tone?: string;
  readonly music?: string;
}
