import { SPRITES } from '../../../content/art/particles.ts';
import { LIGHT_FUNCTIONS } from '../../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../../renderer/exposure.ts';
import { constantsOf } from '../../renderer/glsl.ts';
import { FOG_SAMPLING_FUNCTIONS, VOLUME_FUNCTIONS } from '../weather/weather-shader.ts';

const SHARED = /* glsl */ `
${constantsOf(SPRITES)}
varying vec2 vCoord;
flat varying vec3 vColour, vEdge;
// Opacity, seed, age, and 1 if the sprite occludes what is behind it (0 if it is additive).
flat varying vec4 vState;
flat varying int vSprite;
flat varying float vSize;
// For a splinter, the eye and the upward direction in its own frame, where it is a box from -1 to 1. For a fireball,
// vOrigin is the colour of its soot.
flat varying vec3 vOrigin, vUpward;
varying vec3 vRay;`;

export const SPRITE_VERTEX = /* glsl */ `
attribute vec4 placeAndSize, wayAndTall, colourAndShine, fadeAndOpacity, spriteSeedAge;
${SHARED}
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}
${FOG_SAMPLING_FUNCTIONS}

void main() {
  vec3 worldPos = placeAndSize.xyz;
  float size = placeAndSize.w, seed = spriteSeedAge.y, age = spriteSeedAge.z, shine = colourAndShine.w;
  vSprite = int(spriteSeedAge.x);
  vCoord = position.xy;
  vSize = size;
  float eyeDistance = max(distance(cameraPosition, worldPos), 1e-4);
  vec3 toEye = (cameraPosition - worldPos) / eyeDistance;
  vec3 screenUp = vec3(viewMatrix[0].y, viewMatrix[1].y, viewMatrix[2].y);
  vec3 up = vSprite == FLAME ? vec3(0.0, 1.0, 0.0) + screenUp * 0.4 : vSprite == STREAK || vSprite == BOLT ? wayAndTall.xyz + 1e-4 : screenUp;
  vec3 right = normalize(cross(up, toEye) + 1e-7);
  up = cross(toEye, right);
  if (vSprite == RING) { right = vec3(1.0, 0.0, 0.0); up = vec3(0.0, 0.0, -1.0); }

  vec2 corner = (position.xy + vec2(0.0, vSprite == FLAME ? 1.0 : 0.0)) * vec2(1.0, wayAndTall.w) * size * 0.5;
  float turn = vSprite == PUFF ? seed * 6.3 + age * (seed - 0.5) * 2.0 : vSprite == CHIP ? (seed - 0.5) * (30.0 * age + 9.0) : 0.0;
  if (vSprite == SPLINTER) corner = position.xy * size * (wayAndTall.w * 0.5 + 0.6);
  corner = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner;
  // A soft sprite is moved towards the camera at the same screen size, so that the wall behind it does not clip it.
  float nearer = min(size * (vSprite == GLOW ? 0.3 : vSprite == PUFF || vSprite == FIREBALL ? 0.3 : vSprite == FLAME ? 0.2 : vSprite == SPLINTER ? wayAndTall.w * 0.6 : 0.0), min(eyeDistance * 0.5, 0.5));
  vec3 point = mix(worldPos + right * corner.x + up * corner.y, cameraPosition, nearer / eyeDistance);
  if (vSprite == BOLT) point = worldPos + (right * position.x * size + wayAndTall.xyz * position.y) * 0.5;
  gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);

  vOrigin = vUpward = vRay = vec3(0.0);
  if (vSprite == SPLINTER) {
    float yaw = seed * 80.0, tumble = spriteSeedAge.w;
    vec3 heading = vec3(cos(yaw), 0.0, sin(yaw)), side = vec3(-heading.z, 0.0, heading.x);
    vec3 along = heading * cos(tumble) + vec3(0.0, sin(tumble), 0.0), through = cross(side, along);
    mat3 frame = mat3(along, through, side) * mat3(1.0, 0.0, 0.0, 0.0, cos(tumble), sin(tumble), 0.0, -sin(tumble), cos(tumble));
    vec3 halves = vec3(wayAndTall.w, 0.28, 1.0) * size * 0.5;
    vOrigin = (cameraPosition - worldPos) * frame / halves;
    vRay = (point - cameraPosition) * frame / halves;
    vUpward = normalize(vec3(0.3, 1.0, 0.2) + toEye * 0.3) * frame;
  }

  vec3 light = vec3(shine);
  if (shine == 0.0 || vSprite == FIREBALL) {
    // With a zero face normal, no light counts as behind the point.
    LightSum lightSum = sumLights(ShadingPoint(worldPos, vec3(0.0), vec3(0.0), toEye, 1.0));
    light = vec3(0.04, 0.058, 0.1) + lightSum.bounce + lightSum.diffuse * 4.0 + min(lightSum.gameLight, 1.0) * 0.2;
  }
  if (vSprite == FIREBALL) {
    vOrigin = min(light, 1.2) * 0.016 + 0.002;
    light = vec3(shine);
  }
  vColour = mix(colourAndShine.rgb, fadeAndOpacity.rgb, vSprite == FLAME || vSprite == FIREBALL ? 0.0 : age) * light;
  vEdge = fadeAndOpacity.rgb * light;
  vec4 seen = projectionMatrix * viewMatrix * vec4(worldPos, 1.0);
  // Emissive particles are visible further through fog than lit ones.
  float clear = pow(max(fogAt(seen.xy / max(seen.w, 0.01) * 0.5 + 0.5, eyeDistance).a, 0.0), shine == 0.0 ? 1.0 : 0.5);
  vState = vec4(fadeAndOpacity.w * clear * smoothstep(0.1, 0.45, eyeDistance), seed, age, shine == 0.0 ? 1.0 : 0.0);
}`;

export const SPRITE_FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform float time;
${SHARED}
${TONE_MAPPING_FUNCTIONS}

// Returns 0 outside a flame and 1 at its core. The shape is a teardrop whose tip is torn by rising noise.
float flameHeat(vec2 at, float seed) {
  float up = at.y * 0.5 + 0.5;
  // Eddies speed up as they rise, and a large flame has more of them than a small one.
  float turbulence = smoothstep(0.02, 0.3, vSize);
  vec2 noiseUv = vec2(at.x * 0.16 + seed * 7.0, sqrt(max(up + 0.1, 0.0)) * 0.36 - time * (0.5 + seed * 0.15)) * mix(0.3, 1.0, turbulence);
  vec3 eddy = textureLod(noise, noiseUv, 0.0).xyz - 0.5;
  float lick = textureLod(noise, noiseUv * vec2(2.2, 1.3) + eddy.xy * 0.1, 0.0).w - 0.5;
  float across = at.x + eddy.x * (0.8 + 1.6 * turbulence) * up;
  float halfWidth = 2.0 * sqrt(max(up, 0.0)) * pow(max(1.0 - up, 0.0), 0.95) + 0.001;
  float heat = (1.0 - across * across / (halfWidth * halfWidth)) * (1.0 - up * 0.85) + (eddy.y + lick * 1.2) * (0.3 + up * 1.5) * turbulence;
  return clamp(heat, 0.0, 1.0) * (1.0 - smoothstep(0.7, 1.0, abs(at.x))) * smoothstep(0.0, 0.2, up) * (1.0 - smoothstep(0.85, 1.0, up));
}

// A bolt's sideways offset: four straight segments, pinned at the ends, that change 20 times a second.
float boltOffset(float along, float seed) {
  float run = along * 2.0 + 2.0;
  vec2 corners = floor(run) + vec2(0.0, 1.0);
  vec2 offsets = fract(sin(corners * 12.9 + seed * 78.0 + mod(floor(time * 20.0), 64.0) * 3.7) * 437.5) - 0.5;
  offsets *= step(0.5, corners) * step(corners, vec2(3.5));
  return mix(offsets.x, offsets.y, fract(run));
}

// Returns a fireball's colour and cover. Its lumps roll outwards, and it cools from the outside in, so that the fire
// ends as cracks between lumps of soot.
vec4 fireball(vec2 at, float seed, float age) {
  float bulge = sqrt(max(1.0 - dot(at, at), 0.0));
  vec2 uv = at * 0.2 / ((0.9 + 0.6 * bulge) * (0.8 + 0.7 * age)) + seed * 9.0 + vec2(0.0, -0.1 * age);
  vec4 coarse = textureLod(noise, uv, 0.0);
  float lumps = textureLod(noise, uv * 1.7 + coarse.xy * 0.12, 0.0).z;
  float above = textureLod(noise, uv * 1.7 + coarse.xy * 0.12 + vec2(0.008, 0.016), 0.0).z;
  float body = 0.74 - length(at) + (coarse.w - 0.5) * 0.9 + (lumps - 0.5) * 0.5;
  float heat = 0.98 * exp(-age * 9.0) + 0.42 - age * 1.05 + (bulge - 0.8) * 0.45 + (0.5 - lumps) * 1.25;
  vec3 colour = vOrigin * clamp(0.9 + at.y * 0.4 + (lumps - above) * 9.0, 0.25, 2.0);
  colour += vEdge * 0.3 * smoothstep(0.1, 0.6, heat) * smoothstep(0.1, 0.6, heat);
  colour += vColour * (0.45 * smoothstep(0.42, 1.0, heat) + 2.5 * smoothstep(1.0, 1.6, heat));
  return vec4(colour, smoothstep(0.0, 1.0, body / (0.1 + age * 0.8)) * (1.0 - smoothstep(0.85, 1.0, length(at))));
}

// Returns the shade and cover of a splinter, by a ray through its box. Its ends are broken off along the grain.
vec2 splinter(float seed) {
  vec3 steps = 1.0 / (vRay + 1e-9), nears = -vOrigin * steps - abs(steps), fars = -vOrigin * steps + abs(steps);
  float enters = max(nears.x, max(nears.y, nears.z)), leaves = min(fars.x, min(fars.y, fars.z));
  vec3 hit = vOrigin + vRay * enters, normal = -sign(vRay) * step(vec3(enters), nears);
  vec4 grain = textureLod(noise, hit.xz * vec2(0.015, 0.2) + seed * 9.0, 0.0);
  float whole = step(hit.x, 0.1 + grain.x * 1.3 + hit.z * (seed - 0.5) * 0.6);
  float shade = (0.6 + 0.4 * dot(normal, vUpward)) * (0.2 + 1.6 * grain.y) * (1.0 - 0.8 * smoothstep(-0.1, 0.7, hit.x));
  return vec2(shade, step(enters, leaves) * whole);
}

void main() {
  float radius = length(vCoord), inside = max(1.0 - radius, 0.0), pixel = fwidth(vCoord.x);
  vec3 colour = vColour;
  float cover, occlusion = vState.w;
  if (vSprite == FLAME) {
    float heat = flameHeat(vCoord, vState.y);
    colour = mix(vEdge * 0.6, vColour * (0.25 + heat * heat * 1.2), smoothstep(0.05, 0.85, heat));
    cover = smoothstep(0.0, 0.5, heat);
    // A flame occludes some of its background, or it would be lost against the wall that it lights.
    occlusion = 0.45 + 0.45 * heat;
  } else if (vSprite == PUFF) {
    float billow = textureLod(noise, vCoord * 0.2 + vState.y * 9.0 + vState.z * 0.08, 0.0).w;
    cover = smoothstep(0.0, 0.9, inside * (billow * 4.6 - 1.1));
    // An emissive puff is a fireball, hottest where it is thickest.
    colour = occlusion > 0.0 ? colour * (0.4 + billow * 1.2) : mix(vEdge * 0.4, colour * 1.6, smoothstep(0.38, 0.68, billow));
    occlusion = max(occlusion, 0.7);
  } else if (vSprite == FIREBALL) {
    vec4 ball = fireball(vCoord, vState.y, vState.z);
    colour = ball.rgb;
    cover = ball.a;
    occlusion = 1.0;
  } else if (vSprite == SPLINTER) {
    vec2 piece = splinter(vState.y);
    colour *= piece.x;
    cover = piece.y;
  } else if (vSprite == BOLT) {
    float off = abs(vCoord.x - boltOffset(vCoord.y, vState.y));
    // The core is never thinner than a pixel, or a distant bolt would break up into dots.
    float core = 1.0 - smoothstep(0.0, 1.0, off / max(0.11, pixel * 1.3));
    colour = mix(vEdge * 0.12, vColour, core);
    cover = max(core, 0.55 * pow(max(1.0 - off * 2.0, 0.0), 2.0));
  } else if (vSprite == GLOW) cover = inside * inside * (0.35 + inside * inside * 0.65);
  else if (vSprite == STREAK) cover = smoothstep(0.0, 0.6, inside);
  else if (vSprite == CHIP) cover = step(abs(vCoord.x + vCoord.y * 0.3) + abs(vCoord.y) * 0.7, 0.7);
  else if (vSprite == RING) cover = 1.0 - smoothstep(0.0, 0.16, abs(radius - 0.82));
  else cover = inside * inside * min(1.5, 0.02 / (abs(vCoord.x * vCoord.y) + 0.008));
  cover *= vState.x;
  gl_FragColor = vec4(toDisplayColour(colour) * cover, cover * occlusion);
}`;
