import { createQuad, type Quad } from '../renderer/quads.ts';
import { createPredictionMaterial, type PredictionUniforms } from './prediction-material.ts';
import { PREDICTION_ORDER } from './render-order.ts';

const VERTEX = /* glsl */ `
uniform float raised, aspect;
varying vec2 vCoord;

void main() {
  // The lens comes up from the lower left, and grows as it nears the eye. Its rim is at a radius of 1.
  float lowered = (1.0 - raised) * (1.0 - raised);
  vCoord = (position.xy * vec2(aspect, 1.0) + vec2(0.7, 1.6) * lowered) / (max(1.0, aspect * 0.8) * (1.0 - 0.4 * lowered));
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D noise;
uniform float raised, time;
varying vec2 vCoord;

void main() {
  float radius = max(length(vCoord), 1e-6), pixel = max(fwidth(radius), 1e-6);
  float curl = radius * 1.4 + time * 0.04;
  float soot = textureLod(noise, mat2(cos(curl), sin(curl), -sin(curl), cos(curl)) * vCoord * 0.3, 0.0).w;
  float edge = smoothstep(0.5, 1.1, radius + (soot - 0.5) * 0.5);
  vec4 glass = vec4(vec3(0.02, 0.035, 0.05) + vec3(0.06, 0.075, 0.085) * edge * soot * soot * 2.0, 0.3 + 0.56 * edge);
  glass.rgb += vec3(0.1, 0.17, 0.2) * smoothstep(0.96, 1.0, radius);

  // The rim is a rounded brass band with a milled edge, lit from the upper left.
  float across = (radius - 1.0) / 0.04;
  float facing = dot(vCoord / radius, vec2(-0.6, 0.8));
  float shine = 0.3 + 0.7 * pow(max(0.0, 1.0 - abs(across - 0.5 - 0.2 * facing) * 2.0), 2.0);
  shine *= (0.6 + 0.3 * facing * facing + soot * 0.3) * (1.0 - 0.35 * step(0.72, across) * sin(atan(vCoord.y, vCoord.x + 1e-6) * 220.0));
  vec4 colour = mix(glass, vec4(vec3(0.6, 0.45, 0.22) * shine, 1.0), smoothstep(-1.0, 1.0, (radius - 1.0) / pixel));
  colour = mix(colour, vec4(0.008, 0.01, 0.02, 0.8), smoothstep(-1.0, 1.0, (radius - 1.04) / pixel));
  gl_FragColor = colour * smoothstep(0.0, 0.7, raised);
}`;

/** Creates the full-screen lens of the smoked glass. Its render order makes it dim the world and not the ghosts. */
export function createLens(uniforms: PredictionUniforms): Quad {
  const material = createPredictionMaterial(uniforms, {
    name: 'prediction lens',
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    depthTest: false,
  });
  return createQuad(material, PREDICTION_ORDER.lens);
}
