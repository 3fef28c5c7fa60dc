import { FULL_WEIGHT } from './char-stamp.ts';
import { BRICK, BRICKS_ACROSS, CHAR_VOXEL, MAX_PROBES, SUM_PER_BYTE, TABLE_SIDE } from './char-volume.ts';
import { FULL_SUM } from './terrain-char.ts';

/** The value of a texel amid a wholly burnt surface. */
const FULL_TEXEL = (2 * FULL_WEIGHT * FULL_SUM) / SUM_PER_BYTE / 255;

/** `burnAt` reads the `CharVolume`, and `charOf` turns a burn into a surface. They need `hash3` and `time`. */
export const CHAR_FUNCTIONS = /* glsl */ `
uniform highp sampler3D burns;

// Each is from 0 to 1: how far the char has come, which passes 0.3 at its edge; how hot it is; how deep it has burnt; and
// whether the material chars, or only gets soot. line is the width of the glowing edge, in units of extent.
struct Burn { float extent; float glow; float depth; float chars; float line; };
// The surface's colour is multiplied by stain, and then covered with charcoal. The slope is that of a normal map.
struct Char { vec3 stain; float cover; vec3 charcoal; vec2 slope; vec3 embers; };

Burn burnAt(vec3 worldPos, vec3 faceNormal, float layer) {
  vec3 voxel = worldPos / ${CHAR_VOXEL} + faceNormal - 0.5, brick = floor(voxel / ${BRICK}.0);
  uvec3 wrapped = uvec3(ivec3(brick) & ivec3(255, 31, 255));
  uint key = wrapped.x | wrapped.z << 8u | wrapped.y << 16u, first = (key * 0x9e3779b1u) >> 12u;
  int found = -1;
  for (uint probe = 0u; probe < ${MAX_PROBES}u; probe++) {
    int slot = int((first + probe) % ${TABLE_SIDE ** 2}u);
    uvec4 bytes = uvec4(texelFetch(burns, ivec3(slot % ${TABLE_SIDE}, slot / ${TABLE_SIDE}, 0), 0) * 255.0 + 0.5);
    uint entry = bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
    if ((entry & 0x1fffffu) == key) found = int(entry >> 21u) - 1;
    if (entry == 0u || found >= 0) break;
  }
  if (found < 0) return Burn(0.0, 0.0, 0.0, 0.0, 1.0);
  ivec3 place = ivec3(found % ${BRICKS_ACROSS}, found / ${BRICKS_ACROSS} % ${BRICKS_ACROSS}, found / ${BRICKS_ACROSS ** 2});
  vec3 texel = vec3(place * ${BRICK + 1}) + voxel - brick * ${BRICK}.0 + vec3(0.5, 0.5, 1.5);
  vec4 sums = textureLod(burns, texel / vec3(textureSize(burns, 0)), 0.0);
  float chars = texelFetch(burns, ivec3(${TABLE_SIDE} + int(layer + 0.5) % 16, int(layer + 0.5) / 16, 0), 0).x;
  vec2 shares = min(sums.yz / max(sums.x, 0.02), 1.0);
  return Burn(min(sums.x / (max(1.0 - sums.w, 0.05) * ${FULL_TEXEL}), 1.0), shares.x, shares.y, chars, 0.075);
}

vec3 valueNoise(vec2 at) {
  vec2 low = floor(at), part = smoothstep(0.0, 1.0, at - low);
  return mix(
    mix(hash3(vec3(low, 0.0)), hash3(vec3(low + vec2(1.0, 0.0), 0.0)), part.x),
    mix(hash3(vec3(low + vec2(0.0, 1.0), 0.0)), hash3(vec3(low + 1.0, 0.0)), part.x), part.y) - 0.5;
}

// at is the place on the surface and pixel the size of a pixel there, in metres. The material's relief has this height.
Char charOf(Burn burn, vec2 at, float pixel, float height) {
  vec3 broad = valueNoise(at * vec2(2.7, 1.9)), middling = valueNoise(at * vec2(11.0, 5.0) + broad.yz), fine = valueNoise(at * vec2(37.0, 19.0));
  // The edge is ragged, and runs ahead along the grain and the joints.
  float ragged = broad.x * 0.3 + middling.x * 0.2 + fine.x * 0.08 + (0.6 - height) * 0.1;
  float past = burn.extent - 0.3 + ragged * min(burn.extent * 5.0, 1.0);
  float scorch = smoothstep(-0.29, 0.0, past), cover = smoothstep(-0.005, 0.015, past) * burn.chars;
  vec3 stain = mix(vec3(1.0), vec3(0.3, 0.17, 0.09), scorch * burn.chars) * (1.0 - 0.8 * (1.0 - burn.chars) * smoothstep(-0.28, 0.5, past));

  // Charcoal splits into rows of blocks, whose cracks widen as it burns deeper.
  vec2 grid = at * vec2(13.0, 10.0) + middling.yz * vec2(0.9, 1.5) + fine.yz * 0.3;
  vec3 row = hash3(vec3(floor(grid.x), 0.0, 1.0));
  grid.y = grid.y * (0.7 + 0.7 * row.x) + row.y * 9.0;
  vec3 block = hash3(vec3(grid, 2.0));
  vec2 within = fract(grid) * 2.0 - 1.0, rounded = within * within * within;
  float sharp = 1.0 - smoothstep(0.008, 0.04, pixel);
  float crack = mix(0.13, smoothstep(0.0, 0.45, length(rounded) - 0.78 + 0.3 * burn.depth + 0.5 * fine.z), sharp);
  float ash = smoothstep(-0.1, 0.6, broad.y + middling.z * 0.5 + fine.y * 0.4 + (burn.depth - 1.0) * 0.8);
  vec3 charcoal = (vec3(0.02, 0.0195, 0.02) * (0.6 + block.x * sharp) + ash * vec3(0.055, 0.055, 0.058)) * (1.0 - 0.92 * crack) * (0.4 + 0.8 * height);

  // Embers last longest in patches, and breathe.
  float breath = 0.8 + 0.2 * sin(time * 2.3 + broad.z * 25.0) + 0.12 * sin(time * 5.1 + middling.y * 14.0);
  float heat = smoothstep(0.3, 1.4, burn.glow + broad.z * 0.8 + middling.y * 0.45) * smoothstep(0.0, 0.15, burn.glow);
  float line = smoothstep(0.55, 0.95, burn.glow) * (1.0 - smoothstep(0.0, 1.0, past / burn.line)) * (1.0 + fine.y * 1.5 + middling.z);
  float shine = (heat * (crack * 0.85 + 0.1 * heat * block.y) + line * 1.05) * breath;
  vec3 embers = (vec3(0.5, 0.035, 0.002) + vec3(0.7, 0.26, 0.02) * shine) * shine * cover;
  return Char(stain, cover, charcoal, (rounded * 0.45 + (block.yz - 0.5) * 0.3) * sharp, embers);
}`;
