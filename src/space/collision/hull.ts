import { EPSILON, boundsOf, centreOf, sizeOf, type Box } from '../math/box.ts';
import { normalisePolygon } from '../math/polygon.ts';
import type { Prism } from '../math/prism.ts';
import { IDENTITY_ROTATION, compose, isSameRotation, rotate, type Quat } from '../math/quaternion.ts';
import {
  UP,
  add,
  atHeight,
  cross,
  dot,
  isSameVec,
  multiply,
  normalise,
  scale,
  subtract,
  vec,
  type Vec,
} from '../math/vector.ts';
import { Bevels } from './bevels.ts';
import { CUBE, uprightPolyhedron, type Plane, type Polyhedron, type RayIntersection } from './polyhedra.ts';

/** A convex hull in world space. All collision geometry is made of these. */
export class Hull {
  readonly bounds: Box;
  private corners: readonly Vec[] | undefined;
  private facePlanes: readonly Plane[] | undefined;
  /** The planes as four numbers each, which ray tests read much faster. */
  private flatPlanes: readonly number[] | undefined;
  private bevelled: Bevels | undefined;

  constructor(
    readonly form: Polyhedron,
    readonly centre: Vec,
    readonly half: Vec,
    readonly rotation: Quat = IDENTITY_ROTATION,
  ) {
    this.bounds = boundsOfCorners(form, centre, half, rotation);
  }

  get vertices(): readonly Vec[] {
    return (this.corners ??= this.form.vertices.map((corner) =>
      add(this.centre, rotate(this.rotation, multiply(corner, this.half))),
    ));
  }

  static ofBox(box: Box): Hull {
    return new Hull(CUBE, centreOf(box), scale(sizeOf(box), 0.5));
  }

  /** A hull with these corners in world space. Each face lists its corners anticlockwise, seen from outside. */
  static ofCorners(
    corners: readonly Vec[],
    faces: Polyhedron['faces'],
    seams?: Pick<Polyhedron, 'isSeamless' | 'isSurrounded'>,
  ): Hull {
    // cannon-es needs the centre to lie inside the hull, which the centre of the bounds may not.
    const centre = scale(corners.reduce(add), 1 / corners.length);
    const offsets = corners.map((corner) => subtract(corner, centre));
    const { min, max } = boundsOf(offsets);
    const half = vec(Math.max(max.x, -min.x), Math.max(max.y, -min.y), Math.max(max.z, -min.z));
    const vertices = offsets.map(({ x, y, z }) => vec(x / half.x, y / half.y, z / half.z));
    return new Hull({ vertices, faces, ...seams }, centre, half);
  }

  static ofPrism({ corners, sides, bounds }: Prism): Hull {
    // A box is the same shape, but cannon-es collides it faster.
    if (sides.length === 4 && sides.every(({ x, z }) => x * z === 0)) return Hull.ofBox(bounds);
    const { vertices, faces } = uprightPolyhedron(normalisePolygon(corners).map(({ x, z }) => [x, z]));
    return Hull.ofCorners(
      vertices.map((corner) => atHeight(corner, corner.y < 0 ? bounds.min.y : bounds.max.y)),
      faces,
    );
  }

  /** A copy that is rotated about the origin, and then moved. */
  placed(at: Vec, rotation: Quat): Hull {
    return new Hull(this.form, add(at, rotate(rotation, this.centre)), this.half, compose(rotation, this.rotation));
  }

  /** The plane of each of `form.faces`. */
  get planes(): readonly Plane[] {
    return (this.facePlanes ??= this.form.faces.map(([a, b, c]) => {
      const { vertices } = this;
      const normal = normalise(cross(subtract(vertices[b], vertices[a]), subtract(vertices[c], vertices[a])));
      return { normal, offset: dot(normal, vertices[a]) };
    }));
  }

  get bevels(): Bevels {
    return (this.bevelled ??= new Bevels(this.form, this.vertices, this.planes));
  }

  equals(other: Hull): boolean {
    return this === other || this.is(other.form, other.centre, other.half, other.rotation);
  }

  /** Whether these arguments would construct an equal hull. */
  is(form: Polyhedron, centre: Vec, half: Vec, rotation: Quat): boolean {
    return (
      this.form === form &&
      isSameVec(this.centre, centre) &&
      isSameVec(this.half, half) &&
      isSameRotation(this.rotation, rotation)
    );
  }

  /** Where a segment first enters the hull. A segment that starts inside hits at fraction 0. */
  ray(from: Vec, to: Vec): RayIntersection | undefined {
    const planes = (this.flatPlanes ??= this.planes.flatMap(({ normal: { x, y, z }, offset }) => [x, y, z, offset]));
    const { x: fromX, y: fromY, z: fromZ } = from;
    const { x: toX, y: toY, z: toZ } = to;
    let enter = 0;
    let leave = 1;
    let face = -1;
    for (let at = 0; at < planes.length; at += 4) {
      const start = planes[at] * fromX + planes[at + 1] * fromY + planes[at + 2] * fromZ - planes[at + 3];
      const end = planes[at] * toX + planes[at + 1] * toY + planes[at + 2] * toZ - planes[at + 3];
      if (start > EPSILON && end > EPSILON) return undefined;
      if (Math.abs(start - end) < EPSILON) continue;
      const crossing = start / (start - end);
      if (start < end) leave = Math.min(leave, crossing);
      else if (crossing >= enter) {
        enter = crossing;
        face = at;
      }
    }
    // A segment that only starts or ends on the surface is not a hit.
    if (!(leave - enter > EPSILON)) return undefined;
    return { fraction: enter, normal: face < 0 ? UP : vec(planes[face], planes[face + 1], planes[face + 2]) };
  }

  /** The penetration depth of two hulls. A negative result is a lower bound on the gap between them. */
  overlap(other: Hull): number {
    return Math.min(this.bevels.depthOf(other.vertices), other.bevels.depthOf(this.vertices));
  }

  /** Whether `overlap` is at least `-gap`. It exits early, and so is usually much faster. */
  isWithin(gap: number, other: Hull): boolean {
    if (this.contains(other.centre)) return true;
    return this.bevels.depthOf(other.vertices, -gap) >= -gap && other.bevels.depthOf(this.vertices, -gap) >= -gap;
  }

  contains(point: Vec): boolean {
    return this.planes.every(({ normal, offset }) => dot(normal, point) <= offset);
  }
}

/**
 * Computes the bounds of `vertices`, bit for bit, without allocating them. Most walkers' hulls need only their bounds.
 */
function boundsOfCorners(form: Polyhedron, centre: Vec, half: Vec, { x, y, z, w }: Quat): Box {
  let [west, bottom, north, east, top, south] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  const { x: middleX, y: middleY, z: middleZ } = centre;
  const { x: halfX, y: halfY, z: halfZ } = half;
  for (const corner of form.vertices) {
    const across = corner.x * halfX;
    const up = corner.y * halfY;
    const back = corner.z * halfZ;
    const a = (y * back - z * up) * 2;
    const b = (z * across - x * back) * 2;
    const c = (x * up - y * across) * 2;
    const cornerX = middleX + (across + a * w + (y * c - z * b));
    const cornerY = middleY + (up + b * w + (z * a - x * c));
    const cornerZ = middleZ + (back + c * w + (x * b - y * a));
    west = Math.min(west, cornerX);
    east = Math.max(east, cornerX);
    bottom = Math.min(bottom, cornerY);
    top = Math.max(top, cornerY);
    north = Math.min(north, cornerZ);
    south = Math.max(south, cornerZ);
  }
  return { min: vec(west, bottom, north), max: vec(east, top, south) };
}
