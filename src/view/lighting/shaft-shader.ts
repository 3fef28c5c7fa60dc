import { LAMP_FUNCTIONS } from './light-shader.ts';

/**
 * `shaftsAt` returns the light that the air scatters from the spotlights' beams, between the camera and a surface. Each
 * lit shader adds it as it does fog, so a shaft needs no mesh and ends softly on whatever it meets. Include the volume
 * functions first.
 */
export const SHAFT_FUNCTIONS = /* glsl */ `
${LAMP_FUNCTIONS}
uniform highp sampler3D fogs;
uniform vec4 shafts;

// The fraction of a beam that a metre of air scatters: in clear air, and more for the thickest fog and heaviest rain.
const float CLEAR_SCATTER = 0.00045, FOG_SCATTER = 0.002, RAIN_SCATTER = 0.0003;

// Slow wisps of thicker and thinner air, with a mean of 1.
float wispsAt(vec3 worldPos) {
  vec3 drifted = worldPos * vec3(0.33, 0.6, 0.33) - shafts.z * vec3(0.16, 0.03, 0.09);
  vec3 wave = sin(drifted + 1.5 * sin(drifted.yzx * 1.7 + drifted.zxy * 0.6));
  return 1.0 + 0.2 * (wave.x + wave.y + wave.z);
}

// Integrates one beam along a line of sight. The steps are equal in angle as seen from the lamp, which spends them
// where the light is strong, and in that angle the part of the line that lies in the cone has a closed form.
float shaftOf(int lamp, vec3 sight, float eyeDistance, float jitter) {
  vec4 sphere = lampPlaces[lamp], beam = lampBeams[lamp];
  float abreast = dot(sphere.xyz - cameraPosition, sight);
  vec3 nearest = cameraPosition + sight * abreast - sphere.xyz;
  float miss = max(length(nearest), 1e-3);
  vec2 axis = vec2(dot(beam.xyz, nearest) / miss, dot(beam.xyz, sight));
  float edge = (1.0 - 2.0 * beam.w) / max(length(axis), 1e-4);
  if (edge >= 1.0 || miss >= sphere.w) return 0.0;
  float middle = atan(axis.y, axis.x), width = acos(edge), chord = sqrt(max(sphere.w * sphere.w - miss * miss, 0.0));
  float first = max(middle - width, atan(max(-abreast, -chord), miss));
  float last = min(middle + width, atan(min(eyeDistance - abreast, chord), miss));
  if (last <= first) return 0.0;

  float stride = (last - first) / shafts.w, sum = 0.0;
  for (float at = 0.0; at < shafts.w; at++) {
    float along = miss * tan(first + (at + 0.5) * stride);
    vec3 ray = nearest + sight * along, place = volumeUv(sphere.xyz + ray);
    float metres = max(length(ray), 1e-3), fade = max(1.0 - metres / sphere.w, 0.0);
    // The shaft has a bright core, or its outline would look solid.
    float core = max(1.0 - (1.0 - dot(beam.xyz, ray) / metres) / (2.0 * beam.w), 0.0);
    // Droplets scatter most of the light onwards, so a beam is brightest to one who looks up it.
    float phase = 0.5 + 0.5 / (1.12 + dot(ray, sight) / metres);
    float scatter = CLEAR_SCATTER + FOG_SCATTER * textureLod(fogs, place, 0.0).a + RAIN_SCATTER * weather.w;
    // Only the shadow is jittered, so that an unshadowed shaft has no grain.
    vec4 shadow = spotShadowCoords(lamp, nearest + sight * miss * tan(first + (at + jitter) * stride));
    float lit = sampleShadow(lampShadows, spotTile(lamp, shadow, false)) * sampleShadow(lampShadows, spotTile(lamp, shadow, true));
    // The root holds the shaft up with distance. By the inverse square alone, it would be lost a few metres out.
    sum += lit * core * core * (0.4 + core) * phase * scatter * wispsAt(sphere.xyz + ray) * fade * fade * sqrt(max(metres + 0.5, 0.0));
  }
  // A wide cone has no shaft to speak of, so it fades out before the cone becomes too wide to be a spotlight.
  return sum * stride / (miss + 0.12) / max(beam.w, 0.004) * (1.0 - smoothstep(0.1, 0.18, beam.w));
}

// The glare round a lamp that shines into the camera. It arises in the eye, so it lies over whatever is near the lamp.
float glareOf(int lamp, vec3 sight) {
  vec4 sphere = lampPlaces[lamp], beam = lampBeams[lamp];
  vec3 ray = cameraPosition - sphere.xyz;
  float metres = max(length(ray), 1e-3);
  float light = beamProfile(beam, ray / metres) * lampFalloff(metres * metres, sphere.w, beam.w);
  if (light <= 0.0) return 0.0;
  vec3 off = sight + ray / metres;
  float squared = dot(off, off), core = 1.0 / (1.0 + squared * 4000.0);
  return sqrt(max(light, 0.0)) * spotVisibility(lamp, ray) * (1.6 * core * core + 0.02 / (1.0 + squared * 120.0));
}

vec3 shaftsAt(float eyeDistance) {
  vec3 sight = normalize(vec3((gl_FragCoord.xy * weather.xy * 2.0 - 1.0) * shafts.xy, -1.0)) * mat3(viewMatrix);
  float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  vec3 sum = vec3(0.0);
  uvec2 left = spotlights.zw;
  while (left != uvec2(0u)) {
    int lamp = popLamp(left);
    vec4 colour = lampColours[lamp];
    float shaft = shaftOf(lamp, sight, eyeDistance, jitter);
    // The shaft is compressed, so that it never hides what lies behind it.
    sum += colour.rgb * (shaft * inversesqrt(max(1.0 + 45.0 * shaft * colour.w, 1.0)) + glareOf(lamp, sight));
  }
  return sum;
}`;
