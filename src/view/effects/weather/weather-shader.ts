import { SHAFT_FUNCTIONS } from '../../lighting/shaft-shader.ts';

/**
 * The fog's froxel grid: cells across and up the screen, slices in depth, slices in a row of the atlas, and its range
 * in metres.
 */
export const FOG_GRID = { across: 64, up: 36, slices: 32, slicesInRow: 8, far: 44 };
/** Height in metres above the ambient volume from which the rain's occlusion map is drawn. */
export const RAIN_MAP_HEADROOM = 14;

const ROWS = FOG_GRID.slices / FOG_GRID.slicesInRow;

/** Declares the ambient and weather volumes. Include it before the other functions of this file. */
export const VOLUME_FUNCTIONS = /* glsl */ `
uniform highp sampler3D air, hues;
uniform vec3 airCorner, airSize;
uniform vec4 weather;

vec3 volumeUv(vec3 worldPos) { return (worldPos - airCorner) / airSize; }

// How far in front of a surface the volumes are sampled, in metres: past the cell that the surface itself lies in.
float volumeStandoff() { return min(1.2 * airSize.x / float(textureSize(air, 0).x), 1.5); }

// Scales a hue to the luminance of moonlit blue, so that only the room's ambient sets the amount of light.
vec3 fillColour(vec3 hue) { return 1.14 * (hue + 0.002) / dot(hue + 0.002, vec3(0.2126, 0.7152, 0.0722)); }`;

/** `fogAt` returns the light that fog adds between the camera and a point (rgb), and the transmittance (a). */
export const FOG_SAMPLING_FUNCTIONS = /* glsl */ `
uniform highp sampler2D mist;

vec4 fogSlice(vec2 cell, float slice) {
  vec2 tile = vec2(mod(slice, ${FOG_GRID.slicesInRow}.0), floor(slice / ${FOG_GRID.slicesInRow}.0));
  return textureLod(mist, (tile + cell) / vec2(${FOG_GRID.slicesInRow}.0, ${ROWS}.0), 0.0);
}

vec4 fogAt(vec2 screen, float eyeDistance) {
  if (weather.z == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
  const vec2 EDGE = 0.5 / vec2(${FOG_GRID.across}.0, ${FOG_GRID.up}.0);
  vec2 cell = clamp(screen, EDGE, 1.0 - EDGE);
  // The sample is taken a little short of the point, so that lit fog behind a wall does not glow through it.
  float depth = clamp(sqrt(max(eyeDistance / ${FOG_GRID.far}.0, 0.0)) * ${FOG_GRID.slices}.0 - 1.4, 0.0, ${FOG_GRID.slices - 1}.0);
  return mix(fogSlice(cell, floor(depth)), fogSlice(cell, ceil(depth)), fract(depth));
}`;

/** For fragment shaders: `applyFog` returns a colour as it is seen through the fog and the spotlights' shafts. */
export const FOG_FUNCTIONS = /* glsl */ `
${FOG_SAMPLING_FUNCTIONS}
${SHAFT_FUNCTIONS}

vec3 applyFog(vec3 colour, float eyeDistance, float cover) {
  vec4 fog = fogAt(gl_FragCoord.xy * weather.xy, eyeDistance);
  return colour * fog.a + (fog.rgb + shaftsAt(eyeDistance)) * cover;
}`;

export const RAIN_FUNCTIONS = /* glsl */ `
uniform highp sampler2D shelter;

// The height of the topmost surface that stops the rain.
float rainStopHeight(vec3 worldPos) {
  vec3 at = volumeUv(worldPos);
  return airCorner.y + (airSize.y + ${RAIN_MAP_HEADROOM}.0) * (1.0 - textureLod(shelter, vec2(at.x, 1.0 - at.z), 0.0).x);
}

vec3 hash3(vec3 seed) {
  uvec3 whole = uvec3(ivec3(floor(seed)) + 65536);
  uvec3 mixed = (whole.x * 7919u + whole.y * 104729u + whole.z * 15485863u) * uvec3(2654435761u, 2246822519u, 3266489917u);
  mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
  return vec3((mixed ^ (mixed >> 13u)) >> 8u) / 16777216.0;
}

// The slope of the ripples that raindrops make on water. Each square of a grid has one ripple at a time.
vec2 ripplesAt(vec2 worldPos, float seconds, float rain) {
  vec2 square = floor(worldPos * 3.0);
  float phase = seconds * 1.3 + hash3(vec3(square, 0.0)).x;
  vec3 randoms = hash3(vec3(square, phase));
  vec2 from = fract(worldPos * 3.0) - 0.35 - randoms.xy * 0.3;
  float age = fract(phase), separation = length(from) + 1e-4, off = (separation - age * 0.3) * 55.0;
  return from / separation * off * exp(-off * off * 0.25) * (1.0 - age) * (1.0 - age) * step(randoms.z, rain * 1.3);
}`;
