import { CHAR_FUNCTIONS } from '../effects/fire/char-shader.ts';
import { SUBMERGED_FUNCTIONS } from '../effects/water/submerged-shader.ts';
import { UNDERWATER_FUNCTIONS } from '../effects/water/underwater-shader.ts';
import { FOG_FUNCTIONS, RAIN_FUNCTIONS, VOLUME_FUNCTIONS } from '../effects/weather/weather-shader.ts';
import {
  FLAT_HEIGHT,
  IMPORTED_FRAGMENT_FUNCTIONS,
  IMPORTED_SHADING_FUNCTIONS,
  IMPORTED_VERTEX_FUNCTIONS,
} from '../imports/imported-shader.ts';
import { LIGHT_FUNCTIONS } from '../lighting/light-shader.ts';
import { TONE_MAPPING_FUNCTIONS } from '../renderer/exposure.ts';
import { CHAR_STEPS } from './finish.ts';

const VARYINGS = /* glsl */ `
varying vec3 vWorldPos, vFaceNormal, vTint;
varying vec2 vCoord;
flat varying vec4 vMaterial;
// The shade, glow, highlight and char of a Finish.
flat varying vec4 vFinish;`;

export const SURFACE_VERTEX = /* glsl */ `
#include <common>
#include <skinning_pars_vertex>
attribute vec4 materialParams;
uniform vec3 finish, tint;
uniform vec4 materialOverride;
${VARYINGS}
#ifdef IMPORTED
${IMPORTED_VERTEX_FUNCTIONS}
#endif

void main() {
  #ifdef IMPORTED
    passImported();
  #endif
  #include <beginnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  vWorldPos = cameraPosition + mvPosition.xyz * mat3(viewMatrix);
  vFaceNormal = transformedNormal * mat3(viewMatrix);
  // Under a material override, a trace of each part's own colour keeps the model recognisable.
  bool overridden = materialOverride.y > 0.0;
  vTint = mix(color.rgb, vec3(1.0), overridden ? 0.55 : 0.0) * tint;
  vMaterial = overridden ? materialOverride : materialParams;
  vCoord = uv * vMaterial.y;
  #ifdef USE_INSTANCING_COLOR
    vFinish.xyz = instanceColor;
  #else
    vFinish.xyz = finish;
  #endif
  float charSteps = floor(vFinish.x * 0.5 + 0.25);
  vFinish.xw = vec2(vFinish.x - 2.0 * charSteps, charSteps / ${CHAR_STEPS}.0);
}`;

/**
 * The shader of all rooms and models. With `IMPORTED` it also follows a glTF material's wrap modes, alpha and emission.
 */
export const SURFACE_FRAGMENT = /* glsl */ `
uniform highp sampler2DArray colours, reliefs;
uniform float time, workLight, haze;
uniform vec3 outline;
${VARYINGS}
${LIGHT_FUNCTIONS}
${VOLUME_FUNCTIONS}
${RAIN_FUNCTIONS}
${CHAR_FUNCTIONS}
${FOG_FUNCTIONS}
${SUBMERGED_FUNCTIONS}
${UNDERWATER_FUNCTIONS}
${TONE_MAPPING_FUNCTIONS}
#ifdef IMPORTED
${IMPORTED_FRAGMENT_FUNCTIONS}
${IMPORTED_SHADING_FUNCTIONS}
#endif

// Applies the normal map. The tangent frame comes from screen-space derivatives, so meshes need no tangents.
vec3 perturbNormal(vec3 faceNormal, vec2 slope) {
  vec3 across = cross(dFdy(vWorldPos), faceNormal), up = cross(faceNormal, dFdx(vWorldPos));
  vec3 u = across * dFdx(vCoord.x) + up * dFdy(vCoord.x), v = across * dFdx(vCoord.y) + up * dFdy(vCoord.y);
  float scale = inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
  return normalize((u * slope.x + v * slope.y) * scale + faceNormal * sqrt(max(1.0 - dot(slope, slope), 0.05)));
}

// Returns how wet the surface is, from 0 to 1. Walls get less wet than floors, and the edge of a roof's shelter is
// ragged.
float wetness(vec3 faceNormal, float rain, vec2 scatter) {
  vec3 probe = vWorldPos + faceNormal * 0.15 + vec3(scatter.x, 0.0, scatter.y) * 0.25 * max(faceNormal.y, 0.0);
  float bare = smoothstep(-0.05, 0.05, probe.y - rainStopHeight(probe));
  return bare * min(1.0, 0.35 + rain) * smoothstep(0.0, 0.1, rain) * clamp(0.35 + 0.65 * faceNormal.y, 0.0, 1.0);
}

void main() {
  // On a triangle that is seen edge-on, the coordinates of neighbouring pixels can differ without bound, and an
  // elliptical filter then reads millions of texels. Past two repeats a pixel, any one repeat gives the same mean.
  vec2 dx = dFdx(vCoord), dy = dFdy(vCoord);
  // The four pixels of a quad must agree, or the jump between them would be as large as the coordinates.
  float coarse = dot(dx, dx) + dot(dy, dy) < 4.0 ? 0.0 : 1.0;
  coarse = max(coarse, abs(dFdx(coarse)));
  bool isFine = max(coarse, abs(dFdy(coarse))) == 0.0;
  vec4 paint = textureGrad(colours, vec3(isFine ? vCoord : vec2(0.5), vMaterial.x), isFine ? dx : vec2(1, 0), isFine ? dy : vec2(0, 1));
  vec4 relief = texture(reliefs, vec3(vCoord, vMaterial.x));
  #ifdef IMPORTED
    vec4 texel = sampleLayer(vOwnUv, vSampling.xy, vOwnLayer);
    float alpha = alphaOf(texel);
    // Use the glTF texture, unless an overlay has overridden the material.
    if (abs(vMaterial.x - vOwnLayer) < 0.5) paint = vec4(texel.rgb, vSampling.w == 0.0 ? texel.a : ${FLAT_HEIGHT});
    vec3 emission = emitted();
  #endif
  float gloss = relief.z, metal = vMaterial.z;
  float eyeDistance = distance(cameraPosition, vWorldPos);
  vec3 faceNormal = normalize(vFaceNormal);
  // The ambient volume holds openness, the root of the room's ambient light, how far outdoors the point is, and
  // weathering.
  vec3 volumeCoord = volumeUv(vWorldPos + faceNormal * volumeStandoff());
  vec4 ambientSample = textureLod(air, volumeCoord, 0.0), climate = textureLod(hues, volumeCoord, 0.0);
  Burn burn = Burn(vFinish.w * 0.6, min(vFinish.y * 4.0, 1.0), vFinish.w, 1.0, 0.035);
  if (vFinish.w < 0.0) burn = burnAt(vWorldPos, faceNormal, vMaterial.x);
  vec3 embers = vec3(0.0), burnt = vec3(0.0), unburnt = vec3(1.0);
  if (burn.extent > 0.0) {
    Char charred = charOf(burn, vCoord / vMaterial.y, length(abs(dx) + abs(dy)) / vMaterial.y, paint.a);
    relief.xy += charred.slope * 0.5 * charred.cover;
    gloss = mix(gloss * charred.stain.g, 0.16, charred.cover);
    embers = charred.embers;
    burnt = charred.charcoal * charred.cover;
    unburnt = charred.stain * (1.0 - charred.cover);
  }
  vec3 normal = perturbNormal(faceNormal, relief.xy * 2.0 - 1.0);
  float wet = 0.0, puddle = 0.0;
  if (climate.a > 0.0) {
    wet = wetness(faceNormal, climate.a, relief.xy - 0.5 + paint.a - ambientSample.w);
    // Water stands in the joints first, and over the stones where the ground is most weathered.
    puddle = wet * step(0.99, faceNormal.y) * smoothstep(0.0, 0.12, 0.5 + 0.3 * climate.a + (0.58 - ambientSample.w) * 2.2 - paint.a);
    vec2 rings = ripplesAt(vWorldPos.xz, time, climate.a) * 0.22 / (1.0 + eyeDistance * 0.1);
    normal = normalize(mix(normal, faceNormal + vec3(rings.x, 0.0, rings.y), puddle * 0.92));
  }
  float sharpness = mix(3.0 + 60.0 * gloss * gloss, 70.0, wet * wet) + 130.0 * puddle;
  ShadingPoint shading = ShadingPoint(vWorldPos, faceNormal, normal, (cameraPosition - vWorldPos) / eyeDistance, sharpness);
  distantMoon = smoothstep(0.1, 0.5, ambientSample.z);
  LightSum light = sumLights(shading);

  #ifdef IMPORTED
    if (!isInThisPass(alpha)) discard;
  #endif
  float ambient = ambientSample.y * ambientSample.y;
  if (lightOnly) {
    gl_FragColor = vec4(vec3(max(light.gameLight, ambient)), 1.0);
    return;
  }

  vec3 own = paint.rgb * paint.rgb * vTint * unburnt + burnt;
  vec3 albedo = own * vFinish.x * (1.0 - 0.42 * wet - 0.25 * puddle) * mix(vec3(0.66, 0.68, 0.62), vec3(1.12), ambientSample.w);
  float open = mix(0.22, 1.0, max(ambientSample.x * ambientSample.x, ambientSample.z * 5.0 - 4.0));
  // The ambient fill is biased to one side and towards the camera, so that shapes and relief still show in shadow.
  float lean = 0.66 + dot(shading.normal, vec3(0.17, 0.14 + 0.25 * ambientSample.z, 0.1)) + 0.36 * dot(shading.normal, shading.toEye);
  vec3 fill = fillColour(climate.rgb) * (ambient + workLight + 0.012 + 0.007 * ambientSample.z) * lean * (1.0 + 0.5 * (1.0 - smoothstep(1.0, 6.0, eyeDistance)));
  fill /= 1.0 + 9.0 * (light.bounce.g + light.diffuse.g);
  vec3 soft = (fill + light.bounce) * open * relief.w;
  vec3 colour = albedo * (soft + light.diffuse * (1.0 - 0.5 * metal) * mix(0.6, 1.0, open));
  // This imitates night vision, which sees shape but little colour. Without it, red brick and dark wood go black in
  // blue light.
  colour += fill * open * relief.w * 0.11 * sqrt(max(dot(albedo, vec3(0.45, 0.45, 0.1)), 0.0));

  float grazing = 1.0 - max(dot(shading.normal, shading.toEye), 0.0);
  float rim = grazing * grazing * grazing;
  vec3 mirror = mix(vec3(0.22 + 0.7 * rim) * vFinish.x, albedo * 3.5, metal) * gloss;
  colour += mirror * (light.specularSum * gloss + soft * (0.08 + 0.5 * rim));
  // A film of water mirrors the lamps and the sky, most of all at a glancing angle.
  colour += wet * (0.1 + 0.9 * rim) * (light.specularSum * (0.9 + 1.6 * puddle) + HAZE * open * (0.35 + 1.1 * puddle));
  colour += own * vMaterial.w + embers;
  #ifdef IMPORTED
    colour = isUnlit() ? own * vFinish.x * UNLIT_GAIN : colour + emission;
  #endif

  if (vFinish.y > 0.0 && vFinish.w <= 0.0) {
    vec3 wave = sin(vWorldPos * 13.0 + sin(vWorldPos.yzx * 19.0 + time * 0.9) * 1.4);
    // Low-frequency waves break up the pattern, which would otherwise be as regular as printed cloth.
    wave += 0.9 * sin(vWorldPos.zxy * 3.7 + sin(vWorldPos * 5.3) * 1.6);
    float heat = smoothstep(0.6, 1.4, vFinish.y * 0.55 + (wave.x + wave.y + wave.z) * 0.15 + (0.75 - paint.a) * 2.0);
    colour += vec3(1.6, 0.28, 0.03) * vFinish.y * (heat + 0.012);
  }
  colour += outline * (0.015 + 0.45 * rim * grazing);
  colour += vFinish.z * vec3(1.0, 0.88, 0.66) * (own * 0.2 + 0.006 + 0.07 * rim);

  if (deepWaterCount > 0) colour = applyDeepWater(colour, vWorldPos, faceNormal.y, time);
  colour = mix(HAZE, colour, exp2(-eyeDistance * mix(0.012, haze, ambientSample.z)));
  colour = applyUnderwaterFog(applyFog(colour, eyeDistance, 1.0), vWorldPos);
  gl_FragColor = vec4(toDisplayColour(colour), 1.0);
  #ifdef BLEND_PASS
    gl_FragColor.a = alpha;
  #endif
}`;
