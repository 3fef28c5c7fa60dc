import {
  HalfFloatType,
  NoBlending,
  ShaderMaterial,
  WebGLRenderTarget,
  type Camera,
  type IUniform,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { createQuad, disposeMesh, type Quad } from '../../renderer/quads.ts';
import { FOG_GRID, VOLUME_FUNCTIONS } from './weather-shader.ts';

const VERTEX = /* glsl */ `
flat varying vec2 vSpread;
void main() {
  vSpread = 1.0 / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const LAYOUT = /* glsl */ `
const ivec2 TILE = ivec2(${FOG_GRID.across}, ${FOG_GRID.up});
int sliceOf(ivec2 texel) { return texel.y / TILE.y * ${FOG_GRID.slicesInRow} + texel.x / TILE.x; }`;

/** The first pass writes the light that each froxel's fog scatters, and its transmittance. */
const SCATTERING = /* glsl */ `
uniform highp sampler3D fogs;
uniform sampler2D noise;
uniform float time;
flat varying vec2 vSpread;
${LAYOUT}
${VOLUME_FUNCTIONS}
${LIGHT_FUNCTIONS}
// The number of times that a colour halves in each metre of the thickest fog.
const float MAX_FOG_EXTINCTION = 0.25;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec2 screen = (vec2(texel % TILE) + 0.5) / vec2(TILE) * 2.0 - 1.0;
  vec3 direction = normalize(vec3(screen * vSpread, -1.0)) * mat3(viewMatrix);
  vec3 shares = (float(sliceOf(texel)) + vec3(0.0, 0.5, 1.0)) / ${FOG_GRID.slices}.0;
  vec3 metres = shares * shares * ${FOG_GRID.far}.0;
  vec3 worldPos = cameraPosition + direction * metres.y;
  vec4 fog = textureLod(fogs, volumeUv(worldPos), 0.0);
  gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
  if (fog.a == 0.0) return;

  float drift = textureLod(noise, (worldPos.xz + worldPos.y * vec2(1.3, -0.9)) * 0.025 + time * 0.006, 0.0).x;
  // Above the volume, clamping would repeat its top cells for ever, so the fog fades with height.
  float above = max(worldPos.y - airCorner.y - airSize.y, 0.0);
  float through = exp2(-fog.a * MAX_FOG_EXTINCTION * max(drift * 3.0 - 0.5, 0.0) * exp2(-above * 0.25) * (metres.z - metres.x));
  vec4 ambientSample = textureLod(air, volumeUv(worldPos), 0.0);
  // With a zero face normal, no light counts as behind the point.
  // Spotlights are left out. Their beams are narrower than a froxel, and their shafts thicken in fog instead.
  LightSum light = sumLightsWith(ShadingPoint(worldPos, vec3(0.0), vec3(0.0), -direction, 1.0), uvec2(0u));
  vec3 pale = mix(fog.rgb, vec3(max(fog.r, max(fog.g, fog.b))), 0.95);
  // Strong light is exaggerated, which draws a halo round each lamp.
  vec3 glow = fog.rgb * (0.018 + 0.35 * ambientSample.y * ambientSample.y) + pale * light.diffuse * (0.3 + 3.2 * light.gameLight * light.gameLight);
  gl_FragColor = vec4(glow * (1.0 - through), through);
}`;

/** The second pass integrates scattered light and transmittance from the camera to each froxel. */
const INTEGRATION = /* glsl */ `
uniform highp sampler2D cells;
${LAYOUT}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
  for (int slice = 0; slice <= sliceOf(texel); slice++) {
    vec4 cell = texelFetch(cells, texel % TILE + TILE * ivec2(slice % ${FOG_GRID.slicesInRow}, slice / ${FOG_GRID.slicesInRow}), 0);
    sum = vec4(sum.rgb + cell.rgb * sum.a, sum.a * cell.a);
  }
  gl_FragColor = sum;
}`;

class Pass {
  readonly target = new WebGLRenderTarget(
    FOG_GRID.across * FOG_GRID.slicesInRow,
    (FOG_GRID.up * FOG_GRID.slices) / FOG_GRID.slicesInRow,
    { type: HalfFloatType, depthBuffer: false },
  );
  readonly quad: Quad;

  constructor(fragmentShader: string, uniforms: Record<string, IUniform>) {
    const material = new ShaderMaterial({
      name: 'fog',
      vertexShader: VERTEX,
      fragmentShader,
      uniforms,
      blending: NoBlending,
    });
    this.quad = createQuad(material);
  }
}

/**
 * Volumetric fog. It is lit once a frame on a coarse grid of frustum-aligned cells (froxels), which the other shaders
 * sample.
 */
export class VolumetricFog {
  private readonly passes: readonly Pass[];

  constructor(lighting: LightingUniforms, noise: Texture) {
    const lit = new Pass(SCATTERING, { ...lighting, noise: { value: noise } });
    const summed = new Pass(INTEGRATION, { cells: { value: lit.target.texture } });
    lighting.mist.value = summed.target.texture;
    this.passes = [lit, summed];
  }

  draw(renderer: WebGLRenderer, camera: Camera): void {
    for (const { target, quad } of this.passes) {
      renderer.setRenderTarget(target);
      renderer.render(quad, camera);
    }
    renderer.setRenderTarget(null);
  }

  dispose(): void {
    for (const { target, quad } of this.passes) {
      target.dispose();
      disposeMesh(quad);
    }
  }
}
