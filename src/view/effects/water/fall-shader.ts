import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { FOG_FUNCTIONS, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';
import { FALL_ATTRIBUTES, MAX_THROW } from './falls.ts';
import { UNDERWATER_FUNCTIONS } from './underwater-shader.ts';

const VARYINGS = /* glsl */ `
varying vec3 vWorldPos, vLight;
// On the sheet: metres along the lip, seconds of fall, the share of the way down, and the strength.
varying vec4 vSheet;
// The place on the part, from -1 to 1, and the distance from an end of the sheet that has no neighbour.
varying vec3 vLocal;
flat varying vec4 vDye;
// The foam, the clarity, the part, and a random number.
flat varying vec4 vSkin;`;

/** `ends` holds the strength at each end of the lip, which is negative where no sheet adjoins, and the surface there. */
export const FALL_VERTEX = /* glsl */ `
attribute vec4 ${FALL_ATTRIBUTES.join(', ')};
${VARYINGS}
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}
const float GRAVITY = 9.8;

void main() {
  float part = position.z, across = part == 0.0 ? position.x * 0.5 + 0.5 : 0.5, down = part == 0.0 ? position.y : 1.0;
  float strength = mix(abs(ends.x), abs(ends.y), across), top = mix(ends.z, ends.w, across) + 0.004;
  float height = max(top - drop.y, 0.01), seconds = sqrt(max(2.0 * height / GRAVITY, 0.0));
  // Even a trickle clears the nosing of a stair.
  float thrown = min(0.03 + (0.12 + 1.1 * strength * strength) * seconds, ${MAX_THROW});
  vec2 plan = mix(lip.xy, lip.zw, across);
  vSheet = vec4(dot(plan, abs(drop.wz)) + drop.x * 7.3, down * seconds, down, strength);
  plan += drop.zw * (thrown * down + 0.03 * min(1.0, down * 10.0));
  vWorldPos = vec3(plan.x, top - height * down * down, plan.y);
  vec3 lit = vWorldPos + vec3(drop.z, 1.0, drop.w) * 0.05;
  float size = (0.1 + 0.5 * strength * strength) * min(1.0, 0.45 + 0.5 * height);
  if (part == 1.0) vWorldPos += vec3(position.x * (size + 0.1), 0.012, position.y * (size + 0.1));
  if (part == 2.0) vWorldPos += vec3(position.xy * size * 1.2, 0.0) * mat3(viewMatrix) + vec3(0.0, size * 0.5, 0.0);
  vLocal = vec3(position.xy, (position.x < 0.0 ? ends.x : ends.y) > 0.0 || max(ends.x, ends.y) < 0.0 ? 1.0 : 0.0);
  vDye = dye;
  vSkin = vec4(skinParams.xy, part, fract(dot(lip.xy, vec2(7.31, 3.77))));
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorldPos, 1.0);

  // Spray is lit from every side.
  LightSum light = sumLights(ShadingPoint(lit, vec3(0.0), vec3(0.0), vec3(0.0, 1.0, 0.0), 1.0));
  vec4 ambient = textureLod(air, volumeUv(lit), 0.0);
  vLight = light.diffuse * 9.0 + light.bounce + fillColour(textureLod(hues, volumeUv(lit), 0.0).rgb) * (ambient.y * ambient.y + 0.025);
}`;

export const FALL_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform float time;
${VARYINGS}
${VOLUME_FUNCTIONS}
${FOG_FUNCTIONS}
${UNDERWATER_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}

vec4 noiseAt(vec2 at) { return textureLod(noise, at, 0.0) - 0.5; }

// Returns how much of the sheet is there, and how much of that is white. The pattern falls with the liquid.
vec2 sheetAt(float strength) {
  float age = vSheet.y - time;
  vec4 strands = noiseAt(vec2(vSheet.x * 1.7, age * 0.05)), beads = noiseAt(vec2(vSheet.x * 3.1, age * 1.3));
  float density = strands.x * 1.3 + beads.y * (0.3 + 1.2 * vSheet.y) + (strength - 0.3) * 0.6 - vSheet.y * 0.1;
  float cover = smoothstep(-0.04, 0.1, density - 0.5 * (1.0 - smoothstep(0.0, 0.35, vLocal.z)));
  return vec2(max(cover, 0.4 * smoothstep(0.0, 0.5, vLocal.z)), cover * (0.15 + 0.85 * smoothstep(-0.15, 0.3, beads.z + strands.w * 0.8 + (0.06 + vSheet.y * 0.55) * strength * strength - 0.02)));
}

// Drops fly out and up from the foot, in a thin mist.
vec2 sprayAt(float strength) {
  vec2 from = vLocal.xy + vec2(0.0, 0.45);
  float radius = length(from), fade = 1.0 - smoothstep(0.2, 1.0, length(vLocal.xy));
  float drops = noiseAt(vec2(atan(from.x, from.y + 1e-5) * 0.45 + vSkin.w, radius * 0.3 - time * 0.75)).x;
  float mist = (0.5 + 2.0 * noiseAt(vLocal.xy * 0.1 + vec2(vSkin.w, -time * 0.12)).y) * strength * strength * vSkin.x;
  return vec2(fade * (smoothstep(0.17, 0.24, drops - radius * 0.04) * 0.7 + max(mist, 0.0) * 0.45 * fade) * smoothstep(-0.45, -0.2, vLocal.y), 1.0);
}

vec2 churnAt(float strength) {
  float fade = 1.0 - smoothstep(0.1, 1.0, length(vLocal.xy));
  float bubbles = noiseAt(vWorldPos.xz * 0.8 + time * 0.21).x + noiseAt(vWorldPos.xz * 1.1 - time * 0.17).y;
  return vec2(smoothstep(0.1, 0.7, fade * (0.2 + 0.6 * strength) + bubbles) * fade * 0.7 * vSkin.x, 1.0);
}

void main() {
  float strength = vSheet.w, foam = vSkin.x, eyeDistance = distance(cameraPosition, vWorldPos);
  vec2 liquid = vSkin.z < 0.5 ? sheetAt(strength) : vSkin.z < 1.5 ? churnAt(strength) : sprayAt(strength);
  float white = liquid.y * mix(0.06 * liquid.y * liquid.y, 1.0, foam);
  float opacity = mix(max(0.42, 1.0 - exp2(-0.005 / vSkin.y)), 0.85, white);
  vec3 colour = mix(vDye.rgb * (vLight + vDye.w * 0.3), mix(vLight, vLight.g * vec3(0.9, 1.05, 1.25), 0.45) * 0.9, white);
  colour = applyUnderwaterFog(applyFog(colour, eyeDistance, 1.0), vWorldPos);
  gl_FragColor = vec4(toDisplayColour(colour), clamp(liquid.x, 0.0, 1.0) * opacity * smoothstep(0.1, 0.4, eyeDistance));
}`;
