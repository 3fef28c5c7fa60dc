// GLSL for what glTF materials need beyond the usual surface shader: wrap modes, alpha, emission and unlit shading.
import { WRAPS } from '../../content/art/gltf/surfaces.ts';
import { constantsOf } from '../renderer/glsl.ts';

/**
 * The extra vertex attributes of a glTF mesh, with their sizes. All zeros give a plain surface, for a model's other parts.
 * - `sampling`: the wrap modes of u and v, 1 - alpha, and the alpha cutoff or `BLENDED`.
 * - `emissive`: a colour, and 1 + the layer of its texture, or 0, or `UNLIT`.
 * - `emissiveUv`: that texture's u and v, and its wrap modes.
 */
export const IMPORTED_ATTRIBUTES = { sampling: 4, emissive: 4, emissiveUv: 4 };
export const BLENDED = -1;
export const UNLIT = -1;
/** The height that the pattern shader gives a surface with no pattern. */
export const FLAT_HEIGHT = 0.7;

const VARYINGS = /* glsl */ `
varying vec4 vSampling, vEmissive, vEmissiveUv;
varying vec2 vOwnUv;
flat varying float vOwnLayer;`;

/** Alpha is read from the part's own layer, so a leaf keeps its shape under an overlay's material. */
export const IMPORTED_VERTEX_FUNCTIONS = /* glsl */ `
attribute vec4 sampling, emissive, emissiveUv;
${VARYINGS}

void passImported() {
  vSampling = sampling;
  vEmissive = emissive;
  vEmissiveUv = emissiveUv;
  vOwnUv = uv * materialParams.y;
  vOwnLayer = materialParams.x;
}`;

export const IMPORTED_FRAGMENT_FUNCTIONS = /* glsl */ `
${VARYINGS}
${constantsOf(WRAPS)}

// The texture arrays always repeat. Other wrap modes fold the coordinate, and keep the filter's footprint off the far
// edge.
float wrapped(float at, float mode, float margin) {
  int wrap = int(mode + 0.5);
  if (wrap == REPEAT) return at;
  return clamp(wrap == MIRROR ? 1.0 - abs(mod(at, 2.0) - 1.0) : at, margin, 1.0 - margin);
}

vec4 sampleLayer(vec2 at, vec2 modes, float layer) {
  vec2 dx = dFdx(at), dy = dFdy(at);
  vec2 margin = clamp(max(abs(dx), abs(dy)), 0.5 / float(textureSize(colours, 0).x), 0.5);
  vec2 folded = vec2(wrapped(at.x, modes.x, margin.x), wrapped(at.y, modes.y, margin.y));
  return textureGrad(colours, vec3(folded, layer), dx, dy);
}

bool isBlended() { return vSampling.w < ${BLENDED / 2}; }

// An opaque part's layer holds height instead of alpha, which always passes its cutoff of 0.
float alphaOf(vec4 texel) { return texel.a * (1.0 - vSampling.z); }`;

/** Functions for the surface shader. With `BLEND_PASS` it draws translucent pixels, and otherwise opaque ones. */
export const IMPORTED_SHADING_FUNCTIONS = /* glsl */ `
// Nearly opaque parts of a blended surface write depth, so that a model sorts against itself.
const float SOLID = 0.98;
// The exposure that brings a colour through the tone curve about unchanged.
const float UNLIT_GAIN = 0.45;

bool isInThisPass(float alpha) {
  #ifdef BLEND_PASS
    return isBlended() && alpha < SOLID && alpha > 0.0;
  #else
    return alpha >= (isBlended() ? SOLID : vSampling.w);
  #endif
}

vec3 emitted() {
  float layer = floor(vEmissive.w + 0.5) - 1.0;
  vec3 texel = sampleLayer(vEmissiveUv.xy, vEmissiveUv.zw, max(layer, 0.0)).rgb;
  return vEmissive.rgb * (layer >= 0.0 ? texel * texel : vec3(1.0));
}

bool isUnlit() { return vEmissive.w < ${UNLIT / 2}; }`;

/** The shadow shader of a model with glTF materials. A blended pixel casts a shadow if it is at least half opaque. */
export const IMPORTED_DEPTH_VERTEX = /* glsl */ `
#include <common>
#include <skinning_pars_vertex>
attribute vec4 materialParams;
${IMPORTED_VERTEX_FUNCTIONS}

void main() {
  #include <skinbase_vertex>
  #include <begin_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  passImported();
}`;

export const IMPORTED_DEPTH_FRAGMENT = /* glsl */ `
uniform highp sampler2DArray colours;
${IMPORTED_FRAGMENT_FUNCTIONS}

void main() {
  if (alphaOf(sampleLayer(vOwnUv, vSampling.xy, vOwnLayer)) < (isBlended() ? 0.5 : vSampling.w)) discard;
  gl_FragColor = vec4(0.0);
}`;
