import { FACE_SPREAD, SHADOW_NEAR, TILES_ACROSS } from './atlas-layout.ts';
import { MAX_LAMPS } from './uniforms.ts';

/**
 * The one way to read a shadow map. ANGLE turns zero gradients into Direct3D's `SampleCmpLevelZero`. `texture` and
 * `textureLod` become `SampleCmp`, which Direct3D refuses in vertex shaders and in loops of varying length.
 */
export const SHADOW_FUNCTIONS = /* glsl */ `
float sampleShadow(highp sampler2DShadow map, vec3 at) { return textureGrad(map, at, vec2(0.0), vec2(0.0)); }`;

/** `sumLights` adds up the lamps and the moon at a point. It mirrors `lightAt` in game/light/light-model.ts. */
export const LIGHT_FUNCTIONS = /* glsl */ `
uniform vec4 lampPlaces[${MAX_LAMPS}], lampColours[${MAX_LAMPS}], lampRooms[${MAX_LAMPS}];
uniform highp usampler3D lampGrid;
uniform highp sampler2DShadow lampShadows, moonShadow;
uniform vec4 lampGridFrame, moon;
uniform mat4 moonMatrix;
uniform float lampShadowSize, moonTexel;
uniform bool lightOnly;

// The moon is drawn brighter than the simulation counts it, or it would not stand out from the blue ambient fill.
const vec3 MOON_COLOUR = vec3(0.6, 1.0, 1.8) * 1.7;

struct ShadingPoint { vec3 worldPos; vec3 faceNormal; vec3 normal; vec3 toEye; float sharpness; };
// gameLight is the light as the simulation counts it, without colour, flicker or the surface's angle.
struct LightSum { vec3 diffuse; vec3 specularSum; vec3 bounce; float gameLight; };

${SHADOW_FUNCTIONS}

// Percentage-closer filtering with four taps.
float sampleShadowPcf(highp sampler2DShadow map, vec3 at, float texel) {
  vec3 reach = vec3(0.72, 0.3, 0.0) * texel;
  return 0.25 * (sampleShadow(map, at + reach) + sampleShadow(map, at - reach)
    + sampleShadow(map, at + vec3(-reach.y, reach.xz)) + sampleShadow(map, at + vec3(reach.y, -reach.x, 0.0)));
}

float lampVisibility(int lamp, vec3 ray, float radius) {
  vec3 size = abs(ray);
  // The coordinates across the cube face, up it and along its axis, and the first of that axis's two tiles.
  vec4 seen = size.x >= max(size.y, size.z) ? vec4(ray.z, ray.y, ray.x, 0.0)
    : size.y >= size.z ? vec4(ray.x, ray.z, ray.y, 2.0) : vec4(-ray.x, ray.y, ray.z, 4.0);
  float tile = float(lamp * 6) + seen.w + step(seen.z, 0.0);
  float row = floor((tile + 0.5) / ${TILES_ACROSS}.0);
  vec2 within = seen.xy / vec2(seen.z, abs(seen.z)) * ${0.5 / FACE_SPREAD} + 0.5;
  float far = radius + ${SHADOW_NEAR};
  float depth = (1.0 - ${SHADOW_NEAR} / max(abs(seen.z) - 0.015, 0.001)) * far / radius;
  vec2 at = (vec2(tile - row * ${TILES_ACROSS}.0, row) + within) / ${TILES_ACROSS}.0;
  return sampleShadowPcf(lampShadows, vec3(at, depth), 1.0 / (lampShadowSize * ${TILES_ACROSS}.0));
}

float moonVisibility(ShadingPoint shading) {
  vec3 at = (moonMatrix * vec4(shading.worldPos + shading.faceNormal * moonTexel * 1.6 + moon.xyz * 0.02, 1.0)).xyz;
  if (max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.499) return 1.0;
  return sampleShadowPcf(moonShadow, vec3(at.xy, min(at.z, 1.0)), 1.0 / float(textureSize(moonShadow, 0).x));
}

void addLight(inout LightSum sum, ShadingPoint shading, vec3 toLight, vec3 colour) {
  // The normal map must not catch light that comes from behind the face.
  float facing = clamp(dot(shading.faceNormal, toLight) * 12.0 + 0.4, 0.0, 1.0);
  // Wrap lighting, as on a rough surface, makes a floor far from a torch look as lit as the light gem says it is.
  sum.diffuse += colour * facing * max(dot(shading.normal, toLight) + 0.17 * (1.0 - dot(shading.faceNormal, toLight)), 0.0);
  float aligned = max(dot(shading.normal, normalize(toLight + shading.toEye + 1e-6)), 0.0);
  float lobe = aligned / (shading.sharpness - aligned * shading.sharpness + aligned);
  sum.specularSum += colour * facing * lobe * lobe;
}

// Clears the lowest set bit of a mask that is not empty, and returns that bit's index.
int popLamp(inout uvec2 lamps) {
  bool low = lamps.x != 0u;
  uint word = low ? lamps.x : lamps.y;
  uint bit = word & (~word + 1u);
  lamps ^= low ? uvec2(bit, 0u) : uvec2(0u, bit);
  // The exponent of the bit, as a float, is its index.
  return (floatBitsToInt(float(bit)) >> 23) - (low ? 127 : 95);
}

// Adds a lamp's bounce light, and returns whether the lamp may light the point directly.
bool addBounce(inout LightSum sum, ShadingPoint shading, int lamp) {
  vec4 sphere = lampPlaces[lamp], room = lampRooms[lamp];
  vec3 ray = shading.worldPos - sphere.xyz;
  float squared = dot(ray, ray), share = min(squared / (sphere.w * sphere.w), 1.0);
  // Bounce light has no shadows, so it is confined to the lamp's own room.
  vec3 probe = ray + shading.faceNormal * 0.4;
  vec3 outside = max(-floor(room.xyz) / 16.0 - probe, probe - fract(room.xyz) * 32.0);
  float indoors = 1.0 - smoothstep(-0.1, 0.55, max(outside.x, max(outside.y, outside.z)));
  sum.bounce += lampColours[lamp].rgb * (room.w * indoors * (1.0 - share) / (squared + 12.0));
  // The simulation counts light at a point whichever way the surface faces. Outside lightOnly, back faces are
  // skipped.
  return share < 1.0 && (lightOnly || dot(shading.faceNormal, ray) < 0.035 * length(ray));
}

void addLampLight(inout LightSum sum, ShadingPoint shading, int lamp) {
  vec4 sphere = lampPlaces[lamp], colour = lampColours[lamp];
  vec3 ray = shading.worldPos - sphere.xyz;
  float squared = dot(ray, ray), share = squared / (sphere.w * sphere.w), metres = length(ray);
  float window = (1.0 - share * share) * (1.0 - share * share);
  float light = window / (squared + 1.0) * lampVisibility(lamp, ray + shading.faceNormal * metres * 2.5 / lampShadowSize, sphere.w);
  sum.gameLight += light * colour.w;
  addLight(sum, shading, -ray / max(metres, 0.001), colour.rgb * light);
}

LightSum sumLights(ShadingPoint shading) {
  LightSum sum = LightSum(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
  ivec3 cell = ivec3(floor((shading.worldPos + shading.faceNormal * 0.05 - lampGridFrame.xyz) * lampGridFrame.w));
  uvec2 near = texelFetch(lampGrid, clamp(cell, ivec3(0), textureSize(lampGrid, 0) - 1), 0).xy, faced = uvec2(0u);
  // Neighbouring pixels run in lockstep, so each finds the lamps that it faces before any of them samples a shadow.
  while (near != uvec2(0u)) {
    uvec2 before = near;
    if (addBounce(sum, shading, popLamp(near))) faced |= before ^ near;
  }
  while (faced != uvec2(0u)) addLampLight(sum, shading, popLamp(faced));
  if (moon.w > 0.0 && (lightOnly || dot(shading.faceNormal, moon.xyz) > -0.035)) {
    float light = moon.w * moonVisibility(shading);
    sum.gameLight += light;
    addLight(sum, shading, moon.xyz, MOON_COLOUR * light);
  }
  // Strong light is compressed, so that surfaces beside a fire keep their detail and the flames stand out.
  sum.diffuse /= 1.0 + 0.6 * sum.gameLight;
  sum.specularSum /= 1.0 + 0.6 * sum.gameLight;
  sum.bounce /= 1.0 + 2.5 * sum.bounce.g;
  return sum;
}`;
