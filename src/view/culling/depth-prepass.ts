import { Group, Mesh, MeshBasicMaterial, type Camera } from 'three';
import { frustumOf, isInFrame } from './frustum.ts';

/** Those that look smaller hide too little to be worth a second draw call. */
export const MAX_SCREENS = 10;

/** Draws the depth of the nearest walls before the picture, so that the costly shader never runs for what they hide. */
export class DepthPrepass {
  /** It is drawn with the scene, since every separate render would resolve a multisampled target again. */
  readonly group = new Group();
  // Pushed back a little, since two shaders need not round a depth alike.
  private readonly material = new MeshBasicMaterial({
    name: 'depth prepass',
    colorWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });
  private readonly proxies = Array.from({ length: MAX_SCREENS }, () => new Mesh(undefined, this.material));

  constructor() {
    for (const proxy of this.proxies) proxy.renderOrder = Number.MIN_SAFE_INTEGER;
  }

  /** Fills the group with depth-only copies of the walls that look largest. The walls must be in world space. */
  select(camera: Camera, walls: readonly Mesh[]): void {
    const frustum = frustumOf(camera);
    const looms = ({ geometry: { boundingSphere: ball } }: Mesh): number =>
      ball ? ball.radius / ball.center.distanceTo(camera.position) : 0;
    this.group.children = walls
      .filter((wall) => wall.visible && isInFrame(wall, frustum))
      .toSorted((a, b) => looms(b) - looms(a))
      .slice(0, MAX_SCREENS)
      .map(({ geometry }, index) => Object.assign(this.proxies[index], { geometry }));
  }

  clear(): void {
    this.group.children = [];
  }

  dispose(): void {
    this.material.dispose();
  }
}
