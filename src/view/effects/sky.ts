import { BackSide, Mesh, ShaderMaterial, SphereGeometry, type Texture } from 'three';
import type { LightingUniforms } from '../lighting/uniforms.ts';
import { TONE_MAPPING_FUNCTIONS } from '../renderer/exposure.ts';
import { UNDERWATER_FUNCTIONS } from './water/underwater-shader.ts';
import { FOG_FUNCTIONS, VOLUME_FUNCTIONS } from './weather/weather-shader.ts';

const VERTEX = /* glsl */ `
varying vec3 vDirection;
void main() {
  vDirection = position;
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform vec4 moon;
uniform float time;
varying vec3 vDirection;
${VOLUME_FUNCTIONS}
${FOG_FUNCTIONS}
${UNDERWATER_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}

float stars(vec3 direction) {
  vec3 cell = floor(direction * 70.0);
  vec3 randoms = fract(sin(vec3(dot(cell, vec3(12.7, 31.1, 7.4)), dot(cell, vec3(26.9, 18.3, 24.6)), dot(cell, vec3(11.3, 27.1, 41.9)))) * 437.585);
  float separation = length(direction * 70.0 - cell - 0.25 - randoms * 0.5);
  float size = pow(fract(randoms.x * 37.0), 16.0);
  return (1.0 - smoothstep(0.02, 0.17, separation)) * (0.012 + size * 0.9) * (0.8 + 0.2 * sin(time * 3.0 + randoms.y * 40.0));
}

void main() {
  vec3 direction = normalize(vDirection);
  float up = max(direction.y, 0.0);
  float shows = step(0.0001, moon.w);
  float separation = distance(direction, moon.xyz);
  vec3 colour = mix(HAZE * 2.4, vec3(0.002, 0.0045, 0.013), sqrt(max(direction.y, 0.0))) + vec3(0.8, 0.9, 1.0) * stars(direction) * up;

  float disc = (1.0 - smoothstep(0.04, 0.043, separation)) * shows;
  vec3 across = normalize(vec3(moon.z + 1e-4, 0.0, -moon.x));
  vec2 onDisc = vec2(dot(direction, across), dot(direction, cross(across, moon.xyz)));
  float seas = smoothstep(0.38, 0.6, texture2D(noise, onDisc * 5.0 + 0.3).x);
  colour = mix(colour, vec3(0.95, 0.98, 1.0) * mix(0.2, 0.75, seas), disc);
  float halo = shows * (0.07 * exp(-separation * 13.0) + 0.018 * exp(-separation * 2.5));
  colour += vec3(0.55, 0.75, 1.15) * halo;

  vec2 overhead = direction.xz / (up + 0.3) * 0.3 + vec2(time * 0.0012, 0.3);
  float body = texture2D(noise, overhead * vec2(1.5, 0.7)).y * 0.72 + texture2D(noise, overhead * 3.0 - time * 0.001).z * 0.28;
  float cover = smoothstep(0.42, 0.6, body + 0.2 * weather.w) * mix(0.35 + 0.55 * weather.w, 1.0, smoothstep(0.03, 0.2, separation));
  float thin = 1.0 - smoothstep(0.46, 0.62, body);
  vec3 cloud = vec3(0.0075, 0.012, 0.025) * (1.0 + thin * 0.9) + vec3(0.7, 0.85, 1.15) * halo * (0.6 + thin * 3.0);
  colour = applyFog(mix(colour, cloud, cover * 0.94), 1e4, 1.0);
  gl_FragColor = vec4(toDisplayColour(applyUnderwaterFog(colour, cameraPosition + direction * 500.0)), 1.0);
}`;

/** Creates the night sky: stars, the moon and drifting cloud, drawn at the far plane. */
export function createSky(lighting: LightingUniforms, noise: Texture): Mesh<SphereGeometry, ShaderMaterial> {
  const uniforms = { ...lighting, noise: { value: noise } };
  const material = new ShaderMaterial({
    name: 'sky',
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms,
    side: BackSide,
    depthWrite: false,
  });
  const sky = new Mesh(new SphereGeometry(1, 12, 8), material);
  sky.frustumCulled = false;
  sky.renderOrder = 2;
  return sky;
}
