import { PENUMBRA } from '../../game/light/beam.ts';
import { FACE_SPREAD, SHADOW_NEAR, SPOT_SPLIT, TILES_ACROSS } from './atlas-layout.ts';
import { BOUNCE_MAP_MARGIN, MAX_BOUNCE_RADIUS } from './bounce-maps.ts';
import { GAS_FUNCTIONS } from './gas-shader.ts';
import { MAX_LAMPS } from './uniforms.ts';

/**
 * The one way to read a shadow map. ANGLE turns zero gradients into Direct3D's `SampleCmpLevelZero`. `texture` and
 * `textureLod` become `SampleCmp`, which Direct3D refuses in vertex shaders and in loops of varying length.
 */
export const SHADOW_FUNCTIONS = /* glsl */ `
float sampleShadow(highp sampler2DShadow map, vec3 at) { return textureGrad(map, at, vec2(0.0), vec2(0.0)); }`;

/** The lamps, their beams and their shadows. Both the lights and the shafts need them, so a shader may include them twice. */
export const LAMP_FUNCTIONS = /* glsl */ `
#ifndef LAMP_FUNCTIONS
#define LAMP_FUNCTIONS
uniform vec4 lampPlaces[${MAX_LAMPS}], lampColours[${MAX_LAMPS}], lampBeams[${MAX_LAMPS}];
uniform highp uvec4 spotlights;
uniform highp sampler2DShadow lampShadows;
uniform float lampShadowSize;

${SHADOW_FUNCTIONS}

// Percentage-closer filtering with four taps.
float sampleShadowPcf(highp sampler2DShadow map, vec3 at, float texel) {
  vec3 reach = vec3(0.72, 0.3, 0.0) * texel;
  return 0.25 * (sampleShadow(map, at + reach) + sampleShadow(map, at - reach)
    + sampleShadow(map, at + vec3(-reach.y, reach.xz)) + sampleShadow(map, at + vec3(reach.y, -reach.x, 0.0)));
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

float lampFalloff(float squared, float radius, float spread) {
  float share = squared / (radius * radius), window = max(1.0 - share * share, 0.0);
  return window * window / (squared * spread + 1.0);
}

float beamProfile(vec4 beam, vec3 direction) {
  return smoothstep(0.0, 1.0, (1.0 - (1.0 - dot(beam.xyz, direction)) / (2.0 * beam.w)) / max(${PENUMBRA} * (1.0 - beam.w), 1e-6));
}

// Converts a point of a tile, from -1 to 1, into a point of the atlas.
vec2 atlasCoords(float tile, vec2 within) {
  float row = floor((tile + 0.5) / ${TILES_ACROSS}.0);
  return (vec2(tile - row * ${TILES_ACROSS}.0, row) + within * ${0.5 / FACE_SPREAD} + 0.5) / ${TILES_ACROSS}.0;
}

float sampleLampShadow(vec3 at) { return sampleShadowPcf(lampShadows, at, 1.0 / (lampShadowSize * ${TILES_ACROSS}.0)); }

// The tangent of half a spotlight's cone.
float spotTangent(float spread) { return 2.0 * sqrt(max(spread - spread * spread, 0.0)) / (1.0 - 2.0 * spread); }

// Returns a ray's place in a spotlight's two tiles, and its depth in the near one and in the far one.
vec4 spotShadowCoords(int lamp, vec3 ray) {
  vec4 beam = lampBeams[lamp];
  vec3 right = normalize(vec3(1e-5 - beam.z, 0.0, beam.x));
  float along = max(dot(ray, beam.xyz), 0.001), radius = lampPlaces[lamp].w;
  vec2 within = vec2(dot(ray, right), dot(ray, cross(right, beam.xyz))) / (along * spotTangent(beam.w));
  vec2 near = vec2(${SHADOW_NEAR}, ${SPOT_SPLIT}.0), far = ${SPOT_SPLIT}.0 + vec2(0.0, radius);
  vec2 depths = (1.0 - near / max(along - 0.015, 0.001)) * far / (far - near) - 2.0 / 65536.0;
  return vec4(clamp(within, -1.0, 1.0), clamp(depths, 0.0, 1.0));
}

vec3 spotTile(int lamp, vec4 coords, bool far) {
  return vec3(atlasCoords(float(lamp * 6) + float(far), coords.xy), far ? coords.w : coords.z);
}

float spotVisibility(int lamp, vec3 ray) {
  vec4 coords = spotShadowCoords(lamp, ray);
  return sampleLampShadow(spotTile(lamp, coords, false)) * sampleLampShadow(spotTile(lamp, coords, true));
}
#endif`;

/** `sumLights` adds up the lamps and the moon at a point. It mirrors `lightAt` in game/light/light-model.ts. */
export const LIGHT_FUNCTIONS = /* glsl */ `
${LAMP_FUNCTIONS}
${GAS_FUNCTIONS}
uniform highp usampler3D lampGrid;
uniform highp sampler2DArray bounceMaps;
uniform highp sampler2DShadow moonShadow;
uniform vec4 lampGridFrame, moon;
uniform mat4 moonMatrix;
uniform float moonTexel;
uniform bool lightOnly;

// The moon's visibility beyond its shadow map. A shader that knows whether it is indoors sets it before sumLights.
float distantMoon = 1.0;
// Scales the optical depth of the gases between a light and the point.
float gasShadowing = 1.0;

// The moon is drawn brighter than the simulation counts it, or it would not stand out from the blue ambient fill.
const vec3 MOON_COLOUR = vec3(0.6, 1.0, 1.8) * 1.7;

struct ShadingPoint { vec3 worldPos; vec3 faceNormal; vec3 normal; vec3 toEye; float sharpness; };
// gameLight is the light as the simulation counts it, without colour, flicker or the surface's angle.
struct LightSum { vec3 diffuse; vec3 specularSum; vec3 bounce; float gameLight; };

float cubeVisibility(int lamp, vec3 ray, float radius) {
  vec3 size = abs(ray);
  // The coordinates across the cube face, up it and along its axis, and the first of that axis's two tiles.
  vec4 seen = size.x >= max(size.y, size.z) ? vec4(ray.z, ray.y, ray.x, 0.0)
    : size.y >= size.z ? vec4(ray.x, ray.z, ray.y, 2.0) : vec4(-ray.x, ray.y, ray.z, 4.0);
  float tile = float(lamp * 6) + seen.w + step(seen.z, 0.0);
  float far = radius + ${SHADOW_NEAR};
  float depth = (1.0 - ${SHADOW_NEAR} / max(abs(seen.z) - 0.015, 0.001)) * far / radius;
  return sampleLampShadow(vec3(atlasCoords(tile, seen.xy / vec2(seen.z, abs(seen.z))), depth));
}

float moonVisibility(ShadingPoint shading) {
  vec3 at = (moonMatrix * vec4(shading.worldPos + shading.faceNormal * moonTexel * 1.6 + moon.xyz * 0.02, 1.0)).xyz;
  if (max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.499) return distantMoon;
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

// Adds a lamp's bounce light, and returns whether the lamp may light the point directly.
bool addBounce(inout LightSum sum, ShadingPoint shading, int lamp) {
  vec4 sphere = lampPlaces[lamp], beam = lampBeams[lamp];
  vec3 ray = shading.worldPos - sphere.xyz;
  float squared = dot(ray, ray), metres = length(ray), reach = min(sphere.w, ${MAX_BOUNCE_RADIUS}.0);
  // Bounce light has no shadows, so it is confined to the lamp's own room.
  vec3 probe = shading.worldPos + shading.faceNormal * 0.4 - floor(sphere.xyz);
  vec4 room = textureLod(bounceMaps, vec3(probe.xz / (reach + ${BOUNCE_MAP_MARGIN}) * 0.5 + 0.5, float(lamp)), 0.0);
  float indoors = 1.0 - smoothstep(-0.1, 0.55, max(room.x, max(room.y - probe.y, probe.y - room.z)));
  sum.bounce += lampColours[lamp].rgb * (room.w * indoors * max(1.0 - squared / (reach * reach), 0.0) / (squared + 12.0));
  bool inBeam = metres < sphere.w && dot(beam.xyz, ray) >= (1.0 - 2.0 * beam.w) * metres;
  // The simulation counts light at a point whichever way the surface faces. Outside lightOnly, back faces are
  // skipped.
  return inBeam && (lightOnly || dot(shading.faceNormal, ray) < 0.035 * metres);
}

// Adds the bounce light of some lamps, and returns those that may light the point directly. Neighbouring pixels run in
// lockstep, so each finds these before any of them samples a shadow.
uvec2 addBounces(inout LightSum sum, ShadingPoint shading, uvec2 lamps) {
  uvec2 faced = uvec2(0u);
  while (lamps != uvec2(0u)) {
    uvec2 before = lamps;
    if (addBounce(sum, shading, popLamp(lamps))) faced |= before ^ lamps;
  }
  return faced;
}

void addLampLight(inout LightSum sum, ShadingPoint shading, int lamp, bool spot) {
  vec4 sphere = lampPlaces[lamp], colour = lampColours[lamp], beam = lampBeams[lamp];
  vec3 ray = shading.worldPos - sphere.xyz;
  float metres = max(length(ray), 0.001);
  vec3 bias = shading.faceNormal * metres * 2.5 / lampShadowSize;
  float lit = spot ? spotVisibility(lamp, ray + bias * spotTangent(beam.w) * 1.3) : cubeVisibility(lamp, ray + bias, sphere.w);
  float light = lit * lampFalloff(metres * metres, sphere.w, beam.w) * beamProfile(beam, ray / metres);
  if (light > 0.0) light *= exp(-gasShadowing * gasDepth(sphere.xyz, shading.worldPos));
  sum.gameLight += light * colour.w;
  addLight(sum, shading, -ray / metres, colour.rgb * light);
}

// Sums the moon, the lamps of the light grid and a mask of spotlights, which the grid does not list.
LightSum sumLightsWith(ShadingPoint shading, uvec2 spots) {
  LightSum sum = LightSum(vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
  ivec3 cell = ivec3(floor((shading.worldPos + shading.faceNormal * 0.05 - lampGridFrame.xyz) * lampGridFrame.w));
  uvec2 near = texelFetch(lampGrid, clamp(cell, ivec3(0), textureSize(lampGrid, 0) - 1), 0).xy;
  uvec2 faced = addBounces(sum, shading, near | spots), aimed = faced & spots;
  faced ^= aimed;
  while (faced != uvec2(0u)) addLampLight(sum, shading, popLamp(faced), false);
  while (aimed != uvec2(0u)) addLampLight(sum, shading, popLamp(aimed), true);
  if (moon.w > 0.0 && (lightOnly || dot(shading.faceNormal, moon.xyz) > -0.035)) {
    float light = moon.w * moonVisibility(shading);
    if (light > 0.0) light *= exp(-gasShadowing * gasDepth(shading.worldPos, shading.worldPos + moon.xyz * 200.0));
    sum.gameLight += light;
    addLight(sum, shading, moon.xyz, MOON_COLOUR * light);
  }
  // Strong light is compressed, so that surfaces beside a fire keep their detail and the flames stand out.
  sum.diffuse /= 1.0 + 0.6 * sum.gameLight;
  sum.specularSum /= 1.0 + 0.6 * sum.gameLight;
  sum.bounce /= 1.0 + 2.5 * sum.bounce.g;
  return sum;
}

LightSum sumLights(ShadingPoint shading) { return sumLightsWith(shading, spotlights.xy); }`;
