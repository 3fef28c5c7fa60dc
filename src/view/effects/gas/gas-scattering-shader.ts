import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { FOG_SAMPLING_FUNCTIONS, FROXEL_RANGE, GAS_GRID, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';
import { BILLOW_DEVIATION } from './billow-texture.ts';

/** Writes the light that each froxel's gas scatters, and its transmittance. It follows the froxel layout functions. */
export const GAS_SCATTERING = /* glsl */ `
uniform highp sampler3D gasColours, billows;
uniform float time, workLight;
${VOLUME_FUNCTIONS}
${LIGHT_FUNCTIONS}
${FOG_SAMPLING_FUNCTIONS}
const int SUBSTEPS = 4;
// Light that is scattered many times gets deeper into a cloud than a straight ray does.
const float MULTIPLE_SCATTERING = 0.4;

// Three sizes of puff that drift against each other. It returns a normal, and a thickness of mean 0 and deviation 1.
vec4 billowsAt(vec3 worldPos) {
  vec3 at = worldPos + 0.3 * sin(worldPos.yzx * 0.9 + time * vec3(0.45, 0.37, 0.53));
  vec4 large = textureLod(billows, (at - time * vec3(0.05, 0.13, -0.04)) / 5.3, 0.0) - 0.5;
  // The smaller puffs ride over the surface of the large ones, which makes them seem to roll.
  at += large.xyz * 0.35;
  vec4 medium = textureLod(billows, (at - time * vec3(-0.09, 0.24, 0.07)) / 2.1, 0.0) - 0.5;
  vec4 small = textureLod(billows, (at + medium.xyz * 0.2 - time * vec3(0.12, 0.3, 0.1)) / 0.87, 0.0) - 0.5;
  return vec4(large.xyz * 1.5 + medium.xyz * 0.9, (0.84 * large.w + 0.48 * medium.w + 0.25 * small.w) / ${BILLOW_DEVIATION});
}

// Gathers gas into puffs, the sparser the thinner it is. The factor's mean is 1, so the gas hides as much as the game counts.
float clumping(float extinction, float thickness) {
  float threshold = mix(0.8, -1.2, extinction / (extinction + 1.6));
  float coverage = 1.0 / (1.0 + exp(1.66 * threshold));
  return mix(1.0, smoothstep(-0.35, 0.35, thickness - threshold) / coverage, mix(0.75, 0.95, min(extinction, 1.0)));
}

void main() {
  Froxel froxel = froxelAt(ivec2(gl_FragCoord.xy));
  vec2 metres = (froxel.slice + vec2(0.0, 1.0)) / ${GAS_GRID.slices}.0;
  metres *= metres * ${FROXEL_RANGE}.0;
  vec3 from = cameraPosition + froxel.direction * metres.x, to = cameraPosition + froxel.direction * metres.y;
  vec2 span = gasSpan(from, to);
  gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
  if (span.y <= span.x) return;

  // The froxel is lit once, at the mean of the places from which its light comes.
  float through = 1.0, along = 0.0;
  vec4 billow = vec4(0.0);
  for (int at = 0; at < SUBSTEPS; at++) {
    float share = (float(at) + 0.5) / float(SUBSTEPS);
    vec3 place = mix(from, to, share);
    float extinction = gasExtinctionAt(place);
    if (extinction < 0.002) continue;
    vec4 here = billowsAt(place);
    float stopped = through * (1.0 - exp(-extinction * clumping(extinction, here.w) * (metres.y - metres.x) / float(SUBSTEPS)));
    through -= stopped;
    along += stopped * share;
    billow += stopped * here;
  }
  float cover = 1.0 - through;
  if (cover < 1e-4) return;
  billow /= cover;
  vec3 worldPos = mix(from, to, along / cover);

  vec4 own = textureLod(gasColours, gasUv(worldPos), 0.0), ambientSample = textureLod(air, volumeUv(worldPos), 0.0);
  vec3 albedo = own.rgb * own.rgb;
  gasShadowing = MULTIPLE_SCATTERING;
  distantMoon = smoothstep(0.1, 0.5, ambientSample.z);
  // With a zero face normal, no light counts as behind the point. The short normal gives each puff a lit side.
  LightSum light = sumLights(ShadingPoint(worldPos + billow.xyz * 0.08, vec3(0.0), billow.xyz * 0.26, -froxel.direction, 1.0));
  vec3 fill = fillColour(textureLod(hues, volumeUv(worldPos), 0.0).rgb) * (ambientSample.y * ambientSample.y * 0.5 + workLight + 0.018);
  fill *= clamp(0.85 + 0.8 * billow.y - 0.3 * dot(billow.xyz, froxel.direction), 0.3, 1.6) / (1.0 + 60.0 * light.diffuse.g);
  vec3 colour = albedo * (fill + 0.4 * light.bounce + light.diffuse * (2.8 + 3.0 * min(light.gameLight, 1.5)));
  // The creases between puffs are shaded by the puffs round them.
  colour *= clamp(0.78 + 0.26 * billow.w, 0.4, 1.25);
  // A flame is dull at the edges of its puffs, and nearly white in their cores.
  float heat = clamp(0.42 + 0.3 * billow.w, 0.0, 1.2), glow = own.a * own.a;
  colour += glow * mix(2.0 * albedo, 2.4 * pow(max(own.rgb, 1e-3), vec3(4.0 - 2.6 * heat)) * (0.06 + heat * heat), own.a);

  vec4 fog = weatherFogAt(froxel.screen, metres.x);
  gl_FragColor = vec4((colour * fog.a + fog.rgb) * cover, through);
}`;
