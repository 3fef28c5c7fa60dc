import { Box3, SkinnedMesh, Vector3, type Mesh, type Object3D } from 'three';

/** Returns every drawn vertex in world space, in the current pose. */
export function verticesOf(object: Object3D): Vector3[] {
  const mesh = object as Mesh;
  mesh.updateWorldMatrix(true, false);
  mesh.updateMatrixWorld(true);
  const isShown = (vertex: number): boolean =>
    !(mesh instanceof SkinnedMesh) ||
    mesh.skeleton.bones[mesh.geometry.getAttribute('skinIndex').getX(vertex)].scale.x > 0;
  return Array.from({ length: mesh.geometry.getAttribute('position').count }, (_, vertex) => vertex)
    .filter(isShown)
    .map((vertex) => mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())));
}

export const extentOf = (object: Object3D): Box3 => new Box3().setFromPoints(verticesOf(object));

export function boneOf(object: Object3D, joint: string): Object3D {
  const bone = object.getObjectByName(joint);
  if (!bone) throw new Error(`There is no joint "${joint}".`);
  return bone;
}

/** Returns the world position of a point that lies at `offset` from a joint in the rest pose. */
export function pointOn(object: Object3D, joint: string, offset = new Vector3()): Vector3 {
  return boneOf(object, joint).localToWorld(offset.clone());
}

/** Rounds to the millimetre, so that the point can be compared with `toEqual`. */
export function rounded(point: Vector3): number[] {
  return point.toArray().map((value) => Math.round(value * 1000) / 1000 + 0);
}
