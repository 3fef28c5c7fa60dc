import { ShaderMaterial, type Texture } from 'three';
import { createQuad, type Quad } from '../renderer/quads.ts';

const VERTEX = /* glsl */ `
void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const FRAGMENT = /* glsl */ `
uniform highp sampler2D depths;
void main() {
  gl_FragDepth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).x;
  gl_FragColor = vec4(0.0);
}`;

/** Creates a quad that, drawn into a tile of a depth map, copies the same tile from `depths`. */
export function createDepthCopy(depths: Texture): Quad {
  const material = new ShaderMaterial({
    name: 'depth copy',
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: { depths: { value: depths } },
    colorWrite: false,
    allowOverride: false,
  });
  return createQuad(material);
}
