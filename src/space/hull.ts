import { EPSILON, centreOf, sizeOf, type Box } from './box.ts';
import { CUBE, type Polyhedron } from './polyhedra.ts';
import { UNTURNED, rotate, type Quat } from './quaternion.ts';
import { UP, add, cross, dot, length, multiply, normalise, scale, subtract, vec, type Vec } from './vector.ts';

/** Points with `dot(normal, point) <= offset` are behind it. */
export interface Plane {
  readonly normal: Vec;
  readonly offset: number;
}

/** An upright cylinder, placed by the middle of its base: how a person takes up room. */
export interface Stature {
  readonly radius: number;
  readonly height: number;
}

export interface Entry {
  /** How much of the way is free, from 0 to 1. */
  readonly fraction: number;
  readonly normal: Vec;
}

const DIAGONAL = Math.SQRT1_2;
const COMPASS = [UP, vec(1, 0, 0), vec(0, 0, 1), vec(DIAGONAL, 0, DIAGONAL), vec(DIAGONAL, 0, -DIAGONAL)];

/** A convex shape, placed in the world. Everything that can be touched is made of these. */
export class Hull {
  readonly bounds: Box;
  private corners: readonly Vec[] | undefined;
  private facePlanes: readonly Plane[] | undefined;
  /** The same, as four numbers each, which rays read much faster. */
  private flatPlanes: readonly number[] | undefined;
  private bevelledPlanes: readonly Plane[] | undefined;

  constructor(
    readonly form: Polyhedron,
    readonly centre: Vec,
    readonly half: Vec,
    readonly rotation: Quat = UNTURNED,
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

  /** One for each of `form.faces`. */
  get planes(): readonly Plane[] {
    return (this.facePlanes ??= this.form.faces.map(([a, b, c]) => {
      const { vertices } = this;
      const normal = normalise(cross(subtract(vertices[b], vertices[a]), subtract(vertices[c], vertices[a])));
      return { normal, offset: dot(normal, vertices[a]) };
    }));
  }

  /** The faces, and planes along the edges, without which pushing the faces out would grow spikes there. */
  get bevelled(): readonly Plane[] {
    if (this.bevelledPlanes) return this.bevelledPlanes;
    const planes = [...this.planes];
    const edges = this.form.faces.flatMap((face) =>
      face.map((corner, index) => subtract(this.vertices[corner], this.vertices[face[(index + 1) % face.length]])),
    );
    const across = edges.map((edge) => cross(edge, UP)).filter((direction) => length(direction) > EPSILON);
    for (const direction of [...COMPASS, ...across.map(normalise)]) {
      for (const normal of [direction, scale(direction, -1)]) {
        if (planes.every((known) => dot(known.normal, normal) < 0.9999)) {
          planes.push({ normal, offset: this.extent(normal) });
        }
      }
    }
    return (this.bevelledPlanes = planes);
  }

  /** How far the hull reaches in a direction, measured from the world's origin. */
  private extent(direction: Vec): number {
    let furthest = -Infinity;
    for (const vertex of this.vertices) furthest = Math.max(furthest, dot(direction, vertex));
    return furthest;
  }

  /** Where a straight line first meets the hull. One that starts inside meets it at once. */
  ray(from: Vec, to: Vec): Entry | undefined {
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
    // A line that only starts or ends on the surface is not in the way of itself.
    if (!(leave - enter > EPSILON)) return undefined;
    return { fraction: enter, normal: face < 0 ? UP : vec(planes[face], planes[face + 1], planes[face + 2]) };
  }

  /** Where a moving person first presses on the hull. Brushing past is free, and so is leaving it. */
  sweep(stature: Stature, from: Vec, to: Vec): Entry | undefined {
    let enter = -Infinity;
    let leave = 1;
    let normal: Vec | undefined;
    for (const plane of this.bevelled) {
      const offset = clearance(plane, stature);
      const start = dot(plane.normal, from) - offset;
      const end = dot(plane.normal, to) - offset;
      if (start >= -EPSILON && end >= -EPSILON) return undefined;
      const crossing = start / (start - end);
      if (start >= -EPSILON && crossing > enter) {
        enter = crossing;
        normal = plane.normal;
      } else if (end > 0) leave = Math.min(leave, crossing);
    }
    return normal && enter < leave ? { fraction: Math.max(0, enter), normal } : undefined;
  }

  /** The ways out for a person who stands inside the hull, shortest first. None if he is clear of it. */
  exits(stature: Stature, feet: Vec): Vec[] {
    const ways: Vec[] = [];
    // Nearly everyone is clear of nearly everything, and needs no list.
    if (this.bevelled.some((plane) => clearance(plane, stature) - dot(plane.normal, feet) <= EPSILON)) return ways;
    for (const plane of this.bevelled) {
      const depth = clearance(plane, stature) - dot(plane.normal, feet);
      ways.push(scale(plane.normal, depth));
    }
    return ways.toSorted((a, b) => dot(a, a) - dot(b, b));
  }

  /** How deep two hulls overlap. Below 0, they are at least that far apart. */
  overlap(other: Hull): number {
    return Math.min(this.depthOf(other), other.depthOf(this));
  }

  /** Whether `overlap` is at least `-gap`. It is mostly much quicker. */
  isWithin(gap: number, other: Hull): boolean {
    if (this.holds(other.centre)) return true;
    return this.depthOf(other) >= -gap && other.depthOf(this) >= -gap;
  }

  private holds(point: Vec): boolean {
    return this.planes.every(({ normal, offset }) => dot(normal, point) <= offset);
  }

  /** How far the other hull reaches behind the plane of this one that it crosses least. */
  private depthOf({ vertices }: Hull): number {
    let least = Infinity;
    for (const { normal, offset } of this.bevelled) {
      let nearest = Infinity;
      for (const vertex of vertices) nearest = Math.min(nearest, dot(normal, vertex));
      least = Math.min(least, offset - nearest);
    }
    return least;
  }
}

/** The bounds of `vertices`, to the last bit, but with none of them made: most hulls of a walker are asked for nothing else. */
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

/** The plane's offset, pushed out to where a person's feet are when he touches it. */
export function clearance({ normal, offset }: Plane, { radius, height }: Stature): number {
  return offset + radius * Math.sqrt(normal.x * normal.x + normal.z * normal.z) + height * Math.max(0, -normal.y);
}
