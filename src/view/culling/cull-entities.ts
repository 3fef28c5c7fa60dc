import { Box3, Mesh, SkinnedMesh, type BufferGeometry, type Frustum, type Object3D } from 'three';
import { expandBox } from '../../space/math/box.ts';
import { isInFrustum } from './frustum.ts';
import type { PortalVisibility } from './portal-visibility.ts';

/** The three.js layer of culled meshes. The main camera does not draw it, and shadow cameras do. */
export const CULLED_LAYER = 1;

const bounds = new Box3();

/** Frustum- and portal-culls the entities' meshes, and returns the visible ones. Culled meshes still cast shadows. */
export function cullEntities(entities: Object3D, visibility: PortalVisibility | undefined, frustum: Frustum): Mesh[] {
  return entities.children.filter((mesh): mesh is Mesh => {
    if (!(mesh instanceof Mesh)) return false;
    mesh.layers.set(CULLED_LAYER);
    if (!mesh.visible || !isInFrustum(mesh, frustum)) return false;
    const geometry = mesh.geometry as BufferGeometry;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    bounds.copy(geometry.boundingBox ?? bounds).applyMatrix4(mesh.matrixWorld);
    // A skinned mesh may reach out, or lie down, by as much as its own length.
    const reach = mesh instanceof SkinnedMesh ? bounds.min.distanceTo(bounds.max) : 0;
    if (visibility && !visibility.maySee(expandBox(bounds, reach / 4), expandBox(bounds, reach))) return false;
    mesh.layers.set(0);
    return true;
  });
}
