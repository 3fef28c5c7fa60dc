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

  /** The walls stay with their parent. */
  constructor(walls: Object3D) {
    this.scene.children = [walls];
    this.scene.overrideMaterial = this.material;
    this.scene.matrixWorldAutoUpdate = false;
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    renderer.render(this.scene, camera);
  }

  dispose(): void {
    this.material.dispose();
  }
}
