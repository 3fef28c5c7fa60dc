import { MeshBasicMaterial, Scene, type Camera, type Object3D, type WebGLRenderer } from 'three';

/** Draws the depth of the walls before the picture, so that the costly shader never runs for what they hide. */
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
  draw(renderer: WebGLRenderer, camera: Camera, walls: Object3D): void {
    this.scene.children = [walls];
    renderer.render(this.scene, camera);
  }

  dispose(): void {
    this.material.dispose();
  }
}
