// Draws the surfaces of pools and of deep water. `tile-rows.ts` fills the attributes, and `TileStates` the texture.
import { LIQUID_CELL } from '../../../space/fields/liquid-grid.ts';
import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { FOG_FUNCTIONS, RAIN_FUNCTIONS, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';
import { REFLECTION_FUNCTIONS } from './reflection-shader.ts';
import { RING_SECONDS } from './rings.ts';
import { NO_SILL } from './tile-outline.ts';
import { TILE_ATTRIBUTES } from './tile-rows.ts';
import { EASING_TICKS, SLOTS_IN_ROW, SLOT_TEXELS } from './tile-states.ts';
import { UNDERSIDE_FUNCTIONS, UNDERWATER_FUNCTIONS } from './underwater-shader.ts';

const SHARED = /* glsl */ `
varying vec3 vWorldPos;
// The place in the tile from -0.5 to 0.5, and the depth.
varying vec3 vLocal;
// The current, and the slope of the surface.
varying vec4 vMotion;
// The cover of the tile and of its eight neighbours.
flat varying vec3 vCoverNorth, vCoverMiddle, vCoverSouth;
// The tint and the texture layer; repeats a metre, emission, clarity and least opacity; ripples, foam, sheen and
// solidity; the outline's colour and the glow.
flat varying vec4 vDye, vBody, vSkin, vAura;
flat varying vec2 vWalls;

// The weights of three cells in a quadratic B-spline. It rounds the cells' squares into one smooth outline.
vec3 splineWeights(float at) { return vec3(0.5 * (0.5 - at) * (0.5 - at), 0.75 - at * at, 0.5 * (0.5 + at) * (0.5 + at)); }`;

export const LIQUID_VERTEX = /* glsl */ `
attribute vec4 ${TILE_ATTRIBUTES.join(', ')};
uniform highp sampler2D tileStates;
uniform float clock;
${SHARED}

// The state is the surface, the depth and the current.
struct Tile { vec4 state; float cover; bool isFull; };

Tile tileAt(float slot) {
  int index = int(max(slot, 0.0));
  ivec2 texel = ivec2(index % ${SLOTS_IN_ROW} * ${SLOT_TEXELS}, index / ${SLOTS_IN_ROW});
  vec4 change = texelFetch(tileStates, texel + ivec2(2, 0), 0);
  vec2 eased = clamp((clock - change.x) / vec2(${EASING_TICKS.state}.0, ${EASING_TICKS.cover}.0), 0.0, 1.0);
  vec4 state = mix(texelFetch(tileStates, texel, 0), texelFetch(tileStates, texel + ivec2(1, 0), 0), eased.xxyy);
  return Tile(state, mix(change.y, change.z, eased.y), change.w > 0.5);
}

void main() {
  float slots[9] = float[](slots0.x, slots0.y, slots0.z, slots0.w, place.z, slots1.x, slots1.y, slots1.z, slots1.w);
  float sills[9] = float[](sills0.x, sills0.y, sills0.z, sills0.w, ${NO_SILL}.0, sills1.x, sills1.y, sills1.z, sills1.w);
  vec2 points[9] = vec2[](corners0.xy, vec2(0.0, reaches.x), corners0.zw, vec2(reaches.y, 0.0), vec2(0.0), vec2(reaches.z, 0.0), corners1.xy, vec2(0.0, reaches.w), corners1.zw);
  Tile own = tileAt(place.z);
  vec2 local = position.xy * 0.5;
  vec3 across = splineWeights(local.x), along = splineWeights(local.y);
  vec3 acrossSlope = vec3(local.x - 0.5, -2.0 * local.x, local.x + 0.5), alongSlope = vec3(local.y - 0.5, -2.0 * local.y, local.y + 0.5);
  float covers[9], joins[9];
  vec4 sum = vec4(0.0);
  vec2 slope = vec2(0.0), height = vec2(0.0);
  float total = 0.0;
  for (int at = 0; at < 9; at++) {
    int x = at % 3, z = at / 3;
    Tile other = tileAt(slots[at]);
    bool isThere = slots[at] >= 0.0;
    // Two surfaces become one as they rise over the sill between them.
    float lower = isThere ? min(own.state.x, other.state.x) : own.state.x - 1e3;
    joins[at] = at != 4 && isThere && other.isFull ? 0.0 : smoothstep(0.0, 0.02, lower - sills[at]);
    covers[at] = isThere ? other.cover : 0.0;
    float present = isThere ? joins[at] : 0.0, weight = across[x] * along[z] * present;
    sum += other.state * weight;
    total += weight;
    height += vec2(other.state.x, 1.0) * present * float((x == 1 || x == int(position.x + 1.0)) && (z == 1 || z == int(position.y + 1.0)));
    slope += vec2(acrossSlope[x] * along[z], across[x] * alongSlope[z]) * (other.state.x - own.state.x) * present;
  }
  // A wall mirrors the cover before it, so that the liquid reaches it.
  for (int at = 1; at < 9; at += 2) covers[at] = mix(own.cover, covers[at], joins[at]);
  for (int at = 0; at < 9; at += 2) {
    int side = 3 + at % 3, end = at / 3 * 3 + 1;
    float mirrored = (covers[side] * joins[side] + covers[end] * joins[end] + own.cover * 1e-3) / (joins[side] + joins[end] + 1e-3);
    covers[at] = mix(mirrored, covers[at], joins[at]);
  }
  vCoverNorth = vec3(covers[0], covers[1], covers[2]);
  vCoverMiddle = vec3(covers[3], covers[4], covers[5]);
  vCoverSouth = vec3(covers[6], covers[7], covers[8]);
  vLocal = vec3(local, sum.y / total);
  vMotion = vec4(sum.zw / total, slope / ${LIQUID_CELL});
  vDye = dye;
  vBody = body;
  vSkin = skinParams;
  vAura = aura;
  vWalls = walls.xy;

  vec2 plan = place.xy + points[int(position.x + 3.0 * position.y + 4.0)];
  vWorldPos = vec3(plan.x, height.x / height.y + place.w, plan.y);
  vec4 seen = viewMatrix * vec4(vWorldPos, 1.0);
  // A film is moved towards the eye by what the depth buffer cannot resolve, which grows with the square of the distance.
  seen.xyz *= 1.0 - min(length(seen.xyz) * 4e-5, 0.002);
  gl_Position = own.isFull ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * seen;
}`;

/** The output has premultiplied alpha, so that reflections add to what shows through the liquid. */
export const LIQUID_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform highp sampler2D rings;
uniform highp sampler2DArray colours, reliefs;
uniform float time, workLight;
uniform int ringCount;
${SHARED}
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}
${RAIN_FUNCTIONS}
${FOG_FUNCTIONS}
${UNDERWATER_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}
${UNDERSIDE_FUNCTIONS}
${REFLECTION_FUNCTIONS}
// The seconds for which a pattern is carried by the current, before a fresh copy has faded in over it.
const float CARRY = 0.9;

vec4 noiseAt(vec2 at) { return textureLod(noise, at, 0.0) - 0.5; }

// The slope of waves that cross at odd angles, each shorter than the last. Noise distorts them, so that no grid shows.
vec2 wavesAt(vec2 at, float number, float pixel) {
  at += noiseAt(at * number * 0.016 + time * 0.004).xy * 6.5 / number;
  vec2 slope = vec2(0.0), direction = vec2(0.8, 0.6);
  for (int wave = 0; wave < 6; wave++) {
    slope += direction * cos(dot(at, direction) * number + time * sqrt(abs(number)) * 0.9) * (1.0 - smoothstep(0.7, 3.0, pixel * number));
    direction = mat2(-0.74, 0.67, -0.67, -0.74) * direction;
    number *= 1.5;
  }
  return slope;
}

// The slope (xy) of the rings, and the height (z) of their crests.
vec3 ringsAt(vec3 at) {
  vec3 sum = vec3(0.0);
  for (int index = 0; index < ringCount; index++) {
    vec4 ring = texelFetch(rings, ivec2(index, 0), 0);
    vec2 from = at.xz - ring.xz;
    float radius = length(from) + 1e-4, behind = 0.12 + ring.w * 0.62 - radius, left = 1.0 - ring.w / ${RING_SECONDS}.0;
    if (behind < 0.0 || abs(at.y - ring.y) > 0.12) continue;
    float size = texelFetch(rings, ivec2(index, 1), 0).x * left * left * smoothstep(0.0, 0.05, behind) * exp2(-behind * 5.0);
    sum += vec3(from / radius * cos(behind * 42.0), max(sin(behind * 42.0), 0.0)) * size;
  }
  return sum;
}

void main() {
  vec2 at = vWorldPos.xz, dx = dFdx(at), dy = dFdy(at);
  float pixel = sqrt(abs(length(dx) * length(dy)));
  vec3 across = splineWeights(vLocal.x);
  float cover = dot(splineWeights(vLocal.y), vec3(dot(across, vCoverNorth), dot(across, vCoverMiddle), dot(across, vCoverSouth)));
  vec4 ragged = noiseAt(at * 0.13);
  float edge = cover + (ragged.x * 2.2 + noiseAt(at * 0.05).w * 1.6 + 0.25) * cover * (1.0 - cover) - 0.5;
  float wet = smoothstep(-0.02, 0.02, edge / (1.0 + pixel * 60.0));
  float damp = smoothstep(-0.4, -0.12, edge + ragged.y * 0.6 * min(1.0, cover * 6.0)) * (1.0 - vSkin.w * 0.6);
  if (damp + wet < 0.004) discard;

  float ripples = vSkin.x, solid = vSkin.w, depth = max(vLocal.z, 0.0), speed = length(vMotion.xy);
  float eyeDistance = distance(cameraPosition, vWorldPos);
  vec3 toEye = (cameraPosition - vWorldPos) / eyeDistance, up = vec3(0.0, 1.0, 0.0);
  // Two copies of each pattern drift with the current, half a period apart, and each fades out before it starts again.
  vec2 phases = fract(time / CARRY + ragged.z + vec2(0.0, 0.5));
  float later = abs(1.0 - 2.0 * phases.x);
  vec2 first = at - vMotion.xy * (phases.x - 0.5) * CARRY, second = at - vMotion.xy * (phases.y - 0.5) * CARRY;

  float stirred = smoothstep(0.0, 0.5, speed), deep = smoothstep(0.0, 0.2, depth);
  vec2 slope = wavesAt(at, 2.6, pixel) * mix(0.004, 0.013, deep);
  if (deep > 0.0) slope += wavesAt(at.yx, 13.0, pixel) * 0.006 * deep;
  if (speed > 0.003) slope += mix(wavesAt(first, 9.0, pixel), wavesAt(second + 3.7, 9.0, pixel), later) * stirred * 0.075;
  vec3 rippled = ringsAt(vWorldPos) / (1.0 + pixel * 30.0);
  slope += rippled.xy * 0.4;
  vec3 volumeCoord = volumeUv(vWorldPos + up * volumeStandoff());
  vec4 ambientSample = textureLod(air, volumeCoord, 0.0), climate = textureLod(hues, volumeCoord, 0.0);
  if (climate.a > 0.0 && rainStopHeight(vWorldPos) < vWorldPos.y + 0.1) slope += ripplesAt(at, time, climate.a) * 0.2 / (1.0 + eyeDistance * 0.1);
  slope *= ripples;

  vec3 own = vDye.rgb;
  if (vDye.w >= 0.0) {
    float repeats = pixel * vBody.x;
    vec3 paint = sampleMaterial(colours, first * vBody.x, vDye.w, repeats).rgb;
    if (speed > 0.003) paint = mix(paint, sampleMaterial(colours, second * vBody.x, vDye.w, repeats).rgb, later);
    own *= paint * paint;
    if (solid > 0.5) slope += (sampleMaterial(reliefs, at * vBody.x, vDye.w, repeats).xy - 0.5) * 1.2 + noiseAt(at * 0.3).zw * 0.12;
  }
  // The edge of a puddle curves down to the floor, and catches the light.
  float meniscus = wet * (1.0 - smoothstep(0.0, 0.13, edge));
  slope += noiseAt(at * 0.5).xy * (meniscus * 1.5 + (1.0 - wet) * 1.2);
  vec3 faceNormal = normalize(vec3(-vMotion.z, 1.0, -vMotion.w));
  vec3 normal = normalize(faceNormal + vec3(slope.x, 0.0, slope.y));
  LightSum light = sumLights(ShadingPoint(vWorldPos, faceNormal, normal, toEye, mix(40.0, mix(mix(2200.0, 600.0, max(deep, stirred)), 110.0, solid), wet)));
  float facing = abs(dot(normal, toEye));
  if (murk.w > cameraPosition.y && toEye.y < 0.0) {
    gl_FragColor = undersideColour(vWorldPos, facing, slope / (0.6 + 9.0 * length(slope)), light.diffuse) * wet;
    return;
  }

  vec3 fill = fillColour(climate.rgb) * (ambientSample.y * ambientSample.y + workLight + 0.014);
  vec3 lit = light.diffuse + light.bounce + fill / (1.0 + 9.0 * (light.bounce.g + light.diffuse.g));
  // A liquid mirrors more than it really would from above, so that a puddle can be seen in the dark.
  float mirror = mix(0.13, 1.0, pow(max(1.0 - facing, 0.0), 2.4)) * mix(0.95, 0.5, solid);
  vec3 ray = reflect(-toEye, normal);
  vec3 mirrored = reflectionAt(vWorldPos, vec3(ray.x, abs(ray.y), ray.z), eyeDistance, vWalls) + fill * 0.05;
  mirrored += light.specularSum * mix(2.4, 0.8, solid);
  vec4 swirl = noiseAt(at * 0.09 + ragged.zw * 0.12 + time * 0.002);
  vec3 bands = 0.55 + 0.33 * cos(swirl.x * 34.0 + facing * 7.0 + edge * 4.0 + vec3(0.0, 2.1, 4.2));
  float sheen = vSkin.z * smoothstep(-0.2, 0.2, swirl.y + 0.25 * (0.5 - edge));
  mirrored = mirrored * mix(vec3(1.0), 0.4 + 1.2 * bands, sheen * 0.8);

  float clear = exp2(-depth / vBody.z / (0.5 + 0.5 * abs(toEye.y))) * (1.0 - vBody.w);
  // A liquid that is seen into scatters back less light than a painted surface would, and more of it in its own colour.
  float limpid = smoothstep(0.01, 0.3, vBody.z) * (1.0 - vBody.w);
  vec3 scattered = mix(lit + vBody.y, mix(lit, lit.g * vec3(0.6, 1.2, 1.0), 0.7) * 0.45 + vBody.y * 0.2, limpid);
  vec3 colour = own * scattered * (1.0 - clear) * (1.0 - 0.7 * mirror) + mirrored * mirror;
  colour += bands * sheen * (0.022 * lit.g / (1.0 + lit.g) + 0.001) * (0.6 + mirror);
  colour += lit * (meniscus * 0.025 * (1.0 - vSkin.z) + rippled.z * 0.035 * ripples);
  // A wet floor is darker than a dry one.
  float opacity = 1.0 - clear * (1.0 - mirror) * mix(0.66, 0.92, max(solid, deep));

  float lace = mix(abs(noiseAt(first * 0.45).x) + abs(noiseAt(first * 1.3).y), abs(noiseAt(second * 0.55).z) + abs(noiseAt(second * 1.3).w), later);
  float froth = smoothstep(0.35, 2.1, speed) * smoothstep(0.002, 0.04, depth) + smoothstep(0.05, 0.7, length(vMotion.zw)) * stirred * smoothstep(0.002, 0.05, depth) * 0.55;
  float foam = vSkin.y * (1.0 - solid) * smoothstep(0.0, 0.7, froth * 0.8 - lace * 2.2) * 0.85;
  // Ice is cloudy, and white along its edge and its cracks.
  if (solid > 0.5) {
    vec4 crazing = abs(noiseAt(at * 0.06));
    float cracks = 1.0 - smoothstep(0.0, 1.0, min(abs(noiseAt(at * 0.05).x), abs(noiseAt(at * 0.08).y)) / (0.007 + pixel * 0.15));
    foam = max(0.7 * (1.0 - smoothstep(0.0, 0.35, edge + noiseAt(at * 1.1).x)), 0.8 * cracks * smoothstep(0.0, 0.06, crazing.z) / (1.0 + pixel * 40.0));
    colour *= 0.45 + 2.2 * crazing.w;
  }
  colour = mix(colour, mix(lit + fill * 0.6, lit.g * vec3(0.95, 1.1, 1.3), 0.4) * mix(1.0, 0.65, solid), foam);
  opacity = mix(opacity, 1.0, foam);

  if (vAura != vec4(0.0)) {
    float vein = abs(noiseAt(at * 0.12 + floor(time * 14.0) * 0.37).x);
    colour += vAura.rgb * (0.05 + meniscus * 0.5 + 1.2 * (1.0 - smoothstep(0.0, 0.012, vein)));
    colour += vec3(1.6, 0.28, 0.03) * vAura.w * (0.012 + smoothstep(0.5, 1.2, vAura.w * 0.55 + 0.4 + 3.0 * mix(noiseAt(first * 0.3).x, noiseAt(second * 0.3).x, later)));
  }

  colour = mix(light.specularSum * 0.05 * damp, colour, wet);
  opacity = mix(damp * 0.33, opacity, wet);
  // Colours are blended after tone mapping, so the layer is mapped at its full brightness and then faded.
  colour = mix(HAZE, colour / max(opacity, 0.02), exp2(-eyeDistance * 0.016));
  gl_FragColor = vec4(toDisplayColour(applyUnderwaterFog(applyFog(colour, eyeDistance, 1.0), vWorldPos)) * mix(opacity, sqrt(abs(opacity)), wet * 0.25), opacity);
}`;
