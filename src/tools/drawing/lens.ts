import type { PerspectiveCamera } from 'three';
import type { Body } from '../../space/collision/body.ts';
import { clamp } from '../../space/math/scalar.ts';
import { addScaled, distance, mix, normalise, vec, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';

/** CSS pixels from the top left. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Metres. Shapes start to fade at the first, and are gone at the second. */
const CLEAR = 7;
export const FURTHEST = 26;
const NEAR = 0.15;
/** Metres. What lies this little behind a surface counts as on it. */
const SKIN = 0.12;

/** All that a pen needs of a view. */
export type Projection = Omit<Lens, 'toward' | 'forward'>;

/** The camera in one frame: where a point falls on the screen, and how well it is seen. */
export class Lens {
  readonly eye: Vec;
  readonly forward: Vec;
  private readonly right: Vec;
  private readonly up: Vec;
  /** Pixels that a metre takes up, a metre away. */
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

  /** The direction in which a spot of the screen lies. */
  toward({ x, y }: Spot): Vec {
    const across = addScaled(this.forward, this.right, (x - this.width / 2) / this.focal);
    return normalise(addScaled(across, this.up, (this.height / 2 - y) / this.focal));
  }

  /** None for a point that is off the screen. */
  spot(point: Vec): Spot | undefined {
    const spot = this.along(this.forward, point) >= NEAR ? this.project(point) : undefined;
    return spot && this.frames([spot]) ? spot : undefined;
  }

  /** The part of a line, or of a convex polygon, that is in front of the eye. Empty if none of it is on the screen. */
  outline(points: readonly Vec[]): Spot[] {
    const depths = points.map((point) => this.along(this.forward, point) - NEAR);
    const spots: Spot[] = [];
    points.forEach((point, index) => {
      const next = (index + 1) % points.length;
      if (depths[index] >= 0) spots.push(this.project(point));
      const crosses = depths[index] >= 0 !== depths[next] >= 0 && (next > 0 || points.length > 2);
      if (crosses) spots.push(this.project(mix(point, points[next], depths[index] / (depths[index] - depths[next]))));
    });
    return this.frames(spots) ? spots : [];
  }

  /** From 1 near by to 0 far off. */
  nearness(point: Vec): number {
    return clamp((FURTHEST - distance(this.eye, point)) / (FURTHEST - CLEAR), 0, 1);
  }

  /** Whether a wall or a shut door stands between. Furniture does not count: its own middle would be hidden. */
  hides(point: Vec): boolean {
    const metres = distance(this.eye, point);
    const shuts = ({ barrier, middle }: Body): boolean => barrier && distance(middle, point) > SKIN;
    return metres > SKIN && this.space.ray(this.eye, mix(point, this.eye, SKIN / metres), shuts) !== undefined;
  }

  private along(axis: Vec, { x, y, z }: Vec): number {
    return (x - this.eye.x) * axis.x + (y - this.eye.y) * axis.y + (z - this.eye.z) * axis.z;
  }

  private project(point: Vec): Spot {
    const zoom = this.focal / this.along(this.forward, point);
    return {
      x: this.width / 2 + this.along(this.right, point) * zoom,
      y: this.height / 2 - this.along(this.up, point) * zoom,
    };
  }

  private frames(spots: readonly Spot[]): boolean {
    return (
      spots.some(({ x }) => x >= 0) &&
      spots.some(({ x }) => x <= this.width) &&
      spots.some(({ y }) => y >= 0) &&
      spots.some(({ y }) => y <= this.height)
    );
  }
}
