import { BufferGeometry, Float32BufferAttribute, MathUtils, Quaternion, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { sidesFor } from '../../content/art/budget/model-cost.ts';
import type { PartSpec } from '../../content/art/models.ts';
import { tableRows } from './table.ts';

/** One cross-section of a round shape. Without rotation it is horizontal. */
interface Ring {
  readonly centre: Vector3;
  readonly turn: Quaternion;
  readonly radius: number;
  readonly depth: number;
}

/** A profile that bends by more than this many radians gets a hard edge. */
const CREASE = MathUtils.degToRad(50);
const UP = new Vector3(0, 1, 0);
const UNTURNED = new Quaternion();

function horizontalRing(y: number, radius: number, depth = radius, z = 0): Ring {
  return { centre: new Vector3(0, y, z), turn: UNTURNED, radius: Math.max(0, radius), depth: Math.max(0, depth) };
}

export function cylinder(
  [radius, height, top = radius]: NonNullable<PartSpec['cylinder']>,
  part: PartSpec,
): BufferGeometry {
  const half = height / 2;
  const rings = [horizontalRing(-half, 0), horizontalRing(-half, radius), horizontalRing(half, top)];
  return loftRings(top > 0 ? [...rings, horizontalRing(half, 0)] : rings, part);
}

export function sphere(radii: NonNullable<PartSpec['sphere']>, part: PartSpec): BufferGeometry {
  const [x, y, z] = typeof radii === 'number' ? [radii, radii, radii] : radii;
  const sides = part.sides ?? Math.max(6, sidesFor(Math.max(x, y, z)));
  const bands = Math.max(4, Math.ceil(sides * 0.6));
  const rings = Array.from({ length: bands + 1 }, (_, band) => {
    const angle = (Math.PI * band) / bands;
    return horizontalRing(-y * Math.cos(angle), x * Math.sin(angle), z * Math.sin(angle));
  });
  return loftRings(rings, { ...part, sides }, false);
}

export function ring([radius, wire]: NonNullable<PartSpec['ring']>, part: PartSpec): BufferGeometry {
  const bands = wire < 0.012 ? 4 : 6;
  const rings = Array.from({ length: bands + 1 }, (_, band) => {
    const angle = (2 * Math.PI * band) / bands;
    return horizontalRing(-wire * Math.cos(angle), radius + wire * Math.sin(angle));
  });
  return loftRings(rings, { sides: sidesFor(radius) + 4, ...part }, false);
}

export function lathe(
  { y, radius, depth = radius, z = 0 }: NonNullable<PartSpec['lathe']>,
  part: PartSpec,
): BufferGeometry {
  const rings = tableRows([y, radius, depth, z], part.smooth).map((row) =>
    horizontalRing(row[0], row[1], row[2], row[3]),
  );
  return loftRings(rings, part, !part.smooth);
}

export function tube({ x, y, z, radius }: NonNullable<PartSpec['tube']>, part: PartSpec): BufferGeometry {
  const rows = tableRows([x, y, z, radius], part.smooth);
  const path = rows.map((row) => new Vector3().fromArray(row));
  let heading = UP;
  let turn = UNTURNED;
  const rings = path.map((centre, index): Ring => {
    const next = (path[index + 1] ?? centre)
      .clone()
      .sub(path[index - 1] ?? centre)
      .normalize();
    // Each ring is rotated from the last by the smallest angle (parallel transport), so the tube never twists.
    turn = new Quaternion().setFromUnitVectors(heading, next).multiply(turn);
    heading = next;
    const size = Math.max(0, rows[index][3]);
    return { centre, turn, radius: size, depth: size };
  });
  const cap = (end: Ring): Ring => ({ ...end, radius: 0, depth: 0 });
  return loftRings([cap(rings[0]), ...rings, cap(rings[rings.length - 1])], part);
}

function loftRings(rings: readonly Ring[], part: PartSpec, creased = true): BufferGeometry {
  const widest = Math.max(...rings.map(({ radius, depth }) => (radius + depth) / 2));
  const outline = outlineOf(part, part.sides ?? Math.max(sidesFor(widest), 4 * (part.folds?.[0] ?? 0)));
  const girth = widest * MathUtils.degToRad(part.arc ? Math.abs(part.arc[1] - part.arc[0]) : 360);
  const runs = creased ? splitAtCreases(rings) : [rings];
  return mergeGeometries(runs.map((run) => band(run, outline, girth, !part.arc)));
}

/** Returns a cross-section of radius 1. A closed one repeats its first point at the end. */
function outlineOf({ arc = [0, 360], square = 0, folds = [0, 0] }: PartSpec, sides: number): Vector3[] {
  const squared = (value: number): number => Math.sign(value) * Math.abs(value) ** (1 - square);
  return Array.from({ length: sides + 1 }, (_, side) => {
    const angle = MathUtils.degToRad(MathUtils.lerp(Math.min(...arc), Math.max(...arc), side / sides));
    const point = new Vector3(squared(Math.sin(angle)), 0, -squared(Math.cos(angle)));
    return point.multiplyScalar(1 + folds[1] * Math.cos(angle * folds[0]));
  });
}

function splitAtCreases(rings: readonly Ring[]): Ring[][] {
  const slope = (a: Ring, b: Ring): number => {
    const rise = b.centre.clone().sub(a.centre).dot(UP.clone().applyQuaternion(a.turn));
    return Math.atan2(b.radius - a.radius, rise);
  };
  const runs = [[rings[0]]];
  for (let index = 1; index < rings.length; index++) {
    const [before, here, after] = [rings[index - 1], rings[index], rings.at(index + 1)];
    runs[runs.length - 1].push(here);
    if (after && Math.cos(slope(before, here) - slope(here, after)) < Math.cos(CREASE)) runs.push([here]);
  }
  return runs;
}

/** Builds one smooth-shaded strip of rings. Its texture runs along it, or lies across it if the strip is an end cap. */
function band(rings: readonly Ring[], outline: readonly Vector3[], girth: number, closed: boolean): BufferGeometry {
  const positions: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const across = outline.length;
  const isCap = rings.every(({ centre }) => centre.equals(rings[0].centre));
  const point = new Vector3();
  let along = 0;
  rings.forEach(({ centre, turn, radius, depth }, row) => {
    const last = rings[row - 1];
    if (row > 0) along += Math.hypot(centre.distanceTo(last.centre), radius - last.radius);
    outline.forEach(({ x, z }, side) => {
      positions.push(
        ...point
          .set(x * radius, 0, z * depth)
          .applyQuaternion(turn)
          .add(centre),
      );
      uvs.push(...(isCap ? [x * radius, z * depth] : [(girth * side) / (across - 1), along]));
      if (row === 0 || side === 0) return;
      const here = row * across + side;
      if (last.radius > 0) indices.push(here - across - 1, here - 1, here - across);
      if (radius > 0) indices.push(here - 1, here, here - across);
    });
  });
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2))
    .setIndex(indices);
  geometry.computeVertexNormals();
  rings.forEach(({ radius }, row) => {
    const first = row * across;
    const isPole = radius < 1e-6;
    if (closed) shareNormal(geometry, isPole ? outline.map((_, side) => first + side) : [first, first + across - 1]);
  });
  return geometry;
}

function shareNormal(geometry: BufferGeometry, vertices: readonly number[]): void {
  const normals = geometry.getAttribute('normal');
  const sum = new Vector3();
  for (const vertex of vertices) sum.add(new Vector3().fromBufferAttribute(normals, vertex));
  sum.normalize();
  for (const vertex of vertices) normals.setXYZ(vertex, sum.x, sum.y, sum.z);
}
