import { FACE_SPREAD, SHADOW_NEAR, TILES_ACROSS } from './atlas-layout.ts';
import { MAX_LAMPS } from './uniforms.ts';

/**
 * The one way to read a shadow map. ANGLE turns zero gradients into Direct3D's `SampleCmpLevelZero`. `texture` and
 * `textureLod` become `SampleCmp`, which Direct3D refuses in vertex shaders and in loops of varying length.
 */
export const SHADOW_FUNCTIONS = /* glsl */ `
float sampleShadow(highp sampler2DShadow map, vec3 at) { return textureGrad(map, at, vec2(0.0), vec2(0.0)); }`;

/** `gather` adds up the lamps and the moon at a point. It mirrors `lightAt` in game/light/light-model.ts. */
export const LIGHT_FUNCTIONS = /* glsl */ `
uniform vec4 lampPlaces[${MAX_LAMPS}], lampColours[${MAX_LAMPS}], lampRooms[${MAX_LAMPS}];
uniform highp usampler3D lampGrid;
uniform highp sampler2DShadow lampShadows, moonShadow;
uniform vec4 lampGridFrame, moon;
uniform mat4 moonMatrix;
uniform float lampShadowSize, moonTexel;
uniform bool lightOnly;

// Brighter than the game counts it, or it would not stand out from the fill, which is as blue.
const vec3 MOON_COLOUR = vec3(0.6, 1.0, 1.8) * 1.7;

struct Spot { vec3 place; vec3 plane; vec3 normal; vec3 toEye; float sharpness; };
struct Gathered { vec3 diffuse; vec3 glint; vec3 bounce; float counted; };

${SHADOW_FUNCTIONS}

float softly(highp sampler2DShadow map, vec3 at, float texel) {
  vec3 reach = vec3(0.72, 0.3, 0.0) * texel;
  return 0.25 * (sampleShadow(map, at + reach) + sampleShadow(map, at - reach)
    + sampleShadow(map, at + vec3(-reach.y, reach.xz)) + sampleShadow(map, at + vec3(reach.y, -reach.x, 0.0)));
}

float lampReaches(int lamp, vec3 ray, float radius) {
  vec3 size = abs(ray);
  // Across the face, up it, along its axis, and the first of that axis's two tiles.
  vec4 seen = size.x >= max(size.y, size.z) ? vec4(ray.z, ray.y, ray.x, 0.0)
    : size.y >= size.z ? vec4(ray.x, ray.z, ray.y, 2.0) : vec4(-ray.x, ray.y, ray.z, 4.0);
  float tile = float(lamp * 6) + seen.w + step(seen.z, 0.0);
  float row = floor((tile + 0.5) / ${TILES_ACROSS}.0);
  vec2 within = seen.xy / vec2(seen.z, abs(seen.z)) * ${0.5 / FACE_SPREAD} + 0.5;
  float far = radius + ${SHADOW_NEAR};
  float depth = (1.0 - ${SHADOW_NEAR} / max(abs(seen.z) - 0.015, 0.001)) * far / radius;
  vec2 at = (vec2(tile - row * ${TILES_ACROSS}.0, row) + within) / ${TILES_ACROSS}.0;
  return softly(lampShadows, vec3(at, depth), 1.0 / (lampShadowSize * ${TILES_ACROSS}.0));
}

float moonReaches(Spot spot) {
  vec3 at = (moonMatrix * vec4(spot.place + spot.plane * moonTexel * 1.6 + moon.xyz * 0.02, 1.0)).xyz;
  if (max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.499) return 1.0;
  return softly(moonShadow, vec3(at.xy, min(at.z, 1.0)), 1.0 / float(textureSize(moonShadow, 0).x));
}

void shine(inout Gathered sum, Spot spot, vec3 toLight, vec3 colour) {
  // Relief must not catch light that comes from behind its own wall.
  float facing = clamp(dot(spot.plane, toLight) * 12.0 + 0.4, 0.0, 1.0);
  // Wrapped, as rough surfaces are: a floor far from a torch then looks as lit as the gem says it is.
  sum.diffuse += colour * facing * max(dot(spot.normal, toLight) + 0.17 * (1.0 - dot(spot.plane, toLight)), 0.0);
  float aligned = max(dot(spot.normal, normalize(toLight + spot.toEye + 1e-6)), 0.0);
  float lobe = aligned / (spot.sharpness - aligned * spot.sharpness + aligned);
  sum.glint += colour * facing * lobe * lobe;
}

// Takes the lowest bit out of a mask that has one.
int takeLamp(inout uvec2 lamps) {
  bool low = lamps.x != 0u;
  uint word = low ? lamps.x : lamps.y;
  uint bit = word & (~word + 1u);
  lamps ^= low ? uvec2(bit, 0u) : uvec2(0u, bit);
  // A float's exponent is the number of the bit.
  return (floatBitsToInt(float(bit)) >> 23) - (low ? 127 : 95);
}

// Adds the light that a lamp's walls give back, and tells whether the lamp itself may shine on the spot.
bool bounce(inout Gathered sum, Spot spot, int lamp) {
  vec4 place = lampPlaces[lamp], room = lampRooms[lamp];
  vec3 ray = spot.place - place.xyz;
  float squared = dot(ray, ray), share = min(squared / (place.w * place.w), 1.0);
  // It is unshadowed, so it is kept to the lamp's own room.
  vec3 probe = ray + spot.plane * 0.4;
  vec3 outside = max(-floor(room.xyz) / 16.0 - probe, probe - fract(room.xyz) * 32.0);
  float indoors = 1.0 - smoothstep(-0.1, 0.55, max(outside.x, max(outside.y, outside.z)));
  sum.bounce += lampColours[lamp].rgb * (room.w * indoors * (1.0 - share) / (squared + 12.0));
  // The game counts the light at a point, whichever way a surface there faces. The picture need not ask about backs.
  return share < 1.0 && (lightOnly || dot(spot.plane, ray) < 0.035 * length(ray));
}

void shineLamp(inout Gathered sum, Spot spot, int lamp) {
  vec4 place = lampPlaces[lamp], colour = lampColours[lamp];
  vec3 ray = spot.place - place.xyz;
  float squared = dot(ray, ray), share = squared / (place.w * place.w), metres = length(ray);
  float window = (1.0 - share * share) * (1.0 - share * share);
  float light = window / (squared + 1.0) * lampReaches(lamp, ray + spot.plane * metres * 2.5 / lampShadowSize, place.w);
  sum.counted += light * colour.w;
  shine(sum, spot, -ray / max(metres, 0.001), colour.rgb * light);
}

Gathered gather(Spot spot) {
  Gathered sum = Gathered(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
  ivec3 cell = ivec3(floor((spot.place + spot.plane * 0.05 - lampGridFrame.xyz) * lampGridFrame.w));
  uvec2 near = texelFetch(lampGrid, clamp(cell, ivec3(0), textureSize(lampGrid, 0) - 1), 0).xy, faced = uvec2(0u);
  // Neighbouring pixels run in step, so each finds the lamps that it faces before any of them reads a shadow.
  while (near != uvec2(0u)) {
    uvec2 before = near;
    if (bounce(sum, spot, takeLamp(near))) faced |= before ^ near;
  }
  while (faced != uvec2(0u)) shineLamp(sum, spot, takeLamp(faced));
  if (moon.w > 0.0 && (lightOnly || dot(spot.plane, moon.xyz) > -0.035)) {
    float light = moon.w * moonReaches(spot);
    sum.counted += light;
    shine(sum, spot, moon.xyz, MOON_COLOUR * light);
  }
  // Strong light is held back in the picture, so that what is beside a fire keeps its detail and the flames stand out.
  sum.diffuse /= 1.0 + 0.6 * sum.counted;
  sum.glint /= 1.0 + 0.6 * sum.counted;
  sum.bounce /= 1.0 + 2.5 * sum.bounce.g;
  return sum;
}`;
