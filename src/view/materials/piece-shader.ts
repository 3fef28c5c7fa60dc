import { PATTERNS } from '../../content/art/materials.ts';
import { constantsOf } from '../renderer/glsl.ts';

/**
 * GLSL that divides one repeat of a texture into pieces, such as bricks or boards, for each pattern. Every pattern
 * tiles.
 */
export const PIECE_FUNCTIONS = /* glsl */ `
${constantsOf(PATTERNS)}

struct Piece {
  vec4 randoms;    // Four random numbers for this piece.
  vec2 within; // The position within the piece, from -0.5 to 0.5.
  float edge;  // Distance in metres to the middle of the nearest joint.
  float odd;   // Which colour it has on a chequerboard.
  float lift;  // Added to the height.
};

vec4 hash4(vec2 cell) {
  uvec2 whole = uvec2(ivec2(floor(cell + 0.5)) + 4096);
  uvec4 mixed = (whole.x * 7919u + whole.y * 104729u + uint(seed)) * uvec4(2654435761u, 2246822519u, 3266489917u, 668265263u);
  mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
  return vec4((mixed ^ (mixed >> 13u)) >> 8u) / 16777216.0;
}

Piece undivided() { return Piece(vec4(0.5), vec2(0.0), 9.0, 0.0, 0.0); }

// Finds the span that contains x, among spans whose ends are jittered. Returns (index, fraction along it, length).
vec3 span(float x, float count, float line, float play) {
  float index = floor(x + 0.5);
  if (x < index + (hash4(vec2(mod(index, count), line)).x - 0.5) * play) index -= 1.0;
  float start = index + (hash4(vec2(mod(index, count), line)).x - 0.5) * play;
  float end = index + 1.0 + (hash4(vec2(mod(index + 1.0, count), line)).x - 0.5) * play;
  return vec3(mod(index, count), (x - start) / (end - start), end - start);
}

Piece courses(vec2 uv, vec2 count, float scatter) {
  vec3 row = span(uv.y * count.y, count.y, -7.0, uneven * 0.45 * (1.0 - lap));
  float shift = stagger * mod(row.x, 2.0) + (hash4(vec2(row.x, -3.0)).y - 0.5) * scatter;
  vec3 column = span(uv.x * count.x + shift, count.x, row.x, uneven * 0.7);
  vec2 within = vec2(column.y, row.y) - 0.5;
  vec2 edges = (0.5 - abs(within)) * vec2(column.z, row.z) * size / count;
  float corner = bevel * 1.5 * uneven;
  float edge = min(min(edges.x, edges.y), corner - length(max(corner - edges, 0.0)) + step(corner, min(edges.x, edges.y)));
  return Piece(hash4(vec2(column.x + 200.0, row.x)), within, edge, mod(column.x + row.x, 2.0), -within.y * lap * 0.7);
}

Piece lattice(vec2 uv) {
  vec2 scaled = uv * count;
  vec2 turned = vec2(scaled.x + scaled.y, scaled.x - scaled.y);
  vec2 cell = floor(turned), within = turned - cell - 0.5;
  float edge = (0.5 - max(abs(within.x), abs(within.y))) * size / length(count);
  return Piece(hash4(mod(vec2(cell.x + cell.y, cell.x - cell.y), count * 2.0)), within, edge, mod(cell.x + cell.y, 2.0), 0.0);
}

Piece panels(vec2 uv) {
  vec2 within = fract(uv * count) - 0.5;
  vec2 edges = (0.5 - abs(within)) * size / count;
  float inside = min(edges.x, edges.y) - joint * 0.5;
  float lift = -0.65 * smoothstep(0.0, 0.35, inside / bevel) + 0.45 * smoothstep(0.5, 1.5, inside / bevel);
  return Piece(inside > 0.0 ? hash4(floor(uv * count)) : vec4(0.3), within, 9.0, 0.0, lift);
}

// Voronoi cells.
Piece pebbles(vec2 uv) {
  vec2 scaled = uv * count;
  Piece nearest = undivided();
  vec3 distances = vec3(9.0);
  for (int neighbour = 0; neighbour < 9; neighbour++) {
    float row = floor(scaled.y) + float(neighbour / 3 - 1);
    float shift = stagger * mod(row, 2.0);
    vec2 cell = vec2(floor(scaled.x - shift) + float(neighbour % 3 - 1), row);
    vec4 randoms = hash4(mod(cell, count));
    vec2 away = scaled - cell - vec2(shift, 0.0) - 0.5 - (randoms.zw - 0.5) * uneven * vec2(0.95, 0.7);
    // A cubic distance metric gives squarer stones than a Euclidean one.
    vec2 cubed = abs(away * away * away);
    float far = pow(max(cubed.x + cubed.y, 0.0), 1.0 / 3.0);
    if (far < distances.x) { nearest.randoms = randoms; nearest.within = away; }
    distances = vec3(min(far, distances.x), clamp(far, distances.x, distances.y), clamp(far, distances.y, distances.z));
  }
  vec2 gaps = distances.yz - distances.x;
  float blend = max(0.3 - (gaps.y - gaps.x), 0.0);
  nearest.edge = (gaps.x - blend * blend * 0.83) * size / (count.x + count.y);
  nearest.lift = -dot(nearest.within, nearest.within) * 0.3;
  return nearest;
}

// Tilted facets of two sizes, with no joints between them.
Piece crags(vec2 uv) {
  uv += (textureLod(noise, uv * 2.0, 0.0).xy - 0.5) * 0.09 * uneven;
  Piece large = pebbles(uv), small = pebbles(uv * 3.0 + 0.37);
  float cleft = (1.0 - smoothstep(0.0, 0.05, large.edge)) * step(0.35, small.randoms.x);
  float lift = dot(large.within, large.randoms.xy - 0.5) * 0.45 + dot(small.within, small.randoms.xy - 0.5) * 0.22;
  return Piece(mix(large.randoms, small.randoms, 0.5), vec2(0.0), 9.0, 0.0, lift - 0.05 - 0.2 * cleft);
}

Piece weave(vec2 uv) {
  Piece piece = undivided();
  vec2 cell = floor(uv * count), within = fract(uv * count) - 0.5;
  bool warp = mod(cell.x + cell.y, 2.0) > 0.5;
  piece.randoms = hash4(warp ? vec2(cell.x, -1.0) : vec2(-1.0, cell.y));
  piece.lift = -abs(warp ? within.x : within.y);
  return piece;
}

Piece twist(vec2 uv) {
  Piece piece = undivided();
  float across = fract(dot(uv, count)) - 0.5;
  piece.edge = joint * 0.5 + (0.46 - abs(across)) * bevel * 2.0;
  return piece;
}

// Rosettes in a trellis, in the recipe's three colours.
vec3 ornamentColour(vec2 uv) {
  vec2 from = abs(fract(uv * count) - 0.5), corner = 0.5 - from;
  float turn = atan(from.y, from.x + 1e-5);
  float diamond = from.x + from.y + 0.018 * cos(turn * 12.0);
  float petals = length(from) / (0.17 + 0.06 * cos(turn * 8.0));
  float bud = length(corner) / (0.13 + 0.07 * cos(atan(corner.y, corner.x + 1e-5) * 4.0));
  float line = max(1.0 - smoothstep(0.01, 0.02, abs(diamond - 0.5)), 1.0 - smoothstep(0.005, 0.012, abs(diamond - 0.42)));
  float figure = max(1.0 - smoothstep(0.22, 0.3, abs(petals - 0.7)), 1.0 - smoothstep(0.25, 0.35, abs(bud - 0.6)));
  return mix(mix(colour, jointColour, smoothstep(0.49, 0.51, diamond)), second, max(line, figure) * 0.85);
}

Piece pieceAt(vec2 uv) {
  bool upright = pattern == BOARDS;
  if (pattern == BLOCKS || upright) return courses(upright ? uv.yx : uv, upright ? count.yx : count, upright ? 1.0 : uneven * 0.6);
  if (pattern == LATTICE) return lattice(uv);
  if (pattern == PANELS) return panels(uv);
  if (pattern == PEBBLES) return pebbles(uv);
  if (pattern == CRAGS) return crags(uv);
  if (pattern == WEAVE) return weave(uv);
  if (pattern == TWIST) return twist(uv);
  return undivided();
}`;
