import { GAS_FUNCTIONS } from '../../lighting/gas-shader.ts';
import { SHAFT_FUNCTIONS } from '../../lighting/shaft-shader.ts';

/** A grid of froxels: cells across and up the screen, slices in depth, and the row of the atlas at which it starts. */
export interface FroxelGrid {
  readonly across: number;
  readonly up: number;
  readonly slices: number;
  readonly bottom: number;
}

/** How far the froxels reach in metres, and how many slices lie in a row of the atlas. */
export const FROXEL_RANGE = 44;
export const SLICES_IN_ROW = 8;
export const FOG_GRID: FroxelGrid = { across: 64, up: 36, slices: 32, bottom: 0 };
/** Gases have shapes, and so need a finer grid than fog. It lies above the fog's in the atlas. */
export const GAS_GRID: FroxelGrid = {
  across: 160,
  up: 90,
  slices: 48,
  bottom: (FOG_GRID.up * FOG_GRID.slices) / SLICES_IN_ROW,
};
export const COARSE_GAS_GRID: FroxelGrid = { ...GAS_GRID, across: GAS_GRID.across / 2, up: GAS_GRID.up / 2 };
/** Height in metres above the ambient volume from which the rain's occlusion map is drawn. */
export const RAIN_MAP_HEADROOM = 14;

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

/** `fogAt` returns the light that fog and gases add between the camera and a point (rgb), and the transmittance (a). */
export const FOG_SAMPLING_FUNCTIONS = /* glsl */ `
uniform highp sampler2D mist;
${GAS_FUNCTIONS}
const vec4 CLEAR_AIR = vec4(0.0, 0.0, 0.0, 1.0);

// The sum from the camera to the far side of a slice.
vec4 froxelSum(vec2 screen, float slice, vec2 tile, float bottom) {
  vec2 corner = vec2(mod(slice, ${SLICES_IN_ROW}.0), floor(slice / ${SLICES_IN_ROW}.0)) * tile + vec2(0.0, bottom);
  return textureLod(mist, (corner + clamp(screen * tile, vec2(0.5), tile - 0.5)) / vec2(textureSize(mist, 0)), 0.0);
}

// A distance, as a fraction of the slices.
float froxelDepth(float eyeDistance) { return sqrt(max(eyeDistance / ${FROXEL_RANGE}.0, 0.0)); }

vec4 weatherFogAt(vec2 screen, float eyeDistance) {
  if (weather.z == 0.0) return CLEAR_AIR;
  const vec2 TILE = vec2(${FOG_GRID.across}.0, ${FOG_GRID.up}.0);
  // The sample is taken a little short of the point, so that lit fog behind a wall does not glow through it.
  float depth = clamp(froxelDepth(eyeDistance) * ${FOG_GRID.slices}.0 - 1.4, 0.0, ${FOG_GRID.slices - 1}.0);
  return mix(froxelSum(screen, floor(depth), TILE, 0.0), froxelSum(screen, ceil(depth), TILE, 0.0), fract(depth));
}

float gasSliceAt(float eyeDistance) { return min(froxelDepth(eyeDistance) * ${GAS_GRID.slices}.0, ${GAS_GRID.slices - 0.001}); }

// The gases up to a slice, and through a share of that slice's optical depth.
vec4 gasUpTo(vec2 screen, float slice, float share) {
  vec2 tile = floor(vec2(${GAS_GRID.across / GAS_GRID.up}, 1.0) * gasSize.w + 0.5);
  vec4 front = slice < 1.0 ? CLEAR_AIR : froxelSum(screen, slice - 1.0, tile, ${GAS_GRID.bottom}.0);
  vec4 back = froxelSum(screen, slice, tile, ${GAS_GRID.bottom}.0);
  float through = clamp(back.a / max(front.a, 1e-4), 1e-4, 0.999);
  return mix(front, back, (1.0 - pow(max(through, 0.0), share)) / (1.0 - through));
}

vec4 fogAt(vec2 screen, float eyeDistance) {
  vec4 fog = weatherFogAt(screen, eyeDistance);
  if (gasSize.w == 0.0) return fog;
  float slice = gasSliceAt(eyeDistance);
  vec4 gas = gasUpTo(screen, floor(slice), fract(slice));
  return vec4(fog.rgb * gas.a + gas.rgb, fog.a * gas.a);
}`;

/** For fragment shaders: `applyFog` returns a colour as it is seen through fog, gases and the spotlights' shafts. */
export const FOG_FUNCTIONS = /* glsl */ `
${FOG_SAMPLING_FUNCTIONS}
${SHAFT_FUNCTIONS}

// Only the gas in front of a surface counts, so none shows through a wall that cuts a froxel in two.
vec4 gasBefore(vec2 screen, float eyeDistance) {
  if (gasSize.w == 0.0) return CLEAR_AIR;
  vec3 sight = normalize(vec3((screen * 2.0 - 1.0) * shafts.xy, -1.0)) * mat3(viewMatrix);
  float slice = floor(gasSliceAt(eyeDistance));
  vec2 ends = (slice + vec2(0.0, 1.0)) / ${GAS_GRID.slices}.0;
  ends *= ends * ${FROXEL_RANGE}.0;
  float surface = min(eyeDistance, ends.y);
  vec4 metres = vec4(mix(vec2(ends.x), vec2(surface), vec2(0.25, 0.75)), mix(vec2(surface), vec2(ends.y), vec2(0.25, 0.75)));
  float before = (surface - ends.x) * (gasExtinctionAt(cameraPosition + sight * metres.x) + gasExtinctionAt(cameraPosition + sight * metres.y));
  float behind = (ends.y - surface) * (gasExtinctionAt(cameraPosition + sight * metres.z) + gasExtinctionAt(cameraPosition + sight * metres.w));
  return gasUpTo(screen, slice, before / (before + behind + 1e-4));
}

vec3 applyFog(vec3 colour, float eyeDistance, float cover) {
  vec2 screen = gl_FragCoord.xy * weather.xy;
  vec4 fog = weatherFogAt(screen, eyeDistance), gas = gasBefore(screen, eyeDistance);
  return (colour * fog.a + (fog.rgb + shaftsAt(eyeDistance)) * cover) * gas.a + gas.rgb * cover;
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
