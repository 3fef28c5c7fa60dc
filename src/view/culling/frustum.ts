import { Box3, Frustum, Matrix4, Mesh, Sprite, Vector3, type Camera, type Object3D } from 'three';
import type { Box } from '../../space/math/box.ts';

export const toBox3 = ({ min, max }: Box): Box3 => new Box3(new Vector3().copy(min), new Vector3().copy(max));

export function frustumOf({ projectionMatrix, matrixWorldInverse }: Camera): Frustum {
  return new Frustum().setFromProjectionMatrix(new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse));
}

/** The same frustum test as three's renderer makes. */
export const isInFrustum = (mesh: Object3D, frustum: Frustum): boolean =>
  !mesh.frustumCulled || frustum.intersectsObject(mesh);

/** The most draw calls that rendering an object with this camera will take. */
export function countDrawCalls(object: Object3D, camera: Camera): number {
  const frustum = frustumOf(camera);
  let calls = 0;
  object.traverseVisible((each) => {
    if (!each.layers.test(camera.layers)) return;
    if (each instanceof Sprite || (each instanceof Mesh && isInFrustum(each, frustum))) calls++;
  });
  return calls;
}
