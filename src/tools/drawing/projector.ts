import type { PerspectiveCamera } from 'three';
import type { Body } from '../../space/collision/body.ts';
import { clamp } from '../../space/math/scalar.ts';
import { addScaled, distance, mix, normalise, vec, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';

/** A position on the screen, in CSS pixels from the top left. */
export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

/** Distances in metres at which shapes start to fade, and at which they are gone. */
const FADE_START = 7;
export const MAX_DRAW_DISTANCE = 26;
const NEAR_PLANE = 0.15;
/** Depth in metres behind a surface at which a point still counts as visible. */
const SURFACE_TOLERANCE = 0.12;

/** The part of a `Projector` that a `Pen` needs. The editor's plan view implements it too. */
export type Projection = Omit<Projector, 'rayDirection' | 'forward'>;

/** Projects world points to the screen for one frame's camera, and says how visible they are. */
export class Projector {
  readonly eye: Vec;
  readonly forward: Vec;
  private readonly right: Vec;
  private readonly up: Vec;
  /** The focal length in pixels. */
  private readonly focal: number;

  constructor(
    camera: PerspectiveCamera,
    private readonly space: Space,
    readonly width: number,
    readonly height: number,
  ) {
    const { elements } = camera.matrixWorld;
    const column = (at: number, sign = 1): Vec =>
      vec(sign * elements[at], sign * elements[at + 1], sign * elements[at + 2]);
    [this.right, this.up, this.forward, this.eye] = [column(0), column(4), column(8, -1), column(12)];
    this.focal = (camera.projectionMatrix.elements[5] * height) / 2;
  }

  /** The unit direction of the ray from the camera through a screen point. */
  rayDirection({ x, y }: ScreenPoint): Vec {
    const across = addScaled(this.forward, this.right, (x - this.width / 2) / this.focal);
    return normalise(addScaled(across, this.up, (this.height / 2 - y) / this.focal));
  }

  /** Returns undefined for a point that is off the screen. */
  toScreen(point: Vec): ScreenPoint | undefined {
    const screenPoint = this.offsetAlong(this.forward, point) >= NEAR_PLANE ? this.project(point) : undefined;
    return screenPoint && this.overlapsScreen([screenPoint]) ? screenPoint : undefined;
  }

  /** Clips a line or a convex polygon to the near plane, and projects it. Empty if it is wholly off the screen. */
  projectPolygon(points: readonly Vec[]): ScreenPoint[] {
    const depths = points.map((point) => this.offsetAlong(this.forward, point) - NEAR_PLANE);
    const screenPoints: ScreenPoint[] = [];
    points.forEach((point, index) => {
      const next = (index + 1) % points.length;
      if (depths[index] >= 0) screenPoints.push(this.project(point));
      const crosses = depths[index] >= 0 !== depths[next] >= 0 && (next > 0 || points.length > 2);
      if (crosses)
        screenPoints.push(this.project(mix(point, points[next], depths[index] / (depths[index] - depths[next]))));
    });
    return this.overlapsScreen(screenPoints) ? screenPoints : [];
  }

  /** An opacity that falls from 1 near the camera to 0 at the draw distance. */
  distanceFade(point: Vec): number {
    return clamp((MAX_DRAW_DISTANCE - distance(this.eye, point)) / (MAX_DRAW_DISTANCE - FADE_START), 0, 1);
  }

  /** Whether a wall or a closed door hides the point. Furniture is ignored, because it would hide its own centre. */
  isOccluded(point: Vec): boolean {
    const metres = distance(this.eye, point);
    const occludes = ({ barrier, middle }: Body): boolean => barrier && distance(middle, point) > SURFACE_TOLERANCE;
    return (
      metres > SURFACE_TOLERANCE &&
      this.space.ray(this.eye, mix(point, this.eye, SURFACE_TOLERANCE / metres), occludes) !== undefined
    );
  }

  private offsetAlong(axis: Vec, { x, y, z }: Vec): number {
    return (x - this.eye.x) * axis.x + (y - this.eye.y) * axis.y + (z - this.eye.z) * axis.z;
  }

  private project(point: Vec): ScreenPoint {
    const zoom = this.focal / this.offsetAlong(this.forward, point);
    return {
      x: this.width / 2 + this.offsetAlong(this.right, point) * zoom,
      y: this.height / 2 - this.offsetAlong(this.up, point) * zoom,
    };
  }

  private overlapsScreen(screenPoints: readonly ScreenPoint[]): boolean {
    return (
      screenPoints.some(({ x }) => x >= 0) &&
      screenPoints.some(({ x }) => x <= this.width) &&
      screenPoints.some(({ y }) => y >= 0) &&
      screenPoints.some(({ y }) => y <= this.height)
    );
  }
}
