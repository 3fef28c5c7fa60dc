/** `applyUnderwaterFog` dims a colour by the water between its position and a camera that is under water. */
export const UNDERWATER_FUNCTIONS = /* glsl */ `
uniform vec4 murk;
// The number of times that a colour halves in each metre of water.
const float WATER_EXTINCTION = 0.45;

vec3 applyUnderwaterFog(vec3 colour, vec3 worldPos) {
  float depth = murk.w - cameraPosition.y;
  if (depth <= 0.0) return colour;
  float metres = distance(cameraPosition, worldPos) * depth / max(worldPos.y - cameraPosition.y, depth);
  vec3 hue = murk.rgb / max(max(murk.r, murk.g), max(murk.b, 1e-6));
  return mix(murk.rgb, colour * mix(hue, vec3(1.0), 0.25), exp2(-metres * WATER_EXTINCTION));
}`;

/** `undersideColour` draws a surface from below. Include it after the underwater and tone mapping functions. */
export const UNDERSIDE_FUNCTIONS = /* glsl */ `
vec4 undersideColour(vec3 worldPos, float facing, vec2 slope, vec3 light) {
  // From below, the world above shows only through a window overhead (Snell's window).
  float window = smoothstep(0.5, 0.8, facing) * exp2(-distance(cameraPosition, worldPos) * WATER_EXTINCTION);
  vec3 glow = murk.rgb * (1.6 + 9.0 * slope.x) + light * 0.05 * (1.0 + 9.0 * slope.y);
  return vec4(toDisplayColour(applyUnderwaterFog(glow, worldPos)), 1.0) * (1.0 - 0.85 * window);
}`;
