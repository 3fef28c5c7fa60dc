import { constantsOf } from '../renderer/glsl.ts';

/**
 * The shapes of markers. The first two are sized in world space. The rest are icons, which keep their size on the
 * screen.
 */
export const GLYPHS = [
  'flame',
  'pool',
  'sun',
  'snuffed',
  'burst',
  'lozenge',
  'gash',
  'skull',
  'target',
  'query',
  'squint',
  'eye',
] as const;

export type Glyph = (typeof GLYPHS)[number];

const SHARED = /* glsl */ `
${constantsOf(GLYPHS)}
varying vec2 vCoord;
flat varying vec4 vInkAndTime;
flat varying int vGlyph;
flat varying float vSeed;`;

export const MARKER_VERTEX = /* glsl */ `
attribute vec4 placeAndSize, inkAndTime, glyphSeedShift;
${SHARED}

void main() {
  vCoord = position.xy;
  vInkAndTime = inkAndTime;
  vGlyph = int(glyphSeedShift.x);
  vSeed = glyphSeedShift.y;
  float size = placeAndSize.w;
  vec4 point = viewMatrix * vec4(placeAndSize.xyz + (vGlyph == POOL ? vec3(vCoord.x, 0.0, vCoord.y) * size : vec3(0.0)), 1.0);
  float eyeDistance = max(length(point.xyz), 1e-4);
  if (vGlyph == FLAME) point.xy += (vCoord + vec2(0.0, 0.85)) * vec2(0.6, 1.0) * max(size, eyeDistance * 0.025);
  else if (vGlyph != POOL) point.xy += (vCoord + glyphSeedShift.zw) * size * -point.z * (0.75 + 0.5 / (1.0 + eyeDistance * 0.2));
  // A marker is moved towards the camera, so that its entity does not clip it. From TARGET on, no wall hides it.
  if (vGlyph != POOL) point.xyz *= (vGlyph >= TARGET ? 0.15 : max(0.3, eyeDistance - 0.9)) / eyeDistance;
  gl_Position = projectionMatrix * point;
}`;

export const MARKER_FRAGMENT = /* glsl */ `
uniform float raised, time, sweep;
${SHARED}

float ring(vec2 at, float radius) { return abs(length(at) - radius); }

float stroke(vec2 at, vec2 from, vec2 to) {
  vec2 direction = to - from;
  return distance(at, from + direction * clamp(dot(at - from, direction) / dot(direction, direction), 0.0, 1.0));
}

float rays(vec2 at, float count, float inner, float outer) {
  float slice = 6.2832 / count, angle = mod(atan(at.y, at.x + 1e-6) + slice * 0.5, slice) - slice * 0.5;
  return stroke(length(at) * vec2(cos(angle), sin(angle)), vec2(inner, 0.0), vec2(outer, 0.0));
}

// The signed distance to an upright teardrop, which is negative inside.
float drop(vec2 at) {
  float up = at.y * 0.5 + 0.5;
  return max(abs(at.x) - 2.1 * sqrt(max(up, 0.0)) * pow(max(1.0 - up, 0.0), 1.5), abs(at.y) - 1.0);
}

// The distance field of the glyph's line.
float outline(vec2 at) {
  float almond = length(vec2(at.x, abs(at.y) + 0.5)) - 0.88;
  if (vGlyph == SUN) return min(length(at) - 0.14, rays(at, 8.0, 0.42, 0.7));
  if (vGlyph == SNUFFED) return min(ring(at, 0.72), min(abs(drop(at * 2.1)) / 2.6 + 0.015, stroke(at, vec2(-0.5), vec2(0.5))));
  if (vGlyph == BURST) return rays(at, 7.0, 0.3, 0.68);
  if (vGlyph == LOZENGE) return min(abs(abs(at.x) + abs(at.y) * 0.75 - 0.48) * 0.8, length(at) - 0.04);
  if (vGlyph == GASH) return stroke(vec2(at.x - 0.36 * clamp(round((at.x - at.y * 0.4) / 0.36), -1.0, 1.0), at.y), vec2(-0.2, -0.5), vec2(0.2, 0.5));
  if (vGlyph == SKULL) {
    float bone = min(distance(at, vec2(0.0, 0.14)) - 0.46, max(abs(at.x) - 0.22, abs(at.y + 0.36) - 0.2));
    vec2 half_ = vec2(abs(at.x), at.y);
    return max(bone, max(0.2 - distance(half_, vec2(0.21, 0.08)), 0.085 - stroke(half_, vec2(0.1, -0.42), vec2(0.1, -0.7))));
  }
  if (vGlyph == TARGET) return min(min(ring(at, 0.45), length(at) - 0.02), rays(at, 4.0, 0.45, 0.75));
  if (vGlyph == QUERY) {
    float hook = at.x < 0.0 && at.y < 0.32 ? distance(at, vec2(-0.28, 0.32)) : ring(at - vec2(0.0, 0.32), 0.28);
    return min(min(hook, stroke(at, vec2(0.0, 0.04), vec2(0.0, -0.2))), distance(at, vec2(0.0, -0.52)) - 0.05) - 0.02;
  }
  if (vGlyph == SQUINT) return min(min(max(abs(almond), at.y), stroke(at, vec2(-0.72, 0.0), vec2(0.72, 0.0))), max(length(at) - 0.16, at.y));
  return min(min(abs(almond), length(at) - 0.15), max(rays(at + vec2(0.0, 0.3), 12.0, 0.88, 1.05), 0.45 - at.y));
}

void main() {
  vec3 markColour = vInkAndTime.rgb;
  // Each marker flares as the replay passes the time of its event.
  float since = sweep - vInkAndTime.a, flare = since < 0.0 ? 0.0 : exp(-since * 9.0);
  float pixel = max(fwidth(vCoord.y), 1e-6), radius = length(vCoord);
  vec4 colour;
  if (vGlyph == FLAME) {
    vec2 at = vCoord / vec2(0.85, 0.8 + 0.08 * sin(time * 5.0 + vSeed * 40.0));
    at.x += sin(at.y * 3.0 - time * 4.0 + vSeed * 20.0) * 0.17 * (at.y * 0.5 + 0.5);
    float body = drop(at), inside = smoothstep(-2.0, 2.0, -body / pixel);
    float heart = 1.0 - smoothstep(-0.25, 0.25, drop(at * 2.0 + vec2(0.0, 0.8)));
    float rim = exp(-abs(body) * 11.0) * (1.0 - smoothstep(0.85, 1.0, abs(vCoord.x))) * (1.0 - smoothstep(0.85, 1.0, abs(vCoord.y)));
    colour = vec4(markColour * markColour * inside * 0.4 + markColour * rim * 0.7 + mix(markColour, vec3(1.0), 0.5) * heart * 0.55, inside * 0.6);
  } else if (vGlyph == POOL) {
    float fill = (1.0 - smoothstep(0.6, 0.95, radius)) * 0.16 + (1.0 - smoothstep(0.0, 0.1, abs(radius - 0.85))) * 0.22;
    colour = vec4(markColour * fill, fill);
  } else {
    float off = outline(vCoord), line = smoothstep(-0.7, 0.7, (0.06 - off) / pixel);
    float shade = max(1.0 - smoothstep(0.08, 0.3, off), vGlyph == SNUFFED ? (1.0 - smoothstep(0.7, 0.8, radius)) : 0.0);
    colour = vec4(markColour * (line + shade * 0.08), max(line, shade * 0.8)) * (1.0 - smoothstep(0.9, 1.0, radius));
  }
  gl_FragColor = vec4(colour.rgb * (0.9 + flare * 0.7), colour.a) * raised;
}`;
