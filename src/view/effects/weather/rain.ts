import { DoubleSide, ShaderMaterial, type InstancedBufferGeometry } from 'three';
import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { createQuads, type Quad } from '../../renderer/quads.ts';
import { RAIN_FUNCTIONS, VOLUME_FUNCTIONS } from './weather-shader.ts';

/** The number of drops in the heaviest rain. Every fifth instance is a splash. */
export const MAX_RAINDROPS = 7000;

const SHARED = /* glsl */ `
varying vec2 vCoord;
flat varying vec4 vColour;
// The fraction of a splash's lifetime that has passed. It is negative for a drop.
flat varying float vAge;`;

/** The drops fill a box that tiles the world, and each drop is drawn in the copy that is nearest to the camera. */
const VERTEX = /* glsl */ `
uniform float time;
${SHARED}
${VOLUME_FUNCTIONS}
${RAIN_FUNCTIONS}
${LIGHT_FUNCTIONS}
// The velocity of a drop, in metres a second.
const vec3 FALL = vec3(0.7, -8.0, 0.35);

void main() {
  float drop = float(gl_InstanceID);
  vec3 randoms = hash3(vec3(drop, 1.0, 0.0));
  bool splash = gl_InstanceID % 5 == 0;
  // Half of the drops are in a small box, so that near rain is dense.
  vec3 box = splash ? vec3(15.0) : gl_InstanceID % 2 == 0 ? vec3(11.0, 8.0, 11.0) : vec3(30.0, 14.0, 30.0);
  float phase = time * 3.5 + randoms.x;
  vec3 start = hash3(vec3(drop, 2.0, splash ? phase : 0.0)) * box + (splash ? vec3(0.0) : FALL * (0.8 + 0.4 * randoms.y) * time);
  vec3 middle = cameraPosition + box * vec3(0.0, 0.2, 0.0);
  vec3 within = fract((start - middle) / box) - 0.5;
  vec3 worldPos = middle + within * box;
  float ground = rainStopHeight(worldPos);
  if (splash) worldPos.y = ground + 0.02;
  vCoord = position.xy;
  vAge = splash ? fract(phase) : -1.0;
  vColour = vec4(0.0);
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  vec4 seen = projectionMatrix * viewMatrix * vec4(worldPos, 1.0);
  if (worldPos.y < ground || max(abs(seen.x), abs(seen.y)) > seen.w + 1.0) return;
  if (randoms.z >= textureLod(hues, volumeUv(worldPos), 0.0).a) return;

  float eyeDistance = max(distance(cameraPosition, worldPos), 1e-4);
  vec3 toEye = (cameraPosition - worldPos) / eyeDistance, up = splash ? vec3(0.0, 1.0, 0.0) : normalize(-FALL);
  // A drop is never thinner than a pixel, or it would sparkle. It is drawn fainter instead.
  float width = splash ? 0.08 : 0.003, drawn = max(width, eyeDistance * 2.2 * weather.y / projectionMatrix[1].y);
  vec3 point = worldPos + normalize(cross(up, toEye) + 1e-7) * position.x * drawn + up * (position.y + 1.0) * (splash ? 0.04 : 0.17);
  gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);

  LightSum light = sumLights(ShadingPoint(worldPos, vec3(0.0), vec3(0.0), toEye, 1.0));
  float edge = 1.0 - smoothstep(0.35, 0.5, max(abs(within.x), abs(within.z)));
  float strength = (splash ? 0.38 : 0.2 + 0.16 * width / drawn) * edge * smoothstep(0.4, 1.4, eyeDistance) * (0.5 + 0.5 * randoms.y);
  vColour = vec4(vec3(0.03, 0.05, 0.095) + light.bounce + light.diffuse * 9.0, strength);
}`;

const FRAGMENT = /* glsl */ `
${SHARED}
${TONE_MAPPING_FUNCTIONS}

void main() {
  float cover = (1.0 - abs(vCoord.x)) * (1.0 - vCoord.y * vCoord.y) * 1.5;
  if (vAge >= 0.0) {
    // Droplets thrown to either side, in a low arc and a high one.
    vec2 at = vec2(abs(vCoord.x), vCoord.y * 0.5 + 0.5);
    float height = 4.0 * vAge * (1.0 - vAge * 0.9);
    float separation = min(length((at - vec2(0.8 * vAge, 0.35 * height)) * vec2(1.0, 0.6)), length((at - vec2(0.3 * vAge, 0.7 * height)) * vec2(1.0, 0.6)));
    cover = (1.0 - smoothstep(0.02, 0.13, separation)) * smoothstep(0.05, 0.3, vAge) * (1.0 - vAge * vAge);
  }
  gl_FragColor = vec4(toDisplayColour(vColour.rgb), cover * vColour.a);
}`;

/**
 * Creates one mesh for every drop and splash. Their positions depend on time alone, so a rewind runs them backwards.
 */
export function createRain(lighting: LightingUniforms): Quad<InstancedBufferGeometry> {
  const material = new ShaderMaterial({
    name: 'rain',
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: { ...lighting },
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
  });
  return Object.assign(createQuads(material, MAX_RAINDROPS, 1), { name: 'rain' });
}
