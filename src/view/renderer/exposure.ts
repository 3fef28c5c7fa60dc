import { Color } from 'three';

export const EXPOSURE = 1.9;

/** Returns the CSS colour in which a grey surface with this much light is drawn, by three's ACES curve. */
export function displayGreyOf(light: number, brightness: number): string {
  const x = (light * EXPOSURE * brightness) / 0.6;
  const grey = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
  return new Color().setScalar(Math.max(0, grey)).getStyle();
}

/**
 * `toDisplayColour` tone-maps linear light, encodes it as sRGB and dithers it. Every lit shader ends with it, so that
 * they match.
 */
export const TONE_MAPPING_FUNCTIONS = /* glsl */ `
#include <tonemapping_pars_fragment>
const vec3 HAZE = vec3(0.0075, 0.0125, 0.026);

vec3 encodeSrgb(vec3 colour) {
  return mix(1.055 * pow(max(colour, 0.0), vec3(0.41666)) - 0.055, colour * 12.92, lessThanEqual(colour, vec3(0.0031308)));
}

vec3 toDisplayColour(vec3 light) {
  light = max(light, 0.0);
  // ACES alone crushes the shadows, where this game is played, so a straight toe is added.
  light = ACESFilmicToneMapping(light) + light * 0.8 / (1.0 + 60.0 * dot(light, vec3(0.33)) * (0.2 + light));
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  return encodeSrgb(light) + dither / 255.0;
}`;
