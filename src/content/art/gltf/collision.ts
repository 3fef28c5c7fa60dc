// The convex parts of a glTF file, for collision. It uses only exactly rounded arithmetic, as the simulation must.
import { convexHullOf } from '../../../space/collision/convex-hull.ts';
import { Hull } from '../../../space/collision/hull.ts';
import { boundsOf, sizeOf } from '../../../space/math/box.ts';
import { rotate } from '../../../space/math/quaternion.ts';
import { AXES, ZERO, add, multiply, vec, withAxis, type Vec } from '../../../space/math/vector.ts';
import { WORLD_EXTENT } from '../../../space/placement.ts';
import { ART_LIMITS } from '../limits.ts';
import type { GltfScene } from './gltf-json.ts';
import type { Gltf } from './read-gltf.ts';

type GltfNode = GltfScene['nodes'][number];

/** The names that exporters for other engines give to collision meshes. Blender numbers a copy, as in `.001`. */
const COLLISION_NAME = /^UCX_|-(conv)?colonly(\.\d+)?$/i;
/** A flat mesh is given this thickness in metres, and so is a thinner one. */
const MIN_THICKNESS = 0.02;

const READERS = {
  5120: { bytes: 1, most: 127, read: (view: DataView, at: number) => view.getInt8(at) },
  5121: { bytes: 1, most: 255, read: (view: DataView, at: number) => view.getUint8(at) },
  5122: { bytes: 2, most: 32_767, read: (view: DataView, at: number) => view.getInt16(at, true) },
  5123: { bytes: 2, most: 65_535, read: (view: DataView, at: number) => view.getUint16(at, true) },
  5125: { bytes: 4, most: 1, read: (view: DataView, at: number) => view.getUint32(at, true) },
  5126: { bytes: 4, most: 1, read: (view: DataView, at: number) => view.getFloat32(at, true) },
};

/** A node that has a mesh. */
interface MeshNode {
  readonly index: number;
  readonly mesh: number;
  /** Whether it, or a node above it, is marked as collision. */
  readonly isCollision: boolean;
  readonly lineage: Lineage;
}

/** A node, and the nodes above it. */
interface Lineage {
  readonly node: GltfNode;
  readonly parent: Lineage | undefined;
}

/** The nodes of the default scene that have meshes. The scene must have passed `checkScene`. */
export function meshNodesOf({ scenes, scene, nodes }: GltfScene): MeshNode[] {
  const found: MeshNode[] = [];
  const waiting = scenes[scene].nodes.map((index) => ({
    index,
    isMarked: false,
    parent: undefined as Lineage | undefined,
  }));
  for (const { index, isMarked, parent } of waiting) {
    const node = nodes[index];
    const lineage = { node, parent };
    const isCollision = isMarked || COLLISION_NAME.test(node.name ?? '');
    if (node.mesh !== undefined) found.push({ index, mesh: node.mesh, isCollision, lineage });
    for (const child of node.children) waiting.push({ index: child, isMarked: isCollision, parent: lineage });
  }
  return found;
}

/** The nodes that a model collides by: those that are marked, or else all that have a mesh. */
export function collisionNodesOf(json: GltfScene): MeshNode[] {
  const all = meshNodesOf(json);
  return all.some(({ isCollision }) => isCollision) ? all.filter(({ isCollision }) => isCollision) : all;
}

function toParent(
  { matrix: m, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: GltfNode,
  point: Vec,
): Vec {
  if (m) {
    const row = (at: number): number => m[at] * point.x + m[at + 4] * point.y + m[at + 8] * point.z + m[at + 12];
    return vec(row(0), row(1), row(2));
  }
  const [x, y, z, w] = rotation;
  const turned = rotate({ x, y, z, w }, multiply(point, vec(scale[0], scale[1], scale[2])));
  return add(turned, vec(translation[0], translation[1], translation[2]));
}

/** Returns the function that takes a node's points to model space. Its cost does not depend on the node's depth. */
function transformOf(lineage: Lineage, stretch: Vec): (point: Vec) => Vec {
  let basis = [ZERO, vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)];
  for (let at: Lineage | undefined = lineage; at; at = at.parent) basis = basis.map(toParent.bind(undefined, at.node));
  const [origin, ...ends] = basis.map((point) => multiply(point, stretch));
  return ({ x, y, z }) => {
    const [across, up, back] = AXES.map((axis) => {
      const from = origin[axis];
      return from + (ends[0][axis] - from) * x + (ends[1][axis] - from) * y + (ends[2][axis] - from) * z;
    });
    return vec(across, up, back);
  };
}

function positionsOf({ json, views }: Gltf, accessor: number): Vec[] {
  const { bufferView, byteOffset, componentType, count, normalized, type } = json.accessors[accessor];
  if (bufferView === undefined || type !== 'VEC3') return [];
  const { bytes, most, read } = READERS[componentType];
  const data = views[bufferView];
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const { byteStride = 3 * bytes } = json.bufferViews[bufferView];
  return Array.from({ length: count }, (_, vertex) => {
    const part = (axis: number): number =>
      read(view, byteOffset + vertex * byteStride + axis * bytes) / (normalized ? most : 1);
    return vec(part(0), part(1), part(2));
  });
}

/** Spreads each point into the corners of a small octahedron, so that points in a plane have a hull. */
function thickened(points: readonly Vec[]): Vec[] {
  const offsets = AXES.flatMap((axis) => [-0.5, 0.5].map((side) => withAxis(ZERO, axis, side * MIN_THICKNESS)));
  return points.flatMap((point) => offsets.map((offset) => add(point, offset)));
}

/** The convex hull of each of a model's collision nodes, in model space. */
export function collisionHullsOf(gltf: Gltf, stretch: Vec): Hull[] {
  return collisionNodesOf(gltf.json).flatMap(({ mesh, lineage }) => {
    const points = gltf.json.meshes[mesh].primitives
      .flatMap(({ attributes }) => positionsOf(gltf, attributes.POSITION))
      .map(transformOf(lineage, stretch))
      .filter((point) => AXES.every((axis) => Math.abs(point[axis]) <= WORLD_EXTENT));
    const size = sizeOf(boundsOf(points));
    const isThin = AXES.some((axis) => size[axis] < MIN_THICKNESS);
    const hull =
      (isThin ? undefined : convexHullOf(points, ART_LIMITS.collisionCorners)) ??
      convexHullOf(thickened(points), ART_LIMITS.collisionCorners);
    return hull ? Hull.ofCorners(hull.corners, hull.faces) : [];
  });
}
