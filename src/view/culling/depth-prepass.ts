import { Group, Mesh, MeshBasicMaterial, type Camera } from 'three';
import { frustumOf, isInFrustum } from './frustum.ts';

/** The most chunks that the prepass draws. Smaller ones hide too little to be worth a second draw call. */
export const MAX_PREPASS_CHUNKS = 10;

/**
 * Draws the depth of the nearest walls first, so that the costly surface shader never runs for pixels that they hide.
 */
export class DepthPrepass {
  /** The group is part of the scene, because a separate render would resolve the multisampled target a second time. */
  readonly group = new Group();
  // The polygon offset pushes the depth back a little, because two shaders may round the same depth differently.
  private readonly material = new MeshBasicMaterial({
    name: 'depth prepass',
    colorWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });
  private readonly proxies = Array.from({ length: MAX_PREPASS_CHUNKS }, () => new Mesh(undefined, this.material));

  constructor() {
    for (const proxy of this.proxies) proxy.renderOrder = Number.MIN_SAFE_INTEGER;
  }

  /** Fills the group with depth-only copies of the walls that look largest. The walls must be in world space. */
  select(camera: Camera, walls: readonly Mesh[]): void {
    const frustum = frustumOf(camera);
    const apparentSize = ({ geometry: { boundingSphere: sphere } }: Mesh): number =>
      sphere ? sphere.radius / sphere.center.distanceTo(camera.position) : 0;
    this.group.children = walls
      .filter((wall) => wall.visible && isInFrustum(wall, frustum))
      .toSorted((a, b) => apparentSize(b) - apparentSize(a))
      .slice(0, MAX_PREPASS_CHUNKS)
      .map(({ geometry }, index) => Object.assign(this.proxies[index], { geometry }));
  }

  clear(): void {
    this.group.children = [];
  }

  dispose(): void {
    this.material.dispose();
  }
}
