// Quickhull on an integer lattice. Every side test is exact, so the result is convex and the same in every engine.
import { boundsOf, sizeOf } from '../math/box.ts';
import { cross, dot, length, multiply, subtract, vec, type Vec } from '../math/vector.ts';

/** A convex polyhedron in metres. Each face lists its corners anticlockwise, seen from outside. */
export interface ConvexMesh {
  readonly corners: readonly Vec[];
  readonly faces: readonly (readonly number[])[];
}

/** The most lattice steps along an axis. A determinant of such numbers stays below 2⁵³. */
const MAX_STEPS = 100_000;

interface Triangle {
  readonly corners: readonly [number, number, number];
  readonly normal: Vec;
  /** The points that lie outside it, and that no other triangle has claimed. */
  readonly outside: number[];
  farthest: number;
  reach: number;
}

/** Lattice steps per metre. It is a power of ten, so that coordinates written with a few decimals are kept exactly. */
function resolutionFor(extent: number): number {
  let steps = 1e6;
  while (extent * steps > MAX_STEPS) steps /= 10;
  return steps;
}

function indexOfMax<T>(items: readonly T[], score: (item: T) => number): number {
  let [best, most] = [0, -Infinity];
  items.forEach((item, index) => {
    const own = score(item);
    if (own > most) [best, most] = [index, own];
  });
  return best;
}

const edgesOf = ({ corners: [a, b, c] }: Triangle): (readonly [number, number])[] => [
  [a, b],
  [b, c],
  [c, a],
];

class Quickhull {
  private readonly triangles = new Set<Triangle>();
  private readonly byEdge = new Map<number, Triangle>();

  constructor(private readonly points: readonly Vec[]) {}

  /** Builds the first tetrahedron. It returns false if the points lie in one plane. */
  start(): boolean {
    const { points } = this;
    const a = indexOfMax(points, ({ x }) => x);
    const offsets = points.map((point) => subtract(point, points[a]));
    const b = indexOfMax(offsets, length);
    const c = indexOfMax(offsets, (offset) => length(cross(offsets[b], offset)));
    const normal = cross(offsets[b], offsets[c]);
    const d = indexOfMax(offsets, (offset) => Math.abs(dot(normal, offset)));
    const height = dot(normal, offsets[d]);
    // Rounding moves the points of a tilted plane off it by a step or two.
    if (Math.abs(height) <= 4 * length(normal)) return false;
    const [left, right] = height > 0 ? [c, b] : [b, c];
    const sides = [this.add(a, left, right), this.add(left, a, d), this.add(right, left, d), this.add(a, right, d)];
    this.assign([...points.keys()], sides);
    return true;
  }

  /** Adds the point that is farthest outside. It returns false if there is none. */
  grow(): boolean {
    const all = [...this.triangles];
    const { farthest: apex, reach } = all[indexOfMax(all, (each) => each.reach)];
    if (reach === 0) return false;
    const lit = new Set(all.filter((each) => this.heightOver(each, apex) > 0));
    const horizon = [...lit].flatMap(edgesOf).filter(([from, to]) => !lit.has(this.across(from, to)));
    for (const each of lit) this.triangles.delete(each);
    this.assign(
      [...lit].flatMap(({ outside }) => outside),
      horizon.map(([from, to]) => this.add(from, to, apex)),
    );
    return true;
  }

  /** Joins coplanar triangles into polygons, without the corners that lie along their edges. */
  faces(): number[][] {
    const left = new Set(this.triangles);
    const faces: number[][] = [];
    for (const first of left) {
      const patch = new Set([first]);
      const next = new Map<number, number>();
      for (const each of patch) {
        left.delete(each);
        for (const [from, to] of edgesOf(each)) {
          const other = this.across(from, to);
          if (other.corners.every((corner) => this.heightOver(first, corner) === 0)) patch.add(other);
          else next.set(from, to);
        }
      }
      const ring = [...next.keys()].slice(0, 1);
      while (ring.length < next.size) ring.push(next.get(ring[ring.length - 1]) ?? 0);
      const turnAt = (at: number): Vec =>
        this.normalOf(ring[(at || ring.length) - 1], ring[at], ring[(at + 1) % ring.length]);
      faces.push(ring.filter((_, at) => length(turnAt(at)) > 0));
    }
    return faces;
  }

  private normalOf(a: number, b: number, c: number): Vec {
    const { points } = this;
    return cross(subtract(points[b], points[a]), subtract(points[c], points[a]));
  }

  private add(a: number, b: number, c: number): Triangle {
    const triangle: Triangle = {
      corners: [a, b, c],
      normal: this.normalOf(a, b, c),
      outside: [],
      farthest: 0,
      reach: 0,
    };
    this.triangles.add(triangle);
    for (const [from, to] of edgesOf(triangle)) this.byEdge.set(from * this.points.length + to, triangle);
    return triangle;
  }

  private across(from: number, to: number): Triangle {
    return this.byEdge.get(to * this.points.length + from) as Triangle;
  }

  private heightOver({ normal, corners }: Triangle, point: number): number {
    return dot(normal, subtract(this.points[point], this.points[corners[0]]));
  }

  private assign(points: readonly number[], triangles: readonly Triangle[]): void {
    for (const point of points) {
      const owner = triangles.find((each) => this.heightOver(each, point) > 0);
      if (!owner) continue;
      owner.outside.push(point);
      const reach = this.heightOver(owner, point) / length(owner.normal);
      if (reach > owner.reach) [owner.reach, owner.farthest] = [reach, point];
    }
  }
}

/**
 * The convex hull of some points, or undefined if they lie in one plane. Each point moves by at most a 20,000th of the
 * hull's size.
 * @param maxCorners The hull stops growing at this many corners. The points that stand out most are taken first.
 */
export function convexHullOf(points: readonly Vec[], maxCorners = Infinity): ConvexMesh | undefined {
  if (points.length < 4) return undefined;
  const size = sizeOf(boundsOf(points));
  const resolution = vec(resolutionFor(size.x), resolutionFor(size.y), resolutionFor(size.z));
  const lattice = points.map((point) => {
    const { x, y, z } = multiply(point, resolution);
    return vec(Math.round(x), Math.round(y), Math.round(z));
  });
  const hull = new Quickhull(lattice);
  if (!hull.start()) return undefined;
  let count = 4;
  while (count < maxCorners && hull.grow()) count++;
  const faces = hull.faces();
  const used = new Map([...new Set(faces.flat())].map((point, index) => [point, index]));
  return {
    corners: [...used.keys()]
      .map((point) => lattice[point])
      .map(({ x, y, z }) => vec(x / resolution.x, y / resolution.y, z / resolution.z)),
    faces: faces.map((face) => face.map((point) => used.get(point) ?? 0)),
  };
}
