import { FOG_FUNCTIONS, VOLUME_FUNCTIONS } from '../effects/weather/weather-shader.ts';
import { LIGHT_FUNCTIONS } from '../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../renderer/exposure.ts';

/** The distance in metres by which tufts have shrunk into the ground. */
const GRASS_RANGE = 55;

/** A vertex's `position` is in a tuft of height 1. Blades are lit at their vertices, as if they faced the sky. */
export const GRASS_VERTEX = /* glsl */ `
attribute vec4 root;
attribute vec3 hue;
uniform float time;
varying vec3 vColour;
varying float vDistance;
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}

void main() {
  vDistance = distance(cameraPosition, root.xyz);
  float size = root.w * (1.0 - smoothstep(${GRASS_RANGE - 20}.0, ${GRASS_RANGE}.0, vDistance)), turn = root.x * 37.0 + root.z * 91.0;
  vec3 blade = position;
  blade.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * blade.xz;
  // Gusts cross the field towards +x, the way that the stock trees lean.
  float gust = sin(root.x * 0.35 + sin(root.z * 0.21) * 2.0 - time * 1.7) * 0.5 + 0.5;
  float bend = (0.15 + 0.4 * gust * gust + 0.07 * sin(time * 6.0 + turn + position.x * 9.0)) * blade.y * blade.y;
  vec3 worldPos = root.xyz + (blade + vec3(bend, -0.45 * bend * bend, 0.2 * bend)) * size;
  vColour = vec3(0.0);
  if (size > 0.0) {
    vec3 up = vec3(0.0, 1.0, 0.0), at = worldPos + up * 0.08;
    vec3 normal = normalize(vec3(blade.x, 0.5, blade.z) + moon.xyz * 0.25);
    LightSum light = sumLights(ShadingPoint(at, up, normal, up, 1.0));
    float ambient = textureLod(air, volumeUv(at + up * 0.4), 0.0).y;
    vec3 fill = fillColour(textureLod(hues, volumeUv(at), 0.0).rgb) * (ambient * ambient + 0.02);
    vColour = (hue * (light.diffuse + light.bounce + fill) + fill * 0.03) * (0.35 + 0.85 * position.y);
  }
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPos, 1.0);
}`;

export const GRASS_FRAGMENT = /* glsl */ `
uniform float haze;
varying vec3 vColour;
varying float vDistance;
${VOLUME_FUNCTIONS}
${FOG_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}

void main() {
  gl_FragColor = vec4(toDisplayColour(applyFog(mix(HAZE, vColour, exp2(-vDistance * haze)), vDistance, 1.0)), 1.0);
}`;
