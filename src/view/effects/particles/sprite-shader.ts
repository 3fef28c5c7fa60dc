import { SPRITES } from '../../../content/art/particles.ts';
import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { DEVELOP_FUNCTIONS } from '../../renderer/exposure.ts';
import { constantsOf } from '../../renderer/glsl.ts';
import { CLIMATE_FUNCTIONS, MIST_FUNCTIONS } from '../weather/weather-shader.ts';

const SHARED = /* glsl */ `
${constantsOf(SPRITES)}
varying vec2 vAt;
flat varying vec3 vColour, vEdge;
// Opacity, seed, age, and whether it hides what is behind it.
flat varying vec4 vState;
flat varying int vSprite;
flat varying float vSize;`;

export const SPRITE_VERTEX = /* glsl */ `
attribute vec4 placeAndSize, wayAndTall, colourAndShine, fadeAndOpacity, spriteSeedAge;
${SHARED}
${LIGHT_FUNCTIONS}
${CLIMATE_FUNCTIONS}
${MIST_FUNCTIONS}

void main() {
  vec3 place = placeAndSize.xyz;
  float size = placeAndSize.w, seed = spriteSeedAge.y, age = spriteSeedAge.z, shine = colourAndShine.w;
  vSprite = int(spriteSeedAge.x);
  vAt = position.xy;
  vSize = size;
  float away = max(distance(cameraPosition, place), 1e-4);
  vec3 toEye = (cameraPosition - place) / away;
  vec3 screenUp = vec3(viewMatrix[0].y, viewMatrix[1].y, viewMatrix[2].y);
  vec3 up = vSprite == FLAME ? vec3(0.0, 1.0, 0.0) + screenUp * 0.4 : vSprite == STREAK || vSprite == BOLT ? wayAndTall.xyz + 1e-4 : screenUp;
  vec3 right = normalize(cross(up, toEye) + 1e-7);
  up = cross(toEye, right);
  if (vSprite == RING) { right = vec3(1.0, 0.0, 0.0); up = vec3(0.0, 0.0, -1.0); }

  vec2 corner = (position.xy + vec2(0.0, vSprite == FLAME ? 1.0 : 0.0)) * vec2(1.0, wayAndTall.w) * size * 0.5;
  float turn = vSprite == PUFF ? seed * 6.3 + age * (seed - 0.5) * 2.0 : vSprite == CHIP ? (seed - 0.5) * (30.0 * age + 9.0) : 0.0;
  corner = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner;
  // A soft sprite is drawn nearer than it is, at the same size on screen, so that the wall behind does not slice it.
  float nearer = min(size * (vSprite == GLOW ? 0.3 : vSprite == PUFF ? 0.3 : vSprite == FLAME ? 0.2 : 0.0), min(away * 0.5, 0.5));
  vec3 point = mix(place + right * corner.x + up * corner.y, cameraPosition, nearer / away);
  if (vSprite == BOLT) point = place + (right * position.x * size + wayAndTall.xyz * position.y) * 0.5;
  gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);

  vec3 light = vec3(shine);
  if (shine == 0.0) {
    // With no plane, no light counts as behind it.
    Gathered gathered = gather(Spot(place, vec3(0.0), vec3(0.0), toEye, 1.0));
    light = vec3(0.04, 0.058, 0.1) + gathered.bounce + gathered.diffuse * 4.0 + min(gathered.counted, 1.0) * 0.2;
  }
  vColour = mix(colourAndShine.rgb, fadeAndOpacity.rgb, vSprite == FLAME ? 0.0 : age) * light;
  vEdge = fadeAndOpacity.rgb * light;
  vec4 seen = projectionMatrix * viewMatrix * vec4(place, 1.0);
  // What shines is seen further through fog than what does not.
  float clear = pow(max(mistAt(seen.xy / max(seen.w, 0.01) * 0.5 + 0.5, away).a, 0.0), shine == 0.0 ? 1.0 : 0.5);
  vState = vec4(fadeAndOpacity.w * clear * smoothstep(0.1, 0.45, away), seed, age, shine == 0.0 ? 1.0 : 0.0);
}`;

export const SPRITE_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform float time;
${SHARED}
${DEVELOP_FUNCTIONS}

// From 0 outside a flame to 1 in its heart: a drop whose tip is torn by rising eddies.
float heatOf(vec2 at, float seed) {
  float up = at.y * 0.5 + 0.5;
  // Eddies speed up as they rise, and a large flame has more of them than a small one.
  float wild = smoothstep(0.02, 0.3, vSize);
  vec2 lane = vec2(at.x * 0.16 + seed * 7.0, sqrt(max(up + 0.1, 0.0)) * 0.36 - time * (0.5 + seed * 0.15)) * mix(0.3, 1.0, wild);
  vec3 eddy = textureLod(noise, lane, 0.0).xyz - 0.5;
  float lick = textureLod(noise, lane * vec2(2.2, 1.3) + eddy.xy * 0.1, 0.0).w - 0.5;
  float across = at.x + eddy.x * (0.8 + 1.6 * wild) * up;
  float girth = 2.0 * sqrt(max(up, 0.0)) * pow(max(1.0 - up, 0.0), 0.95) + 0.001;
  float heat = (1.0 - across * across / (girth * girth)) * (1.0 - up * 0.85) + (eddy.y + lick * 1.2) * (0.3 + up * 1.5) * wild;
  return clamp(heat, 0.0, 1.0) * (1.0 - smoothstep(0.7, 1.0, abs(at.x))) * smoothstep(0.0, 0.2, up) * (1.0 - smoothstep(0.85, 1.0, up));
}

// How far a bolt strays to the side: four straight runs, pinned at the ends, that leap 20 times a second.
float kinkOf(float along, float seed) {
  float run = along * 2.0 + 2.0;
  vec2 corners = floor(run) + vec2(0.0, 1.0);
  vec2 strays = fract(sin(corners * 12.9 + seed * 78.0 + mod(floor(time * 20.0), 64.0) * 3.7) * 437.5) - 0.5;
  strays *= step(0.5, corners) * step(corners, vec2(3.5));
  return mix(strays.x, strays.y, fract(run));
}

void main() {
  float radius = length(vAt), inside = max(1.0 - radius, 0.0), pixel = fwidth(vAt.x);
  vec3 colour = vColour;
  float cover, hides = vState.w;
  if (vSprite == FLAME) {
    float heat = heatOf(vAt, vState.y);
    colour = mix(vEdge * 0.6, vColour * (0.25 + heat * heat * 1.2), smoothstep(0.05, 0.85, heat));
    cover = smoothstep(0.0, 0.5, heat);
    // A flame hides some of what is behind it, or it would be lost against the wall that it lights.
    hides = 0.45 + 0.45 * heat;
  } else if (vSprite == PUFF) {
    float billow = textureLod(noise, vAt * 0.2 + vState.y * 9.0 + vState.z * 0.08, 0.0).w;
    cover = smoothstep(0.0, 0.9, inside * (billow * 4.6 - 1.1));
    // A puff that shines is a ball of fire, hottest where it is thickest.
    colour = hides > 0.0 ? colour * (0.4 + billow * 1.2) : mix(vEdge * 0.4, colour * 1.6, smoothstep(0.38, 0.68, billow));
    hides = max(hides, 0.7);
  } else if (vSprite == BOLT) {
    float off = abs(vAt.x - kinkOf(vAt.y, vState.y));
    // Never thinner than a pixel, or a far bolt would fall apart into dots.
    float core = 1.0 - smoothstep(0.0, 1.0, off / max(0.11, pixel * 1.3));
    colour = mix(vEdge * 0.12, vColour, core);
    cover = max(core, 0.55 * pow(max(1.0 - off * 2.0, 0.0), 2.0));
  } else if (vSprite == GLOW) cover = inside * inside * (0.35 + inside * inside * 0.65);
  else if (vSprite == STREAK) cover = smoothstep(0.0, 0.6, inside);
  else if (vSprite == CHIP) cover = step(abs(vAt.x + vAt.y * 0.3) + abs(vAt.y) * 0.7, 0.7);
  else if (vSprite == RING) cover = 1.0 - smoothstep(0.0, 0.16, abs(radius - 0.82));
  else cover = inside * inside * min(1.5, 0.02 / (abs(vAt.x * vAt.y) + 0.008));
  cover *= vState.x;
  gl_FragColor = vec4(develop(colour) * cover, cover * hides);
}`;
