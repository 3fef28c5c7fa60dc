import { GAS_RAY_STEP } from '../../space/fields/gas-optics.ts';

/** The most samples along one ray. A longer ray takes longer steps. */
const MAX_STEPS = 32;

/**
 * `gasDepth` is the optical depth of the gases along a line. It mirrors `transmittance` in space/fields/gas-optics.ts. Both
 * the lights and the fog need it, so a shader may include it twice.
 */
export const GAS_FUNCTIONS = /* glsl */ `
#ifndef GAS_FUNCTIONS
#define GAS_FUNCTIONS
uniform highp sampler3D gasExtinction;
uniform vec4 gasCorner, gasSize;

vec3 gasUv(vec3 worldPos) { return (worldPos - gasCorner.xyz) / gasSize.xyz; }

// The texture's outermost texels are empty, so clamping gives clear air outside it.
float gasExtinctionAt(vec3 worldPos) {
  vec2 steps = textureLod(gasExtinction, gasUv(worldPos), 0.0).xy;
  return mix(steps.x, steps.y, gasCorner.w);
}

// The part of a line that lies in the gases' box, as two fractions. It is empty if the second is not the greater.
vec2 gasSpan(vec3 from, vec3 to) {
  vec3 run = mix(to - from, vec3(1e-6), lessThan(abs(to - from), vec3(1e-6)));
  vec3 low = (gasCorner.xyz - from) / run, high = low + gasSize.xyz / run;
  vec3 enter = min(low, high), leave = max(low, high);
  return vec2(max(max(enter.x, enter.y), max(enter.z, 0.0)), min(min(leave.x, leave.y), min(leave.z, 1.0)));
}

float gasDepth(vec3 from, vec3 to) {
  if (gasSize.x == 0.0) return 0.0;
  vec2 span = gasSpan(from, to);
  float metres = (span.y - span.x) * distance(from, to), sum = 0.0;
  if (metres <= 0.0) return 0.0;
  float steps = min(ceil(metres / ${GAS_RAY_STEP}), ${MAX_STEPS}.0);
  for (float at = 0.5; at < steps; at++) sum += gasExtinctionAt(mix(from, to, mix(span.x, span.y, at / steps)));
  return sum * metres / steps;
}
#endif`;
