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
