import { PATTERNS } from '../../content/art/materials.ts';

export const SHEET_VERTEX = /* glsl */ `
varying vec2 at;
void main() {
  at = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

/** Each pattern divides one repeat into pieces. Every one wraps at the repeat's edges. */
const PIECES = /* glsl */ `
struct Piece {
  vec4 lot;    // Four random numbers of its own.
  vec2 within; // From -0.5 to 0.5.
  float edge;  // Metres to the middle of the nearest joint.
  float odd;   // Which colour it has on a chequerboard.
  float lift;  // Added to the height.
};

vec4 lots(vec2 cell) {
  uvec2 whole = uvec2(ivec2(floor(cell + 0.5)) + 4096);
  uvec4 mixed = (whole.x * 7919u + whole.y * 104729u + uint(seed)) * uvec4(2654435761u, 2246822519u, 3266489917u, 668265263u);
  mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
  return vec4((mixed ^ (mixed >> 13u)) >> 8u) / 16777216.0;
}

Piece whole() { return Piece(vec4(0.5), vec2(0.0), 9.0, 0.0, 0.0); }

// Finds the span that x is in, among spans whose ends have been moved at random: (index, share, length).
vec3 span(float x, float count, float line, float play) {
  float index = floor(x + 0.5);
  if (x < index + (lots(vec2(mod(index, count), line)).x - 0.5) * play) index -= 1.0;
  float start = index + (lots(vec2(mod(index, count), line)).x - 0.5) * play;
  float end = index + 1.0 + (lots(vec2(mod(index + 1.0, count), line)).x - 0.5) * play;
  return vec3(mod(index, count), (x - start) / (end - start), end - start);
}

Piece courses(vec2 uv, vec2 count, float scatter) {
  vec3 row = span(uv.y * count.y, count.y, -7.0, uneven * 0.45 * (1.0 - lap));
  float shift = stagger * mod(row.x, 2.0) + (lots(vec2(row.x, -3.0)).y - 0.5) * scatter;
  vec3 column = span(uv.x * count.x + shift, count.x, row.x, uneven * 0.7);
  vec2 within = vec2(column.y, row.y) - 0.5;
  vec2 edges = (0.5 - abs(within)) * vec2(column.z, row.z) * size / count;
  float corner = bevel * 1.5 * uneven;
  float edge = min(min(edges.x, edges.y), corner - length(max(corner - edges, 0.0)) + step(corner, min(edges.x, edges.y)));
  return Piece(lots(vec2(column.x + 200.0, row.x)), within, edge, mod(column.x + row.x, 2.0), -within.y * lap * 0.7);
}

Piece plain(vec2 uv) { return whole(); }
Piece blocks(vec2 uv) { return courses(uv, count, uneven * 0.6); }
Piece boards(vec2 uv) { return courses(uv.yx, count.yx, 1.0); }

Piece lattice(vec2 uv) {
  vec2 scaled = uv * count;
  vec2 turned = vec2(scaled.x + scaled.y, scaled.x - scaled.y);
  vec2 cell = floor(turned), within = turned - cell - 0.5;
  float edge = (0.5 - max(abs(within.x), abs(within.y))) * size / length(count);
  return Piece(lots(mod(vec2(cell.x + cell.y, cell.x - cell.y), count * 2.0)), within, edge, mod(cell.x + cell.y, 2.0), 0.0);
}

Piece panels(vec2 uv) {
  vec2 within = fract(uv * count) - 0.5;
  vec2 edges = (0.5 - abs(within)) * size / count;
  float inside = min(edges.x, edges.y) - joint * 0.5;
  float lift = -0.65 * smoothstep(0.0, bevel * 0.35, inside) + 0.45 * smoothstep(bevel * 0.5, bevel * 1.5, inside);
  return Piece(inside > 0.0 ? lots(floor(uv * count)) : vec4(0.3), within, 9.0, 0.0, lift);
}

Piece pebbles(vec2 uv) {
  vec2 scaled = uv * count;
  Piece nearest = whole();
  vec3 distances = vec3(9.0);
  for (int neighbour = 0; neighbour < 9; neighbour++) {
    float row = floor(scaled.y) + float(neighbour / 3 - 1);
    float shift = stagger * mod(row, 2.0);
    vec2 cell = vec2(floor(scaled.x - shift) + float(neighbour % 3 - 1), row);
    vec4 lot = lots(mod(cell, count));
    vec2 away = scaled - cell - vec2(shift, 0.0) - 0.5 - (lot.zw - 0.5) * uneven * vec2(0.95, 0.7);
    // A cubic measure gives squarer stones than a round one.
    vec2 cubed = abs(away * away * away);
    float far = pow(cubed.x + cubed.y, 1.0 / 3.0);
    if (far < distances.x) { nearest.lot = lot; nearest.within = away; }
    distances = vec3(min(far, distances.x), clamp(far, distances.x, distances.y), clamp(far, distances.y, distances.z));
  }
  vec2 gaps = distances.yz - distances.x;
  float blend = max(0.3 - (gaps.y - gaps.x), 0.0);
  nearest.edge = (gaps.x - blend * blend * 0.83) * size / (count.x + count.y);
  nearest.lift = -dot(nearest.within, nearest.within) * 0.3;
  return nearest;
}

Piece weave(vec2 uv) {
  Piece piece = whole();
  vec2 cell = floor(uv * count), within = fract(uv * count) - 0.5;
  bool warp = mod(cell.x + cell.y, 2.0) > 0.5;
  piece.lot = lots(warp ? vec2(cell.x, -1.0) : vec2(-1.0, cell.y));
  piece.lift = -abs(warp ? within.x : within.y);
  return piece;
}

Piece twist(vec2 uv) {
  Piece piece = whole();
  float across = fract(dot(uv, count)) - 0.5;
  piece.edge = joint * 0.5 + (0.46 - abs(across)) * bevel * 2.0;
  return piece;
}

// Rosettes in a trellis, in the recipe's three colours.
Piece ornament(vec2 uv) { return whole(); }
vec3 ornamentColour(vec2 uv) {
  vec2 from = abs(fract(uv * count) - 0.5), corner = 0.5 - from;
  float turn = atan(from.y, from.x + 1e-5);
  float diamond = from.x + from.y + 0.018 * cos(turn * 12.0);
  float petals = length(from) / (0.17 + 0.06 * cos(turn * 8.0));
  float bud = length(corner) / (0.13 + 0.07 * cos(atan(corner.y, corner.x + 1e-5) * 4.0));
  float line = max(smoothstep(0.02, 0.01, abs(diamond - 0.5)), smoothstep(0.012, 0.005, abs(diamond - 0.42)));
  float figure = max(smoothstep(0.3, 0.22, abs(petals - 0.7)), smoothstep(0.35, 0.25, abs(bud - 0.6)));
  return mix(mix(colour, jointColour, smoothstep(0.49, 0.51, diamond)), second, max(line, figure) * 0.85);
}`;

/** Writes the square root of the colour, and the height. `PATTERN` is the name of one of the functions above. */
export const PATTERN_FRAGMENT = /* glsl */ `
uniform sampler2D noise, picture;
uniform bool pictured;
uniform vec3 colour, second, jointColour;
uniform vec2 count;
uniform float seed, size, stagger, uneven, joint, bevel, lap, chequered, variety, mottle, grain, rough, cracks, grime;
uniform int pattern;
varying vec2 at;
${PIECES}

vec4 cloud(vec2 uv) { return textureLod(noise, uv, 0.0) - 0.5; }

void main() {
  vec4 broad = cloud(at + seed * 0.137);
  vec4 medium = cloud(at * 3.0 + 0.31);
  vec2 uv = at + broad.xy * uneven * 0.02 / size;
  Piece piece;
  ${PATTERNS.map((name, index) => `if (pattern == ${index}) piece = ${name}(uv);`).join('\n  else ')}
  bool divided = piece.edge < 8.0;
  vec4 own = cloud(at * 2.0 + piece.lot.zw);
  vec4 fine = cloud(at * 7.0 + piece.lot.wz);
  float speck = lots(floor(gl_FragCoord.xy)).x - 0.5;

  float edge = piece.edge - joint * 0.5 - (max(medium.z, 0.0) * 1.6 + fine.z * 0.5) * bevel * rough;
  float face = divided ? smoothstep(-0.002, 0.003, edge) : 1.0;
  float rise = divided ? clamp(edge / bevel, 0.0, 1.0) : 1.0;
  rise *= 2.0 - rise;

  vec4 fibre = cloud(vec2(at.x * 12.0 + broad.y * 0.12, at.y) + piece.lot.xz);
  float rings = abs(fract(at.x * 36.0 + cloud(vec2(at.x * 3.0, at.y) + piece.lot.yw).y * 1.3) - 0.5) - 0.25;
  float fibres = (fibre.x * 1.0 + rings * 0.8) * grain;
  float crack = smoothstep(0.012, 0.0, abs(cloud(at + piece.lot.yx).w + fine.x * 0.02)) * smoothstep(0.02, 0.16, broad.z) * cracks;
  float pits = smoothstep(0.17, 0.33, fine.y) * rough;

  float height = 0.12 + rise * (0.58 + piece.lift + dot(piece.within, piece.lot.zw - 0.5) * uneven * 0.6);
  height += (own.y * 0.7 + fine.w * 0.22) * rough - pits * 0.14 + fibres * 0.22 - crack * 0.2;

  float blend = chequered > 0.5 ? piece.odd : clamp(piece.lot.x + own.z * (divided ? 1.0 : 2.5), 0.0, 1.0);
  vec3 paint = pattern == ${PATTERNS.indexOf('ornament')} ? ornamentColour(at) : mix(colour, second, blend);
  paint *= 1.0 + (piece.lot.y - 0.5) * variety * 1.5;
  paint *= 1.0 + (own.w * 1.5 + fine.x * 0.8) * mottle * (1.0 - grain) + speck * rough * 0.28 + fibres * 1.1;
  paint *= (1.0 - pits * 0.3) * (1.0 - crack * 0.75) * (1.0 + min(piece.lift, 0.0) * 0.6) * mix(0.8, 1.0, rise);
  paint = mix(jointColour * (1.0 + fine.x + medium.x), paint, face);
  if (pictured) {
    vec4 print = textureLod(picture, at, 0.0);
    paint = mix(paint, print.rgb * mix(0.35, 1.0, face), print.a);
  }
  float stain = smoothstep(-0.08, 0.3, broad.x * 0.6 + cloud(vec2(at.x * 4.0, at.y)).z * 0.55 + medium.y * 0.3);
  paint *= mix(vec3(1.0), vec3(0.4, 0.39, 0.33), stain * grime);
  gl_FragColor = vec4(sqrt(max(paint, 0.0)), height);
}`;

/** Reads the height, and writes the slope in u and v, the gloss, and how open the point is to light from all round. */
export const RELIEF_FRAGMENT = /* glsl */ `
uniform highp sampler2DArray colours;
uniform float layer, steepness, gloss;
varying vec2 at;

float heightAt(int x, int y) {
  ivec2 size = textureSize(colours, 0).xy;
  return texelFetch(colours, ivec3((ivec2(gl_FragCoord.xy) + ivec2(x, y)) & (size - 1), int(layer)), 0).a;
}

void main() {
  vec4 around = vec4(heightAt(-1, 0), heightAt(1, 0), heightAt(0, -1), heightAt(0, 1));
  float height = dot(around, vec4(0.25));
  vec3 normal = normalize(vec3((around.xz - around.yw) * steepness, 1.0));
  gl_FragColor = vec4(normal.xy * 0.5 + 0.5, gloss * smoothstep(0.1, 0.72, height), smoothstep(-0.35, 0.6, height));
}`;
