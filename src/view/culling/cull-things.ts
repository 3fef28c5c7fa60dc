import { Box3, Mesh, SkinnedMesh, type BufferGeometry, type Object3D } from 'three';
import { grow } from '../../space/box.ts';
import type { Sight } from './sight.ts';

/** The picture's camera does not see this layer, and those of the shadows do. */
const OUT_OF_SIGHT = 1;

const bounds = new Box3();

/** Keeps the meshes that cannot be seen out of the picture. They still cast shadows. */
export function cullThings(things: Object3D, sight: Sight | undefined): void {
  for (const thing of things.children) {
    if (!(thing instanceof Mesh)) continue;
    const geometry = thing.geometry as BufferGeometry;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    bounds.copy(geometry.boundingBox ?? bounds).applyMatrix4(thing.matrixWorld);
    // What has joints may reach out, or lie down, by as much as its own length.
    const reach = thing instanceof SkinnedMesh ? bounds.min.distanceTo(bounds.max) : 0;
    const shows = !sight || sight.shows(grow(bounds, reach / 4), grow(bounds, reach));
    thing.layers.set(shows ? 0 : OUT_OF_SIGHT);
  }
}
