import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { FOG_FUNCTIONS, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';
import { SHORE_MAP } from './shore-map.ts';
import { UNDERSIDE_FUNCTIONS, UNDERWATER_FUNCTIONS } from './underwater-shader.ts';

export const SEA_VERTEX = /* glsl */ `
varying vec3 vWorldPos;
void main() {
  vWorldPos = (modelMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorldPos, 1.0);
  // The outer rings lie beyond the far plane, and are drawn just inside it.
  gl_Position.z = min(gl_Position.z, gl_Position.w * 0.999999);
}`;

/** The output has premultiplied alpha, so that the bed shows through the shallows. */
export const SEA_FRAGMENT = /* glsl */ `
uniform sampler2D noise, shore;
uniform vec4 shoreFrame, swimmable;
uniform vec3 dye;
uniform float time, swell;
varying vec3 vWorldPos;
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}
${FOG_FUNCTIONS}
${UNDERWATER_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}
${UNDERSIDE_FUNCTIONS}

vec4 noiseAt(vec2 at) { return textureLod(noise, at, 0.0) - 0.5; }

// Returns the slope (xy) and the height (z) of waves with sharp crests. A wave that is shorter than a few pixels is left
// out, and w is the share of those.
vec4 wavesAt(vec2 at, float pixel) {
  at += noiseAt(at * 0.004).xy * 9.0 + noiseAt(at * 0.02 + time * 0.003).zw * 0.9;
  vec4 sum = vec4(0.0);
  float number = 0.3;
  for (int wave = 0; wave < 12; wave++) {
    float turn = 0.9 + sin(float(wave) * 2.4) * (0.5 + 0.2 * float(wave));
    vec2 direction = vec2(cos(turn), sin(turn));
    // Noise bends each wave's crests and gathers them into groups, or they would look ruled.
    vec2 group = noiseAt(at * number * 0.004 + float(wave) * 0.37).xy;
    float phase = dot(at, direction) * number + time * sqrt(abs(number) * 5.0) + group.x * 9.0;
    float shown = 1.0 - smoothstep(0.8, 3.0, pixel * number), crest = exp(sin(phase) - 1.0);
    sum += vec4(direction * crest * cos(phase) * shown * max(0.0, 1.0 + 4.0 * group.y), (crest - 0.47) * shown * 0.3 / number, (1.0 - shown) / 12.0);
    at -= direction * crest * cos(phase) * 0.2 / number;
    number *= 1.5;
  }
  return sum;
}

// How much of the surface is foam: lines of surf that roll in, a fringe at the edge, and a few crests.
float foamAt(vec2 at, float offshore, float surge, float height, float pixel) {
  float lace = abs(noiseAt(at * 0.11 + surge * 0.012).x + 0.5 * noiseAt(at * 0.37 - time * 0.01).y);
  lace = mix(lace, 0.09, smoothstep(0.1, 0.9, pixel));
  float behind = fract(offshore * 0.24 + time * 0.13 + noiseAt(at * 0.012).z * 2.2);
  float surf = smoothstep(0.0, 0.05, behind) * exp2(-behind * 5.0) * (1.0 - smoothstep(1.5, 8.0, offshore));
  float fringe = exp2(-offshore * (1.1 - 0.4 * surge));
  float amount = (surf * 0.85 + fringe) * (0.4 + swell) + smoothstep(0.55, 1.1, height * (0.5 + swell)) * 0.3;
  return smoothstep(0.0, 0.55, amount - lace * 4.5) * min(1.0, amount * 1.6);
}

void main() {
  vec2 at = vWorldPos.xz;
  float pixel = sqrt(abs(length(dFdx(at)) * length(dFdy(at))));
  bool beyond = any(lessThan(at, swimmable.xy)) || any(greaterThan(at, swimmable.zw));
  // Beyond its own body, the sea stays out of cellars and sunken streets.
  if (beyond && textureLod(air, volumeUv(vWorldPos), 0.0).z < 0.9) discard;

  vec2 chart = (at - shoreFrame.xy) * shoreFrame.zw;
  vec2 sounding = mix(textureLod(shore, chart, 0.0).xy, vec2(1.0), smoothstep(0.46, 0.5, max(abs(chart.x - 0.5), abs(chart.y - 0.5))));
  float depth = sounding.x * ${SHORE_MAP.deepest}.0, offshore = sounding.y * ${SHORE_MAP.furthest}.0;
  float eyeDistance = distance(cameraPosition, vWorldPos);
  vec3 toEye = (cameraPosition - vWorldPos) / eyeDistance, up = vec3(0.0, 1.0, 0.0);
  vec4 waves = wavesAt(at, pixel);
  vec2 slope = waves.xy * (0.05 + 0.15 * swell);
  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
  // Waves that are too small to draw spread the glitter out instead.
  LightSum light = sumLights(ShadingPoint(vWorldPos, up, normal, toEye, mix(900.0, 70.0, sqrt(abs(waves.w)))));
  if (toEye.y < 0.0) {
    gl_FragColor = undersideColour(vWorldPos, abs(dot(normal, toEye)), slope * 0.4, light.diffuse);
    return;
  }

  vec3 mirrored = reflect(-toEye, normal);
  float rise = abs(mirrored.y) + 0.22 * waves.w;
  float mirror = 0.03 + 0.8 * pow(max(1.0 - max(dot(normal, toEye), 0.0) - 0.12 * waves.w, 0.0), 4.0);
  float halo = step(0.0001, moon.w) * 0.03 * exp(-distance(mirrored, moon.xyz) * 3.5);
  vec3 sky = mix(HAZE * 2.6, HAZE * 0.7, sqrt(clamp(rise, 0.0, 1.0))) + vec3(0.55, 0.75, 1.15) * halo;
  float clear = exp2(-1.5 * depth / (0.4 + 0.6 * toEye.y)) * (1.0 - mirror);
  vec3 lit = light.diffuse + light.bounce + vec3(0.05, 0.08, 0.14);
  vec3 body = dye * lit * (1.0 + 0.9 * waves.z) * mix(vec3(1.4, 1.7, 1.1), vec3(0.8), smoothstep(0.0, 4.0, depth));
  float sparkle = smoothstep(-0.1, 0.25, noiseAt(vec2(atan(toEye.x, toEye.z + 1e-5) * 2.0, toEye.y * 14.0 + time * 0.02)).x);
  vec3 glitter = light.specularSum * (0.25 + 3.0 * mirror) * mix(1.0, 0.15 + 1.1 * sparkle, smoothstep(0.1, 0.5, waves.w));
  vec3 colour = body * (1.0 - clear) + sky * (0.12 + mirror) + mix(glitter, vec3(glitter.g), 0.45);

  float surge = sin(time * 0.82 + noiseAt(at * 0.012).z * 14.0);
  float foam = foamAt(at, offshore, surge, waves.z, pixel);
  vec4 surface = mix(vec4(colour, 1.0 - clear), vec4(mix(lit, vec3(lit.g), 0.35) * 0.62, 1.0), foam * 0.9);
  surface.rgb = mix(HAZE * 1.5 * surface.a, surface.rgb, exp2(-eyeDistance * 0.0012));
  // The water draws back down a beach between waves.
  float wash = max(smoothstep(0.0, 0.06, depth - 0.07 * swell * (1.0 - surge)), 1.0 - smoothstep(0.0, 0.005, depth));
  gl_FragColor = vec4(toDisplayColour(applyFog(surface.rgb, eyeDistance, surface.a)), surface.a) * wash;
}`;
