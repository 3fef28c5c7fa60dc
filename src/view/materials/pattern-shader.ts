import { FLAT_HEIGHT } from '../imports/imported-shader.ts';
import { PIECE_FUNCTIONS } from './piece-shader.ts';

export const LAYER_VERTEX = /* glsl */ `
varying vec2 at;
void main() {
  at = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

/**
 * Bakes a layer of `colours`. RGB is the square root of the colour. Alpha is the height, or the opacity of a glTF
 * material that is not opaque.
 */
export const PATTERN_FRAGMENT = /* glsl */ `
uniform sampler2D noise, picture, pictureAlpha;
uniform bool pictured, isImported, seeThrough;
uniform vec3 colour, second, jointColour;
uniform vec2 count;
uniform float seed, size, stagger, uneven, joint, bevel, lap, chequered, variety, mottle, grain, rough, cracks, grime;
uniform int pattern;
varying vec2 at;
${PIECE_FUNCTIONS}

vec4 cloud(vec2 uv) { return textureLod(noise, uv, 0.0) - 0.5; }

void main() {
  if (isImported) {
    vec4 texel = pictured ? vec4(textureLod(picture, at, 0.0).rgb, textureLod(pictureAlpha, at, 0.0).a) : vec4(1.0);
    gl_FragColor = vec4(sqrt(max(texel.rgb, 0.0)), seeThrough ? texel.a : ${FLAT_HEIGHT});
    return;
  }
  vec4 broad = cloud(at + seed * 0.137);
  vec4 medium = cloud(at * 3.0 + 0.31);
  vec2 uv = at + broad.xy * uneven * 0.02 / size;
  Piece piece = pieceAt(uv);
  bool divided = piece.edge < 8.0;
  vec4 own = cloud(at * 2.0 + piece.randoms.zw);
  vec4 fine = cloud(at * 7.0 + piece.randoms.wz);
  float speck = hash4(floor(gl_FragCoord.xy)).x - 0.5;

  float edge = piece.edge - joint * 0.5 - (max(medium.z, 0.0) * 1.6 + fine.z * 0.5) * bevel * rough;
  float face = divided ? smoothstep(-0.002, 0.003, edge) : 1.0;
  float rise = divided ? clamp(edge / bevel, 0.0, 1.0) : 1.0;
  rise *= 2.0 - rise;

  vec4 fibre = cloud(vec2(at.x * 12.0 + broad.y * 0.12, at.y) + piece.randoms.xz);
  float rings = abs(fract(at.x * 36.0 + cloud(vec2(at.x * 3.0, at.y) + piece.randoms.yw).y * 1.3) - 0.5) - 0.25;
  float fibres = (fibre.x * 1.0 + rings * 0.8) * grain;
  float crack = (1.0 - smoothstep(0.0, 0.012, abs(cloud(at + piece.randoms.yx).w + fine.x * 0.02))) * smoothstep(0.02, 0.16, broad.z) * cracks;
  float pits = smoothstep(0.17, 0.33, fine.y) * rough;

  float height = 0.12 + rise * (0.58 + piece.lift + dot(piece.within, piece.randoms.zw - 0.5) * uneven * 0.6);
  height += (own.y * 0.7 + fine.w * 0.22) * rough - pits * 0.14 + fibres * 0.22 - crack * 0.2;

  float blend = chequered > 0.5 ? piece.odd : clamp(piece.randoms.x + own.z * (divided ? 1.0 : 2.5), 0.0, 1.0);
  vec3 paint = pattern == ORNAMENT ? ornamentColour(at) : mix(colour, second, blend);
  paint *= 1.0 + (piece.randoms.y - 0.5) * variety * 1.5;
  paint *= 1.0 + (own.w * 1.5 + fine.x * 0.8) * mottle * (1.0 - grain) + speck * rough * 0.28 + fibres * 1.1;
  paint *= (1.0 - pits * 0.3) * (1.0 - crack * 0.75) * (1.0 + min(piece.lift, 0.0) * 0.6) * mix(0.8, 1.0, rise);
  paint = mix(jointColour * (1.0 + fine.x + medium.x), paint, face);
  if (pictured) {
    vec4 print = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    paint = mix(paint, print.rgb * mix(0.35, 1.0, face), texelFetch(pictureAlpha, ivec2(gl_FragCoord.xy), 0).a);
  }
  float stain = smoothstep(-0.08, 0.3, broad.x * 0.6 + cloud(vec2(at.x * 4.0, at.y)).z * 0.55 + medium.y * 0.3);
  paint *= mix(vec3(1.0), vec3(0.4, 0.39, 0.33), stain * grime);
  gl_FragColor = vec4(sqrt(max(paint, 0.0)), height);
}`;

/** Bakes a layer of `reliefs` from the height: the normal's u and v, the gloss, and the ambient occlusion. */
export const RELIEF_FRAGMENT = /* glsl */ `
uniform highp sampler2DArray colours;
uniform float layer, steepness, gloss;
uniform bool seeThrough;
varying vec2 at;

float heightAt(int x, int y) {
  ivec2 size = textureSize(colours, 0).xy;
  return texelFetch(colours, ivec3((ivec2(gl_FragCoord.xy) + ivec2(x, y)) & (size - 1), int(layer)), 0).a;
}

void main() {
  vec4 around = vec4(heightAt(-1, 0), heightAt(1, 0), heightAt(0, -1), heightAt(0, 1));
  float height = seeThrough ? ${FLAT_HEIGHT} : dot(around, vec4(0.25));
  vec3 normal = normalize(vec3((around.xz - around.yw) * steepness, 1.0));
  gl_FragColor = vec4(normal.xy * 0.5 + 0.5, gloss * smoothstep(0.1, 0.72, height), smoothstep(-0.35, 0.6, height));
}`;
