/**
 * `applyDeepWater` shows a surface through the deep water between it and an eye in the air, so that walls, piles and swimmers
 * fade with depth. It also draws the wet band above the waterline, and caustics. `DeepWaterBoxes` fills the texture.
 */
export const SUBMERGED_FUNCTIONS = /* glsl */ `
uniform highp sampler2D deepWaters;
uniform int deepWaterCount;

// A net of bright lines that sways, from 0 to 1.
float causticsAt(vec3 worldPos, float seconds) {
  vec2 at = vec2(worldPos.x + worldPos.z * 0.8, worldPos.y * 1.9 + (worldPos.z - worldPos.x * 0.3) * 0.7) * 3.4;
  at += sin(at.yx * 0.83 + seconds * vec2(0.9, 1.1)) + 0.5 * sin(at.yx * 1.9 - seconds * vec2(1.3, 0.7));
  float ridge = 1.0 - 0.5 * abs(sin(at.x) + sin(at.y));
  ridge *= ridge * ridge;
  return ridge * ridge;
}

vec3 applyDeepWater(vec3 colour, vec3 worldPos, float upward, float seconds) {
  vec3 ray = worldPos - cameraPosition, lit = colour;
  vec3 inverse = 1.0 / mix(ray, vec3(1e-5), lessThan(abs(ray), vec3(1e-5)));
  float wet = 0.0, caustics = 0.0, metres = 0.0;
  vec4 water = vec4(1.0);
  for (int index = 0; index < deepWaterCount; index++) {
    vec3 low = texelFetch(deepWaters, ivec2(0, index), 0).xyz, high = texelFetch(deepWaters, ivec2(1, index), 0).xyz;
    vec3 toLow = (low - cameraPosition) * inverse, toHigh = (high - cameraPosition) * inverse;
    vec3 enters = min(toLow, toHigh), leaves = max(toLow, toHigh);
    float inside = min(min(leaves.x, leaves.y), min(leaves.z, 1.0)) - max(max(enters.x, enters.y), max(enters.z, 0.0));
    float above = worldPos.y - high.y;
    if (inside > 0.0 && cameraPosition.y > high.y) {
      // Refraction steepens a glancing ray, so the path is never much longer than the way down.
      metres = max(metres, min(inside * length(ray), -above * 1.6) - above * 0.4);
      water = texelFetch(deepWaters, ivec2(2, index), 0);
    }
    if (all(greaterThan(worldPos, low - 0.02)) && all(lessThan(worldPos.xz, high.xz + 0.02))) {
      float lapping = 0.04 * sin(worldPos.x * 2.3 + worldPos.z * 1.9) + 0.02 * sin(worldPos.x * 7.1 - worldPos.z * 6.3);
      wet = max(wet, (1.0 - smoothstep(0.1, 0.22, above + lapping)) * smoothstep(-0.12, 0.0, above) * (1.0 - max(upward, 0.0)));
      // The surface throws light up onto the walls and the undersides of bridges, and down onto the bed.
      caustics = max(caustics, above < 0.0 ? 1.0 : (1.0 - smoothstep(0.0, 2.6, above)) * clamp(0.55 - upward, 0.0, 1.0));
    }
  }
  if (caustics > 0.0) lit *= (1.0 - 0.5 * wet) * (1.0 + caustics * (1.5 * causticsAt(worldPos, seconds) - 0.2));
  if (metres <= 0.0) return lit;
  // The colours that the water lacks are lost first.
  vec3 hue = water.rgb / max(max(water.r, water.g), max(water.b, 1e-6));
  vec3 clear = exp2(-metres / water.w * mix(vec3(1.7), vec3(0.8), smoothstep(0.15, 0.65, hue)));
  return lit * clear + water.rgb * 0.07 * (1.0 - clear);
}`;
