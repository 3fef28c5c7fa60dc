import { Camera, NoBlending, ShaderMaterial, WebGLRenderTarget, type WebGLRenderer } from 'three';
import { createQuad, disposeMesh } from './quads.ts';

const SAMPLES = 4;

const VERTEX = /* glsl */ `
void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const FRAGMENT = /* glsl */ `
uniform sampler2D picture;
void main() { gl_FragColor = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }`;

/** Multisample antialiasing that can be turned on and off between frames. */
export class Multisampler {
  private readonly target = new WebGLRenderTarget(1, 1, { samples: SAMPLES, resolveDepthBuffer: false });
  private readonly camera = new Camera();
  private readonly copy = createQuad(
    new ShaderMaterial({
      name: 'multisample copy',
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { picture: { value: this.target.texture } },
      blending: NoBlending,
      depthTest: false,
    }),
  );

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Has `render` draw into the canvas: through the multisampled target if `enabled`, or else directly. */
  draw(enabled: boolean, render: () => void): void {
    const { renderer, target } = this;
    if (!enabled) {
      // Resizing frees the target's memory.
      target.setSize(1, 1);
      return render();
    }
    target.setSize(renderer.domElement.width, renderer.domElement.height);
    renderer.getScissor(target.scissor);
    target.scissorTest = renderer.getScissorTest();
    renderer.setRenderTarget(target);
    render();
    renderer.setRenderTarget(null);
    renderer.render(this.copy, this.camera);
  }

  /** Compiles the copy's shader, so that turning antialiasing on in play compiles nothing. */
  warmUp(): void {
    this.renderer.render(this.copy, this.camera);
  }

  dispose(): void {
    this.target.dispose();
    disposeMesh(this.copy);
  }
}
