import { SHADOW_FUNCTIONS } from './light-shader.ts';

export const MOONBEAM_VERTEX = /* glsl */ `
varying vec3 vPlace, vLocal;
flat varying vec3 vLocalEye;
void main() {
  vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
  vLocal = position;
  vLocalEye = (inverse(modelMatrix) * vec4(cameraPosition, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}`;

/** Walks the line of sight through the beam, and asks the moon's shadow at each step: a shut door stops the beam. */
export const MOONBEAM_FRAGMENT = /* glsl */ `
uniform highp sampler2DShadow moonShadow;
uniform sampler2D noise;
uniform mat4 moonMatrix;
uniform vec4 moon;
uniform float time;
varying vec3 vPlace, vLocal;
flat varying vec3 vLocalEye;
const int STEPS = 6;
${SHADOW_FUNCTIONS}

void main() {
  vec3 way = vLocal - vLocalEye, sight = vPlace - cameraPosition;
  vec3 exits = (step(0.0, way) - vLocal) / (way + 1e-7);
  float through = min(exits.x, min(exits.y, exits.z));
  float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  float lit = 0.0;
  for (int at = 0; at < STEPS; at++) {
    float share = through * (float(at) + jitter) / float(STEPS);
    vec3 local = vLocal + way * share;
    float motes = textureLod(noise, local.xy * 0.2 + time * 0.006, 0.0).x * 3.0 - 0.5;
    lit += sampleShadow(moonShadow, (moonMatrix * vec4(vPlace + sight * share, 1.0)).xyz) * (1.0 - local.z) * motes;
  }
  float metres = lit / float(STEPS) * through * length(sight);
  float strength = min(moon.w * 2.0, 0.5) * (1.0 - exp(-metres)) * smoothstep(0.1, 1.5, length(sight));
  gl_FragColor = vec4(vec3(0.24, 0.34, 0.56) * strength, 1.0);
}`;
