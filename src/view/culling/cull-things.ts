import { Box3, Mesh, SkinnedMesh, type BufferGeometry, type Frustum, type Object3D } from 'three';
import { grow } from '../../space/math/box.ts';
import { isInFrame } from './frustum.ts';
import type { PortalVisibility } from './portal-visibility.ts';

/** The picture's camera does not see this layer, and those of the shadows do. */
export const OUT_OF_SIGHT = 1;

const bounds = new Box3();

/** Keeps the meshes that cannot be seen out of the picture, and gives the others. They all still cast shadows. */
export function cullThings(things: Object3D, sight: PortalVisibility | undefined, frustum: Frustum): Mesh[] {
  return things.children.filter((thing): thing is Mesh => {
    if (!(thing instanceof Mesh)) return false;
    thing.layers.set(OUT_OF_SIGHT);
    if (!thing.visible || !isInFrame(thing, frustum)) return false;
    const geometry = thing.geometry as BufferGeometry;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    bounds.copy(geometry.boundingBox ?? bounds).applyMatrix4(thing.matrixWorld);
    // What has joints may reach out, or lie down, by as much as its own length.
    const reach = thing instanceof SkinnedMesh ? bounds.min.distanceTo(bounds.max) : 0;
    if (sight && !sight.shows(grow(bounds, reach / 4), grow(bounds, reach))) return false;
    thing.layers.set(0);
    return true;
  });
}
