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
import { billowTexture } from '../gas/billow-texture.ts';
import { GAS_SCATTERING } from '../gas/gas-scattering-shader.ts';
import {
  FOG_GRID,
  FROXEL_RANGE,
  GAS_GRID,
  SLICES_IN_ROW,
  VOLUME_FUNCTIONS,
  type FroxelGrid,
} from './weather-shader.ts';

const VERTEX = /* glsl */ `
flat varying vec2 vSpread;
void main() {
  vSpread = 1.0 / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const LAYOUT = /* glsl */ `
// The grid's cells across and up the screen, and the row of the target at which it starts.
uniform ivec3 grid;
flat varying vec2 vSpread;
struct Froxel { vec2 screen; vec3 direction; float slice; };

int sliceOf(ivec2 texel) { return texel.y / grid.y * ${SLICES_IN_ROW} + texel.x / grid.x; }

Froxel froxelAt(ivec2 texel) {
  vec2 screen = (vec2(texel % grid.xy) + 0.5) / vec2(grid.xy);
  return Froxel(screen, normalize(vec3((screen * 2.0 - 1.0) * vSpread, -1.0)) * mat3(viewMatrix), float(sliceOf(texel)));
}`;

/** The first pass writes the light that each froxel's fog scatters, and its transmittance. */
const FOG_SCATTERING = /* glsl */ `
uniform highp sampler3D fogs;
uniform sampler2D noise;
uniform float time;
${VOLUME_FUNCTIONS}
${LIGHT_FUNCTIONS}
// The number of times that a colour halves in each metre of the thickest fog.
const float MAX_FOG_EXTINCTION = 0.25;

void main() {
  Froxel froxel = froxelAt(ivec2(gl_FragCoord.xy));
  vec3 direction = froxel.direction, shares = (froxel.slice + vec3(0.0, 0.5, 1.0)) / ${FOG_GRID.slices}.0;
  vec3 metres = shares * shares * ${FROXEL_RANGE}.0;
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

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy) - ivec2(0, grid.z);
  vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
  for (int slice = 0; slice <= sliceOf(texel); slice++) {
    vec4 cell = texelFetch(cells, texel % grid.xy + grid.xy * ivec2(slice % ${SLICES_IN_ROW}, slice / ${SLICES_IN_ROW}), 0);
    sum = vec4(sum.rgb + cell.rgb * sum.a, sum.a * cell.a);
  }
  gl_FragColor = sum;
}`;

const widthOf = ({ across }: FroxelGrid): number => across * SLICES_IN_ROW;
const heightOf = ({ up, slices }: FroxelGrid): number => (up * slices) / SLICES_IN_ROW;
const createAtlas = (height: number): WebGLRenderTarget =>
  new WebGLRenderTarget(widthOf(GAS_GRID), height, { type: HalfFloatType, depthBuffer: false });

/**
 * Volumetric fog and gases. Each is lit once a frame on a grid of frustum-aligned cells (froxels), which the other shaders
 * sample.
 */
export class VolumetricFog {
  private readonly lit = createAtlas(heightOf(GAS_GRID));
  private readonly summed = createAtlas(GAS_GRID.bottom + heightOf(GAS_GRID));
  private readonly billows = billowTexture();
  private readonly grid = { value: new Int32Array(3) };
  private readonly quads: Readonly<Record<'fog' | 'gas' | 'integration', Quad>>;

  constructor(lighting: LightingUniforms, noise: Texture) {
    const passOf = (name: string, shader: string, uniforms: Record<string, IUniform>): Quad =>
      createQuad(
        new ShaderMaterial({
          name,
          vertexShader: VERTEX,
          fragmentShader: LAYOUT + shader,
          uniforms: { ...uniforms, grid: this.grid },
          blending: NoBlending,
        }),
      );
    this.quads = {
      fog: passOf('fog', FOG_SCATTERING, { ...lighting, noise: { value: noise } }),
      gas: passOf('gas', GAS_SCATTERING, { ...lighting, billows: { value: this.billows } }),
      integration: passOf('froxels', INTEGRATION, { cells: { value: this.lit.texture } }),
    };
    lighting.mist.value = this.summed.texture;
  }

  drawFog(renderer: WebGLRenderer, camera: Camera): void {
    this.draw(renderer, camera, this.quads.fog, FOG_GRID);
  }

  /** Call this after `drawFog`, since gas is seen through the fog. */
  drawGas(renderer: WebGLRenderer, camera: Camera, grid: FroxelGrid): void {
    this.draw(renderer, camera, this.quads.gas, grid);
  }

  dispose(): void {
    for (const part of [this.lit, this.summed, this.billows]) part.dispose();
    for (const quad of Object.values(this.quads)) disposeMesh(quad);
  }

  private draw(renderer: WebGLRenderer, camera: Camera, scattering: Quad, grid: FroxelGrid): void {
    const { lit, summed, quads } = this;
    this.grid.value.set([grid.across, grid.up, grid.bottom]);
    lit.viewport.set(0, 0, widthOf(grid), heightOf(grid));
    renderer.setRenderTarget(lit);
    renderer.render(scattering, camera);
    summed.viewport.set(0, grid.bottom, widthOf(grid), heightOf(grid));
    renderer.setRenderTarget(summed);
    renderer.render(quads.integration, camera);
    renderer.setRenderTarget(null);
  }
}
