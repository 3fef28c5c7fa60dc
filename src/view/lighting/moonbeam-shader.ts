import { GAS_FUNCTIONS } from './gas-shader.ts';
import { SHADOW_FUNCTIONS } from './light-shader.ts';

export const MOONBEAM_VERTEX = /* glsl */ `
varying vec3 vWorldPos, vLocal;
flat varying vec3 vLocalEye;
void main() {
  vWorldPos = (modelMatrix * vec4(position, 1.0)).xyz;
  vLocal = position;
  vLocalEye = (inverse(modelMatrix) * vec4(cameraPosition, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorldPos, 1.0);
}`;

/** Ray-marches through the beam, and samples the moon's shadow map at each step, so a closed door blocks the beam. */
export const MOONBEAM_FRAGMENT = /* glsl */ `
uniform highp sampler2DShadow moonShadow;
uniform sampler2D noise;
uniform mat4 moonMatrix;
uniform vec4 moon;
uniform float time;
varying vec3 vWorldPos, vLocal;
flat varying vec3 vLocalEye;
const int STEPS = 6;
${SHADOW_FUNCTIONS}
${GAS_FUNCTIONS}

void main() {
  vec3 direction = vLocal - vLocalEye, sight = vWorldPos - cameraPosition;
  vec3 exits = (step(0.0, direction) - vLocal) / (direction + 1e-7);
  float through = min(exits.x, min(exits.y, exits.z));
  float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  float lit = 0.0;
  for (int at = 0; at < STEPS; at++) {
    float share = through * (float(at) + jitter) / float(STEPS);
    vec3 local = vLocal + direction * share;
    float motes = textureLod(noise, local.xy * 0.2 + time * 0.006, 0.0).x * 3.0 - 0.5;
    lit += sampleShadow(moonShadow, (moonMatrix * vec4(vWorldPos + sight * share, 1.0)).xyz) * (1.0 - local.z) * motes;
  }
  float metres = lit / float(STEPS) * through * length(sight);
  float strength = min(moon.w * 2.0, 0.5) * (1.0 - exp(-metres)) * smoothstep(0.1, 1.5, length(sight));
  // Gas shows the beam by itself, and hides what lies behind it.
  strength *= exp(-gasDepth(cameraPosition, vWorldPos + sight * through * 0.5));
  gl_FragColor = vec4(vec3(0.24, 0.34, 0.56) * strength, 1.0);
}`;
