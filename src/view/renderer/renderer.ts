import { LinearSRGBColorSpace, WebGLRenderer, type Texture } from 'three';
import { EXPOSURE } from './exposure.ts';
import { reportShaderError } from './shader-error.ts';

interface ProvokingVertexExtension {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
  provokingVertexWEBGL(mode: GLenum): void;
}

export function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  // A context's own antialiasing can never be turned off, so `Multisampler` supplies it.
  const renderer = new WebGLRenderer({
    canvas,
    antialias: false,
    preserveDrawingBuffer: true,
    powerPreference: 'high-performance',
  });
  // The shaders tone-map and encode their own colours, so one program serves both the canvas and a render target.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.toneMappingExposure = EXPOSURE;
  // A frame takes many renders: first the shadow maps, and then the scene.
  renderer.autoClear = false;
  renderer.info.autoReset = false;
  renderer.debug.onShaderError = reportShaderError;
  selectFirstProvokingVertex(renderer);
  return renderer;
}

/**
 * Direct3D and Metal take a `flat` varying from a triangle's first vertex, and emulate OpenGL's last at great cost.
 * Our `flat` varyings are equal at all three. A restored context needs this call again.
 */
export function selectFirstProvokingVertex(renderer: WebGLRenderer): void {
  const extension = renderer.getContext().getExtension('WEBGL_provoking_vertex') as ProvokingVertexExtension | null;
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

/** Changes the anisotropic filtering of a render target's texture array. three sets it only when it allocates one. */
export function setAnisotropy(renderer: WebGLRenderer, texture: Texture, wanted: number): void {
  const anisotropy = Math.max(1, Math.min(wanted, renderer.capabilities.getMaxAnisotropy()));
  if (anisotropy === texture.anisotropy) return;
  texture.anisotropy = anisotropy;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const extension = gl.getExtension('EXT_texture_filter_anisotropic');
  const { __webglTexture: allocated } = renderer.properties.get(texture) as { __webglTexture?: WebGLTexture };
  if (!extension || !allocated) return;
  renderer.state.bindTexture(gl.TEXTURE_2D_ARRAY, allocated);
  gl.texParameterf(gl.TEXTURE_2D_ARRAY, extension.TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
}
