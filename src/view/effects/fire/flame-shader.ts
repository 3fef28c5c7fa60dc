import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { FOG_SAMPLING_FUNCTIONS, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';

/** The seconds in which a new tongue grows to its full size. */
const GROWTH_SECONDS = 0.5;

const VARYINGS = /* glsl */ `
varying vec2 vCoord;
// Metres in front of the surface that burns.
varying float vClearance;
flat varying vec3 vCore, vEdge;
// Opacity, a seed, the phase of the tongue's cycle, and its length in metres.
flat varying vec4 vState;`;

/** A tongue is a quad that turns about its axis. It swells, tears off and starts again nearby, by time alone. */
export const FLAME_VERTEX = /* glsl */ `
attribute vec4 rootAndWidth, axisAndLength, normalAndBirth, coreAndSeed, edgeAndOpacity;
uniform float time;
uniform bool dims;
${VARYINGS}
${VOLUME_FUNCTIONS}
${FOG_SAMPLING_FUNCTIONS}

void main() {
  float seed = coreAndSeed.w, cycles = time * (0.8 + 0.5 * seed) + seed * 31.0, phase = fract(cycles);
  vec3 dice = fract(sin(mod(floor(cycles), 97.0) * vec3(12.9, 4.7, 7.3) + seed * vec3(78.2, 41.3, 19.1)) * 437.5);
  float grown = 0.25 + 0.75 * smoothstep(0.0, ${GROWTH_SECONDS}, abs(time - normalAndBirth.w));
  float width = rootAndWidth.w * grown, reach = axisAndLength.w * grown * (0.6 + 0.4 * dice.y) * (0.62 + 0.38 * phase);
  vec3 normal = normalAndBirth.xyz, wander = (dice - 0.5) * 0.16;
  vec3 root = rootAndWidth.xyz + wander - normal * dot(wander, normal);
  vec3 middle = root + axisAndLength.xyz * reach * 0.4;
  float eyeDistance = max(distance(cameraPosition, middle), 1e-4);
  vec3 toEye = (cameraPosition - middle) / eyeDistance;

  // Seen along its axis, a tongue leans aside, or it would shrink to a line.
  vec3 screenUp = vec3(viewMatrix[0].y, viewMatrix[1].y, viewMatrix[2].y);
  float endOn = dot(axisAndLength.xyz, toEye);
  vec3 aside = abs(axisAndLength.y) > 0.7 ? screenUp : normal;
  vec3 axis = normalize(axisAndLength.xyz + aside * 0.7 * endOn * endOn + 1e-5);
  vec3 right = normalize(cross(axis, toEye) + 1e-6);
  float along = position.y * 0.5 + 0.5;
  vec3 point = root + axis * (along - 0.06) * reach + right * (position.x * 0.5 * width + (dice.x - 0.5) * 0.3 * along * reach);
  vCoord = vec2(position.x, along);
  vClearance = dot(point - rootAndWidth.xyz, normal) + 0.35 * width * (1.0 - max(normal.y, 0.0));
  // It is moved towards the camera at the same screen size, so that trim on the surface does not slice it.
  point = mix(point, cameraPosition, min(width * 0.35 / eyeDistance, 0.4));
  gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);

  vec4 seen = projectionMatrix * viewMatrix * vec4(middle, 1.0);
  float clear = fogAt(seen.xy / max(seen.w, 0.01) * 0.5 + 0.5, eyeDistance).a;
  // A flame shows far through smoke, and must not dim the smoke in front of it.
  clear = dims ? clear * clear : sqrt(max(clear, 0.0));
  vCore = coreAndSeed.rgb;
  vEdge = edgeAndOpacity.rgb;
  vState = vec4(edgeAndOpacity.w * clear * smoothstep(0.2, 0.8, eyeDistance), dice.z, phase, reach);
}`;

/**
 * The first pass dims what is behind the flames, or they would be lost against the walls that they light. The second
 * screens their light on, so that tongues join into one body in any order, and a deep fire goes yellow but never white.
 */
export const FLAME_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform bool dims;
${VARYINGS}
${TONE_MAPPING_FUNCTIONS}

void main() {
  float up = clamp(vCoord.y, 0.0, 1.0), seed = vState.y, phase = vState.z;
  // Eddies speed up as they rise, and a long tongue holds more of them.
  vec2 uv = vec2(vCoord.x * 0.13 + seed * 7.0, sqrt(max(up + 0.15, 0.0)) * (0.22 + 0.17 * vState.w) - phase * 0.42 + seed * 3.0);
  vec3 eddy = textureLod(noise, uv, 0.0).xyz - 0.5;
  float lick = textureLod(noise, uv * vec2(2.4, 0.9) + eddy.xy * 0.16 - vec2(0.0, phase * 0.2), 0.0).w - 0.5;
  float across = vCoord.x + eddy.x * 2.2 * up;
  float halfWidth = 0.9 * pow(max(1.0 - up, 0.0), 0.85) * (0.45 + 0.55 * smoothstep(0.0, 0.28, up)) + 0.03;
  float heat = (1.0 - across * across / (halfWidth * halfWidth)) * (0.8 - up * 0.5) + (eddy.y * 0.8 + lick * 1.7) * (0.8 + up * 0.7);
  // At the end of its cycle, it burns away from the root.
  heat -= smoothstep(0.55, 1.0, phase) * (1.2 - up * 0.6);
  heat = clamp(heat, 0.0, 1.0) * (1.0 - smoothstep(0.7, 1.0, abs(vCoord.x))) * (1.0 - smoothstep(0.85, 1.0, up));
  float cover = smoothstep(0.02, 0.34, heat) * smoothstep(0.0, 0.24, up - 0.14 * across * across + min(lick, 0.0) * 0.5) * smoothstep(0.0, 0.12, vClearance);
  cover *= vState.x * smoothstep(0.0, 0.25, phase) * (1.0 - smoothstep(0.85, 1.0, phase));
  vec3 colour = toDisplayColour(vEdge * (0.2 + 0.25 * heat) + vCore * 0.5 * heat * heat * cover);
  // Screening raises the weakest channel most, so that one is held down.
  colour *= mix(vec3(1.0), colour / max(max(colour.r, colour.g), max(colour.b, 0.01)), 0.8);
  gl_FragColor = dims ? vec4(0.0, 0.0, 0.0, cover * 0.6) : vec4(colour * cover * 0.86, 0.0);
}`;
