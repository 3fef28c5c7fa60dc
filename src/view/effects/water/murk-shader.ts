/** `drown` dims a colour by the water between its place and an eye that is under water. */
export const MURK_FUNCTIONS = /* glsl */ `
uniform vec4 murk;
// Halvings a metre.
const float MURKINESS = 0.45;

vec3 drown(vec3 colour, vec3 place) {
  float depth = murk.w - cameraPosition.y;
  if (depth <= 0.0) return colour;
  float metres = distance(cameraPosition, place) * depth / max(place.y - cameraPosition.y, depth);
  vec3 hue = murk.rgb / max(max(murk.r, murk.g), max(murk.b, 1e-6));
  return mix(murk.rgb, colour * mix(hue, vec3(1.0), 0.25), exp2(-metres * MURKINESS));
}`;
