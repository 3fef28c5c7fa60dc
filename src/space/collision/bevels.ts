import { EPSILON } from '../math/box.ts';
import { UP, cross, dot, length, normalise, scale, subtract, vec, type Vec } from '../math/vector.ts';
import type { Entry, Plane, Polyhedron } from './polyhedra.ts';

/** An upright cylinder, placed by the middle of its base: how a person takes up room. */
export interface Stature {
  readonly radius: number;
  readonly height: number;
}

/** The heights at which a hull keeps a person's feet out, over one point. */
export interface Span {
  readonly bottom: number;
  readonly top: number;
  /** The upward part of the top's normal. */
  readonly upright: number;
}

const DIAGONAL = Math.SQRT1_2;
const COMPASS = [UP, vec(1, 0, 0), vec(0, 0, 1), vec(DIAGONAL, 0, DIAGONAL), vec(DIAGONAL, 0, -DIAGONAL)];

/** A plane's numbers: its normal, its offset, and how far a metre of someone's radius and of his height push it out. */
const X = 0;
const Y = 1;
const Z = 2;
const OFFSET = 3;
const BY_RADIUS = 4;
const BY_HEIGHT = 5;
const STRIDE = 6;

/**
 * A hull's faces, and planes along its edges, without which pushing the faces out would grow spikes there.
 * Pushed out by a person's size, they bound where his feet cannot be.
 */
export class Bevels {
  private readonly planes: number[] = [];

  constructor(form: Polyhedron, vertices: readonly Vec[], planes: readonly Plane[]) {
    for (const { normal, offset } of planes) this.add(normal, offset);
    const bevel = (direction: Vec): void => {
      for (const normal of [direction, scale(direction, -1)])
        if (!this.faces(normal)) this.add(normal, -nearestAlong(-normal.x, -normal.y, -normal.z, vertices));
    };
    COMPASS.forEach(bevel);
    for (const face of form.faces) {
      face.forEach((corner, index) => {
        const across = cross(subtract(vertices[corner], vertices[face[(index + 1) % face.length]]), UP);
        if (length(across) > EPSILON) bevel(normalise(across));
      });
    }
  }

  /** Where a moving person first presses on the hull. Brushing past is free, and so is leaving it. */
  sweep({ radius, height }: Stature, from: Vec, to: Vec): Entry | undefined {
    const { planes } = this;
    const { x: fromX, y: fromY, z: fromZ } = from;
    const { x: toX, y: toY, z: toZ } = to;
    let enter = -Infinity;
    let leave = 1;
    let met = -1;
    for (let at = 0; at < planes.length; at += STRIDE) {
      const offset = this.pushedOut(at, radius, height);
      const start = this.along(at, fromX, fromY, fromZ) - offset;
      const end = this.along(at, toX, toY, toZ) - offset;
      if (start >= -EPSILON && end >= -EPSILON) return undefined;
      const crossing = start / (start - end);
      if (start >= -EPSILON && crossing > enter) {
        enter = crossing;
        met = at;
      } else if (end > 0) leave = Math.min(leave, crossing);
    }
    return met >= 0 && enter < leave ? { fraction: Math.max(0, enter), normal: this.normal(met) } : undefined;
  }

  /** Whether a person who stands here is inside the hull. */
  traps({ radius, height }: Stature, { x, y, z }: Vec): boolean {
    for (let at = 0; at < this.planes.length; at += STRIDE)
      if (this.pushedOut(at, radius, height) - this.along(at, x, y, z) <= EPSILON) return false;
    return true;
  }

  /** The ways out for one whom it traps, shortest first. */
  exits(stature: Stature, feet: Vec): Vec[] {
    if (!this.traps(stature, feet)) return [];
    const ways: Vec[] = [];
    for (let at = 0; at < this.planes.length; at += STRIDE) {
      const normal = this.normal(at);
      ways.push(scale(normal, this.pushedOut(at, stature.radius, stature.height) - dot(normal, feet)));
    }
    return ways.toSorted((a, b) => dot(a, a) - dot(b, b));
  }

  span({ radius, height }: Stature, x: number, z: number): Span | undefined {
    const { planes } = this;
    let bottom = -Infinity;
    let top = Infinity;
    let upright = 0;
    for (let at = 0; at < planes.length; at += STRIDE) {
      const room = this.pushedOut(at, radius, height) - planes[at + X] * x - planes[at + Z] * z;
      const up = planes[at + Y];
      if (Math.abs(up) < EPSILON) {
        if (room <= EPSILON) return undefined;
      } else if (up < 0) bottom = Math.max(bottom, room / up);
      else if (room / up < top) {
        top = room / up;
        upright = up;
      }
    }
    return top > bottom ? { bottom, top, upright } : undefined;
  }

  /**
   * How far some points reach behind the plane that they cross least.
   * @param enough Any answer below this will do.
   */
  depthOf(points: readonly Vec[], enough = -Infinity): number {
    const { planes } = this;
    let least = Infinity;
    for (let at = 0; at < planes.length && least >= enough; at += STRIDE) {
      const nearest = nearestAlong(planes[at + X], planes[at + Y], planes[at + Z], points);
      least = Math.min(least, planes[at + OFFSET] - nearest);
    }
    return least;
  }

  private add({ x, y, z }: Vec, offset: number): void {
    this.planes.push(x, y, z, offset, Math.sqrt(x * x + z * z), Math.max(0, -y));
  }

  private faces({ x, y, z }: Vec): boolean {
    for (let at = 0; at < this.planes.length; at += STRIDE) if (this.along(at, x, y, z) >= 0.9999) return true;
    return false;
  }

  private normal(at: number): Vec {
    return vec(this.planes[at + X], this.planes[at + Y], this.planes[at + Z]);
  }

  private along(at: number, x: number, y: number, z: number): number {
    const { planes } = this;
    return planes[at + X] * x + planes[at + Y] * y + planes[at + Z] * z;
  }

  private pushedOut(at: number, radius: number, height: number): number {
    const { planes } = this;
    return planes[at + OFFSET] + radius * planes[at + BY_RADIUS] + height * planes[at + BY_HEIGHT];
  }
}

function nearestAlong(x: number, y: number, z: number, points: readonly Vec[]): number {
  let nearest = Infinity;
  for (const point of points) nearest = Math.min(nearest, x * point.x + y * point.y + z * point.z);
  return nearest;
}
