/** The fog's lattice: cells across and up the screen, slices in depth, and the metres that they reach. */
export const MIST = { across: 64, up: 36, slices: 32, slicesInRow: 8, far: 44 };
/** Metres above the air's box from which rain's shelter is seen. */
export const SHELTER_HEADROOM = 14;

const ROWS = MIST.slices / MIST.slicesInRow;

/** Where the rooms' weather is. It comes before the other functions of this file. */
export const CLIMATE_FUNCTIONS = /* glsl */ `
uniform highp sampler3D air, hues;
uniform vec3 airCorner, airSize;
uniform vec4 weather;

vec3 inAir(vec3 place) { return (place - airCorner) / airSize; }

// As bright as moonlit blue, whatever its hue: how much light there is, the room's ambient alone says.
vec3 fillColour(vec3 hue) { return 1.14 * (hue + 0.002) / dot(hue + 0.002, vec3(0.2126, 0.7152, 0.0722)); }`;

/** `mistAt` gives the light that the fog adds on the way to a point, and the share of that point's own which gets through. */
export const MIST_FUNCTIONS = /* glsl */ `
uniform highp sampler2D mist;

vec4 mistSlice(vec2 cell, float slice) {
  vec2 tile = vec2(mod(slice, ${MIST.slicesInRow}.0), floor(slice / ${MIST.slicesInRow}.0));
  return textureLod(mist, (tile + cell) / vec2(${MIST.slicesInRow}.0, ${ROWS}.0), 0.0);
}

vec4 mistAt(vec2 screen, float away) {
  if (weather.z == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
  const vec2 EDGE = 0.5 / vec2(${MIST.across}.0, ${MIST.up}.0);
  vec2 cell = clamp(screen, EDGE, 1.0 - EDGE);
  // A little short of the point, so that what lies behind a wall does not glow through it.
  float depth = clamp(sqrt(max(away / ${MIST.far}.0, 0.0)) * ${MIST.slices}.0 - 1.4, 0.0, ${MIST.slices - 1}.0);
  return mix(mistSlice(cell, floor(depth)), mistSlice(cell, ceil(depth)), fract(depth));
}`;

/** For a fragment shader: a colour as it is seen through the fog. */
export const VEIL_FUNCTIONS = /* glsl */ `
${MIST_FUNCTIONS}

vec3 veil(vec3 colour, float away, float cover) {
  vec4 fog = mistAt(gl_FragCoord.xy * weather.xy, away);
  return colour * fog.a + fog.rgb * cover;
}`;

export const RAIN_FUNCTIONS = /* glsl */ `
uniform highp sampler2D shelter;

// The height at which rain is stopped.
float shelterAt(vec3 place) {
  vec3 at = inAir(place);
  return airCorner.y + (airSize.y + ${SHELTER_HEADROOM}.0) * (1.0 - textureLod(shelter, vec2(at.x, 1.0 - at.z), 0.0).x);
}

vec3 lotOf(vec3 seed) {
  uvec3 whole = uvec3(ivec3(floor(seed)) + 65536);
  uvec3 mixed = (whole.x * 7919u + whole.y * 104729u + whole.z * 15485863u) * uvec3(2654435761u, 2246822519u, 3266489917u);
  mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
  return vec3((mixed ^ (mixed >> 13u)) >> 8u) / 16777216.0;
}

// The slope of the rings that drops make on water: one at a time in each square.
vec2 ripplesAt(vec2 place, float seconds, float rain) {
  vec2 square = floor(place * 3.0);
  float beat = seconds * 1.3 + lotOf(vec3(square, 0.0)).x;
  vec3 lot = lotOf(vec3(square, beat));
  vec2 from = fract(place * 3.0) - 0.35 - lot.xy * 0.3;
  float age = fract(beat), apart = length(from) + 1e-4, off = (apart - age * 0.3) * 55.0;
  return from / apart * off * exp(-off * off * 0.25) * (1.0 - age) * (1.0 - age) * step(lot.z, rain * 1.3);
}`;
