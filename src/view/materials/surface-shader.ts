import { DEVELOP_FUNCTIONS, LIGHT_FUNCTIONS, MURK_FUNCTIONS } from '../lighting/light-shader.ts';

const VARYINGS = /* glsl */ `
varying vec3 vPlace, vPlane, vTint;
varying vec2 vAt;
flat varying vec4 vCoat;
flat varying vec3 vFinish, vOutline;`;

export const SURFACE_VERTEX = /* glsl */ `
#include <common>
#include <skinning_pars_vertex>
attribute vec4 coat;
uniform vec3 finish, tint, outline;
uniform vec4 recoat;
${VARYINGS}

void main() {
  #include <beginnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  vPlace = cameraPosition + mvPosition.xyz * mat3(viewMatrix);
  vPlane = transformedNormal * mat3(viewMatrix);
  // Under another material, a trace of each part's own colour keeps the thing recognisable.
  bool recoated = recoat.y > 0.0;
  vTint = mix(color.rgb, vec3(1.0), recoated ? 0.55 : 0.0) * tint;
  vCoat = recoated ? recoat : coat;
  vAt = uv * vCoat.y;
  vOutline = outline;
  #ifdef USE_INSTANCING_COLOR
    vFinish = instanceColor;
  #else
    vFinish = finish;
  #endif
}`;

export const SURFACE_FRAGMENT = /* glsl */ `
uniform highp sampler2DArray colours, reliefs;
uniform highp sampler3D air;
uniform vec3 airCorner, airSize;
uniform float time;
${VARYINGS}
${LIGHT_FUNCTIONS}
${MURK_FUNCTIONS}
${DEVELOP_FUNCTIONS}

const vec3 FILL_COLOUR = vec3(0.72, 1.15, 2.25);

// The directions of u and v on the surface follow from how they change across the screen.
vec3 bend(vec3 plane, vec2 slope) {
  vec3 across = cross(dFdy(vPlace), plane), up = cross(plane, dFdx(vPlace));
  vec3 u = across * dFdx(vAt.x) + up * dFdy(vAt.x), v = across * dFdx(vAt.y) + up * dFdy(vAt.y);
  float scale = inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
  return normalize((u * slope.x + v * slope.y) * scale + plane * sqrt(max(1.0 - dot(slope, slope), 0.05)));
}

void main() {
  vec4 paint = texture(colours, vec3(vAt, vCoat.x));
  vec4 relief = texture(reliefs, vec3(vAt, vCoat.x));
  float gloss = relief.z, metal = vCoat.z;
  float away = distance(cameraPosition, vPlace);
  vec3 plane = normalize(vPlane);
  Spot spot = Spot(vPlace, plane, bend(plane, relief.xy * 2.0 - 1.0), (cameraPosition - vPlace) / away, 3.0 + 60.0 * gloss * gloss);
  Gathered light = gather(spot);

  // Openness, the root of the room's ambient light, how far it is out of doors, and weathering.
  vec4 here = textureLod(air, (vPlace + plane * 0.42 - airCorner) / airSize, 0.0);
  float ambient = here.y * here.y;
  if (lightOnly) {
    gl_FragColor = vec4(vec3(max(light.counted, ambient)), 1.0);
    return;
  }

  vec3 own = paint.rgb * paint.rgb * vTint;
  vec3 albedo = own * vFinish.x * mix(vec3(0.66, 0.68, 0.62), vec3(1.12), here.w);
  float open = mix(0.22, 1.0, max(here.x * here.x, here.z * 5.0 - 4.0));
  // The fill leans to one side and towards the eye, so that shapes and relief still show in shadow.
  float lean = 0.66 + dot(spot.normal, vec3(0.17, 0.14 + 0.25 * here.z, 0.1)) + 0.36 * dot(spot.normal, spot.toEye);
  vec3 fill = FILL_COLOUR * (ambient + 0.012 + 0.007 * here.z) * lean * (1.0 + 0.5 * smoothstep(6.0, 1.0, away));
  fill /= 1.0 + 9.0 * (light.bounce.g + light.diffuse.g);
  vec3 soft = (fill + light.bounce) * open * relief.w;
  vec3 colour = albedo * (soft + light.diffuse * (1.0 - 0.5 * metal) * mix(0.6, 1.0, open));
  // Night vision is poor at colour and good at shape: without this, red brick and dark wood go black in blue light.
  colour += fill * open * relief.w * 0.11 * sqrt(dot(albedo, vec3(0.45, 0.45, 0.1)));

  float grazing = 1.0 - max(dot(spot.normal, spot.toEye), 0.0);
  float rim = grazing * grazing * grazing;
  vec3 mirror = mix(vec3(0.22 + 0.7 * rim) * vFinish.x, albedo * 3.5, metal) * gloss;
  colour += mirror * (light.glint * gloss + soft * (0.08 + 0.5 * rim));
  colour += own * vCoat.w;

  if (vFinish.y > 0.0) {
    vec3 wave = sin(vPlace * 13.0 + sin(vPlace.yzx * 19.0 + time * 0.9) * 1.4);
    // Broad drifts break up the waves, which alone are as regular as a printed cloth.
    wave += 0.9 * sin(vPlace.zxy * 3.7 + sin(vPlace * 5.3) * 1.6);
    float heat = smoothstep(0.6, 1.4, vFinish.y * 0.55 + (wave.x + wave.y + wave.z) * 0.15 + (0.75 - paint.a) * 2.0);
    colour += vec3(1.6, 0.28, 0.03) * vFinish.y * (heat + 0.012);
  }
  colour += vOutline * (0.015 + 0.45 * rim * grazing);
  colour += vFinish.z * vec3(1.0, 0.88, 0.66) * (own * 0.2 + 0.006 + 0.07 * rim);

  colour = mix(HAZE, colour, exp2(-away * mix(0.012, 0.026, here.z)));
  gl_FragColor = vec4(develop(drown(colour, vPlace)), 1.0);
}`;
