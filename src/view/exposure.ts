import { Color } from 'three';

export const EXPOSURE = 1.9;

/** The CSS colour that a grey of this much light is drawn in, by three's ACES curve. */
export function shadeOf(light: number, brightness: number): string {
  const x = (light * EXPOSURE * brightness) / 0.6;
  const grey = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
  return new Color().setScalar(Math.max(0, grey)).getStyle();
}
