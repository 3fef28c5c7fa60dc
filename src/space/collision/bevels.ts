import { EPSILON } from '../math/box.ts';
import { UP, cross, dot, length, normalise, scale, subtract, vec, type Vec } from '../math/vector.ts';
import type { Plane, Polyhedron, RayIntersection } from './polyhedra.ts';

/** A walker's collision shape: an upright cylinder, positioned by the centre of its base (the feet). */
export interface UprightCylinder {
  readonly radius: number;
  readonly height: number;
}

/** The range of heights, above one point, in which a hull blocks a walker's feet. */
export interface HeightSpan {
  readonly bottom: number;
  readonly top: number;
  /** The y component of the top surface's normal. */
  readonly normalY: number;
}

/**
 * A walker that starts a sweep this many metres inside a hull, or fewer, only touches it. The pieces of a turned wall
 * are not exactly in one plane, so sliding along one piece can end just inside the next.
 */
const TOUCHING = 1e-4;
const DIAGONAL = Math.SQRT1_2;
/** The normals of an octagon's sides, which are also the directions in which they run. */
const OCTAGON = [vec(1, 0, 0), vec(0, 0, 1), vec(DIAGONAL, 0, DIAGONAL), vec(DIAGONAL, 0, -DIAGONAL)];
const BEVEL_NORMALS = [UP, ...OCTAGON];

/** How far an octagon round the unit circle reaches along a horizontal vector. */
function octagonReach(x: number, z: number): number {
  const [across, along] = [Math.abs(x), Math.abs(z)];
  return Math.max(across, along) + (Math.SQRT2 - 1) * Math.min(across, along);
}

/**
 * The layout of one plane: its normal, its offset, and how far each metre of a walker's radius and height moves it out.
 */
const X = 0;
const Y = 1;
const Z = 2;
const OFFSET = 3;
const BY_RADIUS = 4;
const BY_HEIGHT = 5;
const STRIDE = 6;

/**
 * A hull's face planes plus bevel planes along its edges, as in Quake's collision hulls. Expanded by a walker's size,
 * the planes approximate the Minkowski sum, so the walker can be tested as a point. Without the bevels, the expanded
 * hull would have spikes at its edges.
 *
 * A seamless hull takes the walker as an octagon, and has every plane of that sum. Neighbouring hulls then expand into
 * one continuous surface, with no lip to trip on or to climb a cliff by.
 */
export class Bevels {
  private readonly planes: number[] = [];
  private readonly isSeamless: boolean;

  constructor(form: Polyhedron, vertices: readonly Vec[], planes: readonly Plane[]) {
    this.isSeamless = form.isSeamless ?? false;
    for (const { normal, offset } of planes) this.add(normal, offset);
    const bevel = (direction: Vec): void => {
      for (const normal of [direction, scale(direction, -1)])
        if (!this.hasNormal(normal)) this.add(normal, -minProjection(-normal.x, -normal.y, -normal.z, vertices));
    };
    BEVEL_NORMALS.forEach(bevel);
    for (const face of form.faces) {
      face.forEach((corner, index) => {
        const next = face[(index + 1) % face.length];
        const edge = subtract(vertices[corner], vertices[next]);
        const across = cross(edge, UP);
        if (length(across) <= EPSILON) return;
        bevel(normalise(across));
        if (this.isSeamless && corner < next && edge.y !== 0) this.addSlopingBevels(vertices, vertices[corner], edge);
      });
    }
  }

  /** Where a moving walker first hits the hull. Grazing the hull or moving out of it is not a hit. */
  sweep({ radius, height }: UprightCylinder, from: Vec, to: Vec): RayIntersection | undefined {
    const { planes } = this;
    const { x: fromX, y: fromY, z: fromZ } = from;
    const { x: toX, y: toY, z: toZ } = to;
    let enter = -Infinity;
    let leave = 1;
    let hitPlane = -1;
    for (let at = 0; at < planes.length; at += STRIDE) {
      const offset = this.expandedOffset(at, radius, height);
      const start = this.dotNormal(at, fromX, fromY, fromZ) - offset;
      const end = this.dotNormal(at, toX, toY, toZ) - offset;
      if (start >= -TOUCHING && end >= Math.min(start, 0) - EPSILON) return undefined;
      const crossing = start / (start - end);
      if (start >= -TOUCHING && crossing > enter) {
        enter = crossing;
        hitPlane = at;
      } else if (end > 0) leave = Math.min(leave, crossing);
    }
    return hitPlane >= 0 && enter < leave ? { fraction: Math.max(0, enter), normal: this.normal(hitPlane) } : undefined;
  }

  /** Whether a walker with its feet at this point penetrates the hull. */
  penetrates({ radius, height }: UprightCylinder, { x, y, z }: Vec): boolean {
    for (let at = 0; at < this.planes.length; at += STRIDE)
      if (this.expandedOffset(at, radius, height) - this.dotNormal(at, x, y, z) <= EPSILON) return false;
    return true;
  }

  /** The translations that would free a penetrating walker, shortest first. */
  escapeVectors(cylinder: UprightCylinder, feet: Vec): Vec[] {
    if (!this.penetrates(cylinder, feet)) return [];
    const escapes: Vec[] = [];
    for (let at = 0; at < this.planes.length; at += STRIDE) {
      const normal = this.normal(at);
      escapes.push(scale(normal, this.expandedOffset(at, cylinder.radius, cylinder.height) - dot(normal, feet)));
    }
    return escapes.toSorted((a, b) => dot(a, a) - dot(b, b));
  }

  /** The planes that bound a walker's feet, as four numbers each: the normal and the offset. */
  expandedPlanes({ radius, height }: UprightCylinder): number[] {
    const { planes } = this;
    const expanded: number[] = [];
    for (let at = 0; at < planes.length; at += STRIDE)
      expanded.push(planes[at + X], planes[at + Y], planes[at + Z], this.expandedOffset(at, radius, height));
    return expanded;
  }

  span({ radius, height }: UprightCylinder, x: number, z: number): HeightSpan | undefined {
    const { planes } = this;
    let bottom = -Infinity;
    let top = Infinity;
    let upright = 0;
    for (let at = 0; at < planes.length; at += STRIDE) {
      const clearance = this.expandedOffset(at, radius, height) - planes[at + X] * x - planes[at + Z] * z;
      const up = planes[at + Y];
      if (Math.abs(up) < EPSILON) {
        if (clearance <= EPSILON) return undefined;
      } else if (up < 0) bottom = Math.max(bottom, clearance / up);
      else if (clearance / up < top) {
        top = clearance / up;
        upright = up;
      }
    }
    return top > bottom ? { bottom, top, normalY: upright } : undefined;
  }

  /**
   * The penetration depth of some points, along the plane that they cross least (a separating-axis test).
   * @param enough The search stops at the first depth below this.
   */
  depthOf(points: readonly Vec[], enough = -Infinity): number {
    const { planes } = this;
    let least = Infinity;
    for (let at = 0; at < planes.length && least >= enough; at += STRIDE) {
      const nearest = minProjection(planes[at + X], planes[at + Y], planes[at + Z], points);
      least = Math.min(least, planes[at + OFFSET] - nearest);
    }
    return least;
  }

  /** Adds the planes that the sides of the octagon sweep out along an edge, where they touch the hull. */
  private addSlopingBevels(vertices: readonly Vec[], start: Vec, edge: Vec): void {
    for (const side of OCTAGON) {
      const either = normalise(cross(edge, side));
      const normal = either.y < 0 ? scale(either, -1) : either;
      const offset = -minProjection(-normal.x, -normal.y, -normal.z, vertices);
      if (offset < dot(normal, start) + EPSILON && !this.hasNormal(normal)) this.add(normal, offset);
    }
  }

  private add({ x, y, z }: Vec, offset: number): void {
    const reach = this.isSeamless ? octagonReach(x, z) : Math.sqrt(x * x + z * z);
    this.planes.push(x, y, z, offset, reach, Math.max(0, -y));
  }

  private hasNormal({ x, y, z }: Vec): boolean {
    const alike = this.isSeamless ? 1 - 1e-12 : 0.9999;
    for (let at = 0; at < this.planes.length; at += STRIDE) if (this.dotNormal(at, x, y, z) >= alike) return true;
    return false;
  }

  private normal(at: number): Vec {
    return vec(this.planes[at + X], this.planes[at + Y], this.planes[at + Z]);
  }

  private dotNormal(at: number, x: number, y: number, z: number): number {
    const { planes } = this;
    return planes[at + X] * x + planes[at + Y] * y + planes[at + Z] * z;
  }

  private expandedOffset(at: number, radius: number, height: number): number {
    const { planes } = this;
    return planes[at + OFFSET] + radius * planes[at + BY_RADIUS] + height * planes[at + BY_HEIGHT];
  }
}

function minProjection(x: number, y: number, z: number, points: readonly Vec[]): number {
  let nearest = Infinity;
  for (const point of points) nearest = Math.min(nearest, x * point.x + y * point.y + z * point.z);
  return nearest;
}
