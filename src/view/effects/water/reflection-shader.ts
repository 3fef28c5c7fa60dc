import { TEXTURE_SIZE } from '../../materials/textures.ts';

/**
 * `reflectionAt` returns what a level surface mirrors, with no second pass over the scene. It marches the mirrored ray through
 * the ambient volume, and lights what it finds as a wall of the liquid's own room. Include it after the light and volume functions.
 */
export const REFLECTION_FUNCTIONS = /* glsl */ `
const int REFLECTION_STEPS = 18;
// The openness at the face of a wall, and the height above a floor from which the floor no longer lowers it.
const float WALL_OPENNESS = 0.56, FLOOR_CLEARANCE = 0.4;

vec4 airAt(vec3 worldPos) { return textureLod(air, volumeUv(worldPos), 0.0); }

// The volume is open again beyond the rooms. From indoors, that is rock.
bool isSolid(vec4 found, float outdoors) { return found.x < WALL_OPENNESS || (found.z > 0.998 && outdoors < 0.5); }

// Reads a layer of a material texture, for a pixel that covers some repeats. The coordinates of a mirrored or drifting
// pattern jump between pixels, which an anisotropic filter must not see, so this filters for itself.
vec4 sampleMaterial(highp sampler2DArray layers, vec2 at, float layer, float repeats) {
  int level = int(clamp(log2(max(repeats * ${TEXTURE_SIZE}.0, 1.0)) + 0.5, 0.0, 7.0)), size = ${TEXTURE_SIZE} >> level;
  vec2 texel = fract(at) * float(size) + float(size) - 0.5, share = fract(texel);
  ivec4 corners = (ivec4(texel, texel) + ivec4(0, 0, 1, 1)) % size;
  int index = int(layer + 0.5);
  vec4 low = mix(texelFetch(layers, ivec3(corners.xy, index), level), texelFetch(layers, ivec3(corners.zy, index), level), share.x);
  vec4 high = mix(texelFetch(layers, ivec3(corners.xw, index), level), texelFetch(layers, ivec3(corners.zw, index), level), share.x);
  return mix(low, high, share.y);
}

uvec2 lampsAt(vec3 worldPos) {
  ivec3 cell = ivec3(floor((worldPos - lampGridFrame.xyz) * lampGridFrame.w));
  return texelFetch(lampGrid, clamp(cell, ivec3(0), textureSize(lampGrid, 0) - 1), 0).xy;
}

// The flames that a ray passes within its first metres. A far one is drawn larger and fainter, or it would sparkle.
vec3 flamesAlong(vec3 from, vec3 ray, float metres, float eyeDistance) {
  uvec2 lamps = lampsAt(from + vec3(0.0, 0.1, 0.0)) | lampsAt(from + ray * max(metres - 0.4, 0.1)) | lampsAt(from + ray * metres * 0.5);
  vec3 sum = vec3(0.0);
  while (lamps != uvec2(0u)) {
    int lamp = popLamp(lamps);
    vec3 toLamp = lampPlaces[lamp].xyz - from;
    float along = dot(toLamp, ray), size = 0.06 + 0.006 * (along + eyeDistance);
    vec3 miss = (toLamp - ray * along) * vec3(1.0, 0.55, 1.0) / size;
    float near = 1.0 / (1.0 + dot(miss, miss));
    if (along > 0.5 && along < metres + 0.9) sum += lampColours[lamp].rgb * near * near * 0.28 / size;
  }
  return sum;
}

vec3 skyAlong(vec3 ray) {
  float separation = distance(ray, moon.xyz);
  float glow = 0.9 * exp(-separation * separation * 260.0) + 0.07 * exp(-separation * 9.0) + 0.03 * exp(-separation * 2.2);
  return mix(HAZE * 3.4, HAZE * 1.6, sqrt(max(ray.y, 0.0))) + vec3(0.6, 0.78, 1.15) * glow * step(0.0001, moon.w);
}

// The walls are a texture layer and its repeats a metre.
vec3 reflectionAt(vec3 from, vec3 ray, float eyeDistance, vec2 walls) {
  float metres = 0.0, stride = 0.35, outdoors = airAt(from + vec3(0.0, FLOOR_CLEARANCE, 0.0)).z;
  float lowest = from.y + FLOOR_CLEARANCE;
  bool isHit = false;
  vec4 found = vec4(1.0);
  vec3 at = from;
  for (int count = 0; count < REFLECTION_STEPS; count++) {
    at = from + ray * (metres + stride);
    found = airAt(vec3(at.x, max(at.y, lowest), at.z));
    isHit = isSolid(found, outdoors);
    if (isHit || found.z > 0.998) break;
    metres += stride;
    stride = min(stride * 1.25, 1.0);
    outdoors = found.z;
  }
  if (!isHit) return mix(HAZE * 0.8, skyAlong(ray), smoothstep(0.2, 0.7, outdoors)) + flamesAlong(from, ray, metres + 4.0, eyeDistance);

  for (int halving = 0; halving < 4; halving++) {
    stride *= 0.5;
    at = from + ray * (metres + stride);
    if (!isSolid(airAt(vec3(at.x, max(at.y, lowest), at.z)), outdoors)) metres += stride;
  }
  at = from + ray * metres;
  vec3 probe = vec3(at.x, max(at.y, lowest), at.z);
  vec2 nudge = vec2(0.3, 0.0);
  vec3 opening = vec3(airAt(probe + nudge.xyy).x - airAt(probe - nudge.xyy).x, 0.0, airAt(probe + nudge.yyx).x - airAt(probe - nudge.yyx).x);
  float overhead = smoothstep(0.0, 0.25, airAt(probe - nudge.yxy).x - airAt(probe + nudge.yxy).x - 0.5 * length(opening));
  vec3 normal = normalize(opening - ray * 0.25 - vec3(0.0, overhead, 0.0));
  LightSum light = sumLightsWith(ShadingPoint(at + normal * 0.15, normal, normal, -ray, 1.0), uvec2(0u));
  vec3 fill = fillColour(textureLod(hues, volumeUv(probe), 0.0).rgb) * (found.y * found.y + 0.012) * 0.7;
  vec2 onWall = vec2(abs(normal.x) > abs(normal.z) ? at.z : at.x, at.y);
  vec3 paint = sampleMaterial(colours, onWall * walls.y, walls.x, (0.01 + 0.004 * (metres + eyeDistance)) * walls.y).rgb;
  // Light is compressed, because a wall's place is too rough for the bright spot beside a lamp.
  vec3 wall = mix(1.25 * paint * paint, vec3(0.05), overhead) * (light.diffuse / (1.0 + 0.4 * light.diffuse.g + 0.8 * light.diffuse.b) + light.bounce * 0.7 + fill);
  return mix(HAZE, wall, exp2(-metres * 0.025)) + flamesAlong(from, ray, metres, eyeDistance);
}`;
