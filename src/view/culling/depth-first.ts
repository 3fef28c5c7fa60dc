import { MeshBasicMaterial, Scene, type Camera, type Mesh, type WebGLRenderer } from 'three';
import { frustumOf, isInFrame } from './frustum.ts';

/** Those that look smaller hide too little to be worth a second draw call. */
export const MOST_SCREENS = 10;

/** Draws the depth of the nearest walls before the picture, so that the costly shader never runs for what they hide. */
export class DepthFirst {
  private readonly scene = new Scene();
  // Pushed back a little, since two shaders need not round a depth alike.
  private readonly material = new MeshBasicMaterial({
    colorWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });

  constructor() {
    this.scene.overrideMaterial = this.material;
    this.scene.matrixWorldAutoUpdate = false;
  }

  /** The walls stay with their parent. */
  draw(renderer: WebGLRenderer, camera: Camera, walls: readonly Mesh[]): void {
    const frustum = frustumOf(camera);
    const looms = ({ geometry: { boundingSphere: ball } }: Mesh): number =>
      ball ? ball.radius / ball.center.distanceTo(camera.position) : 0;
    this.scene.children = walls
      .filter((wall) => wall.visible && isInFrame(wall, frustum))
      .toSorted((a, b) => looms(b) - looms(a))
      .slice(0, MOST_SCREENS);
    renderer.render(this.scene, camera);
  }

  dispose(): void {
    this.material.dispose();
  }
}
