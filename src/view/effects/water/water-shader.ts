import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { DEVELOP_FUNCTIONS } from '../../renderer/exposure.ts';
import { CLIMATE_FUNCTIONS, RAIN_FUNCTIONS, VEIL_FUNCTIONS } from '../weather/weather-shader.ts';
import { MURK_FUNCTIONS } from './murk-shader.ts';

export const WATER_VERTEX = /* glsl */ `
varying vec3 vPlace;
flat varying float vDepth;
void main() {
  vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
  vDepth = modelMatrix[1].y;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}`;

/** Its colour is premultiplied, so that reflections add to what shows through. */
export const WATER_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform vec3 dye;
uniform float time;
varying vec3 vPlace;
flat varying float vDepth;
${LIGHT_FUNCTIONS}
${CLIMATE_FUNCTIONS}
${RAIN_FUNCTIONS}
${VEIL_FUNCTIONS}
${MURK_FUNCTIONS}
${DEVELOP_FUNCTIONS}

// Waves that cross at odd angles, each shorter than the last. Noise bends them, so that no grid shows.
vec2 slopeAt(vec2 at, float away) {
  at += (textureLod(noise, at * 0.05 + time * 0.004, 0.0).xy - 0.5) * 2.2;
  vec2 slope = vec2(0.0), way = vec2(0.8, 0.6);
  float number = 2.6;
  for (int wave = 0; wave < 6; wave++) {
    slope += way * cos(dot(at, way) * number + time * sqrt(abs(number)) * 0.9) / (1.0 + away * number * 0.004);
    way = mat2(-0.74, 0.67, -0.67, -0.74) * way;
    number *= 1.55;
  }
  return slope * 0.036;
}

void main() {
  float away = distance(cameraPosition, vPlace);
  vec3 toEye = (cameraPosition - vPlace) / away, up = vec3(0.0, 1.0, 0.0);
  vec2 slope = slopeAt(vPlace.xz, away);
  float rain = textureLod(hues, inAir(vPlace), 0.0).a;
  if (rain > 0.0 && shelterAt(vPlace) < vPlace.y + 0.1) slope += ripplesAt(vPlace.xz, time, rain) * 0.2 / (1.0 + away * 0.1);
  vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
  Gathered light = gather(Spot(vPlace, up, normal, toEye, 420.0));
  vec4 here = textureLod(air, inAir(vPlace + up * 0.42), 0.0);
  float facing = abs(dot(normal, toEye));

  if (toEye.y < 0.0) {
    // From below, the world above shows only through a window overhead.
    float window = smoothstep(0.5, 0.8, facing) * exp2(-away * MURKINESS);
    vec3 glow = murk.rgb * (1.6 + 9.0 * slope.x) + light.diffuse * 0.05 * (1.0 + 9.0 * slope.y);
    gl_FragColor = vec4(develop(drown(glow, vPlace)), 1.0) * (1.0 - 0.85 * window);
    return;
  }
  float mirror = 0.05 + 0.95 * pow(max(1.0 - facing, 0.0), 4.0);
  float clear = exp2(-1.1 * vDepth / (0.5 + 0.5 * toEye.y)) * (1.0 - mirror);
  vec3 around = HAZE * (1.0 + 0.8 * here.z + 12.0 * here.y * here.y) * (1.0 + 5.0 * slope.x) + light.bounce * 0.12;
  vec3 body = dye * (0.6 * light.diffuse + light.bounce + 0.1);
  vec3 colour = body * (1.0 - clear) + around * (0.12 + mirror) + light.glint * (1.5 + 9.0 * mirror);
  colour = mix(HAZE * (1.0 - clear), colour, exp2(-away * 0.02));
  gl_FragColor = vec4(develop(veil(colour, away, 1.0 - clear)), 1.0 - clear);
}`;
