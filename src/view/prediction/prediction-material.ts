import { DoubleSide, ShaderMaterial, type IUniform, type ShaderMaterialParameters, type Texture } from 'three';

/** The uniforms that all prediction shaders share. */
export interface PredictionUniforms extends Record<string, IUniform> {
  /** How far the player has raised the glass, from 0 to 1. */
  readonly raised: IUniform<number>;
  /** The time in seconds of real time, not game time. */
  readonly time: IUniform<number>;
  /** The fraction of the prediction that its looping replay has reached. */
  readonly sweep: IUniform<number>;
  readonly aspect: IUniform<number>;
  readonly noise: IUniform<Texture>;
}

/** The colours of the prediction, in sRGB. Its shaders write them directly, without tone mapping. */
export const PREDICTION_COLOURS = {
  ghost: [0.62, 0.9, 1],
  gold: [1, 0.86, 0.52],
  ember: [1, 0.62, 0.26],
  blood: [1, 0.42, 0.34],
  ash: [0.8, 0.86, 1],
} as const;

export type PredictionColour = readonly [number, number, number];

/** Creates a material with premultiplied alpha, so that one pass can both add a glow and draw a dark edge round it. */
export function createPredictionMaterial(
  uniforms: Record<string, IUniform>,
  parameters: ShaderMaterialParameters,
): ShaderMaterial {
  return new ShaderMaterial({
    uniforms,
    transparent: true,
    premultipliedAlpha: true,
    depthWrite: false,
    side: DoubleSide,
    ...parameters,
  });
}
