import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { FOG_FUNCTIONS, RAIN_FUNCTIONS, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';
import { UNDERSIDE_FUNCTIONS, UNDERWATER_FUNCTIONS } from './underwater-shader.ts';

export const WATER_VERTEX = /* glsl */ `
varying vec3 vWorldPos;
flat varying float vDepth;
void main() {
  vWorldPos = (modelMatrix * vec4(position, 1.0)).xyz;
  vDepth = modelMatrix[1].y;
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorldPos, 1.0);
}`;

/** The output has premultiplied alpha, so that reflections add to what shows through the water. */
export const WATER_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform vec3 dye;
uniform float time;
varying vec3 vWorldPos;
flat varying float vDepth;
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}
${RAIN_FUNCTIONS}
${FOG_FUNCTIONS}
${UNDERWATER_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}
${UNDERSIDE_FUNCTIONS}

// A sum of waves that cross at odd angles, each shorter than the last. Noise distorts them, so that no grid shows.
vec2 slopeAt(vec2 at, float eyeDistance) {
  at += (textureLod(noise, at * 0.05 + time * 0.004, 0.0).xy - 0.5) * 2.2;
  vec2 slope = vec2(0.0), direction = vec2(0.8, 0.6);
  float number = 2.6;
  for (int wave = 0; wave < 6; wave++) {
    slope += direction * cos(dot(at, direction) * number + time * sqrt(abs(number)) * 0.9) / (1.0 + eyeDistance * number * 0.004);
    direction = mat2(-0.74, 0.67, -0.67, -0.74) * direction;
    number *= 1.55;
  }
  return slope * 0.036;
}

void main() {
  float eyeDistance = distance(cameraPosition, vWorldPos);
  vec3 toEye = (cameraPosition - vWorldPos) / eyeDistance, up = vec3(0.0, 1.0, 0.0);
  vec2 slope = slopeAt(vWorldPos.xz, eyeDistance);
  float rain = textureLod(hues, volumeUv(vWorldPos), 0.0).a;
  if (rain > 0.0 && rainStopHeight(vWorldPos) < vWorldPos.y + 0.1) slope += ripplesAt(vWorldPos.xz, time, rain) * 0.2 / (1.0 + eyeDistance * 0.1);
  vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
  LightSum light = sumLights(ShadingPoint(vWorldPos, up, normal, toEye, 420.0));
  vec4 ambientSample = textureLod(air, volumeUv(vWorldPos + up * 0.42), 0.0);
  float facing = abs(dot(normal, toEye));

  if (toEye.y < 0.0) {
    gl_FragColor = undersideColour(vWorldPos, facing, slope, light.diffuse);
    return;
  }
  float mirror = 0.05 + 0.95 * pow(max(1.0 - facing, 0.0), 4.0);
  float clear = exp2(-1.1 * vDepth / (0.5 + 0.5 * toEye.y)) * (1.0 - mirror);
  vec3 around = HAZE * (1.0 + 0.8 * ambientSample.z + 12.0 * ambientSample.y * ambientSample.y) * (1.0 + 5.0 * slope.x) + light.bounce * 0.12;
  vec3 body = dye * (0.6 * light.diffuse + light.bounce + 0.1);
  vec3 colour = body * (1.0 - clear) + around * (0.12 + mirror) + light.specularSum * (1.5 + 9.0 * mirror);
  colour = mix(HAZE * (1.0 - clear), colour, exp2(-eyeDistance * 0.02));
  gl_FragColor = vec4(toDisplayColour(applyFog(colour, eyeDistance, 1.0 - clear)), 1.0 - clear);
}`;
