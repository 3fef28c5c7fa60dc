import {
  Color,
  DoubleSide,
  LatheGeometry,
  Mesh,
  ShaderMaterial,
  Vector2,
  Vector4,
  type BufferGeometry,
  type Texture,
} from 'three';
import type { Box } from '../../../space/math/box.ts';
import type { Vec } from '../../../space/math/vector.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { SEA_FRAGMENT, SEA_VERTEX } from './sea-shader.ts';
import type { ShoreMap } from './shore-map.ts';

/** The radii of the mesh's rings in metres. Depth is exact in those that lie inside the camera's far plane. */
const RINGS = [0, 8, 40, 150, 400, 480, 560, 900, 3000, 30_000];

export interface SeaState {
  /** The height of the surface. */
  readonly level: number;
  /** The water that can be swum in. A sea that is only on the horizon has none. */
  readonly body: Box | undefined;
  readonly swell: number;
  readonly colour: string;
}

/** Draws the open sea, as a flat disc that follows the camera and reaches the horizon. */
export class Sea {
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  private readonly uniforms = { dye: { value: new Color() }, swell: { value: 0 }, swimmable: { value: new Vector4() } };

  constructor(lighting: LightingUniforms, noise: Texture, { texture, frame }: ShoreMap) {
    const material = new ShaderMaterial({
      name: 'sea',
      vertexShader: SEA_VERTEX,
      fragmentShader: SEA_FRAGMENT,
      uniforms: {
        ...lighting,
        ...this.uniforms,
        noise: { value: noise },
        shore: { value: texture },
        shoreFrame: { value: frame },
      },
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new Mesh(
      new LatheGeometry(
        RINGS.map((radius) => new Vector2(radius, 0)),
        32,
      ),
      material,
    );
    this.mesh.frustumCulled = false;
  }

  update({ level, body, swell, colour }: SeaState, eye: Vec): void {
    const { uniforms, mesh } = this;
    uniforms.dye.value.set(colour);
    uniforms.swell.value = swell;
    if (body) uniforms.swimmable.value.set(body.min.x, body.min.z, body.max.x, body.max.z);
    else uniforms.swimmable.value.set(1, 1, 0, 0);
    mesh.position.set(eye.x, level, eye.z);
    mesh.updateMatrixWorld();
  }
}
