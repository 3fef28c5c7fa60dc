import { DoubleSide, ShaderMaterial, type IUniform, type ShaderMaterialParameters, type Texture } from 'three';

/** What all the shaders of the glass share. */
export interface GlassUniforms extends Record<string, IUniform> {
  /** From 0 to 1. */
  readonly raised: IUniform<number>;
  /** Seconds, as the player feels them. */
  readonly time: IUniform<number>;
  /** The share of the vision that its replay has reached. */
  readonly sweep: IUniform<number>;
  readonly aspect: IUniform<number>;
  readonly noise: IUniform<Texture>;
}

/** In sRGB, as these shaders write it: no ghost is tone-mapped. */
export const INKS = {
  ghost: [0.62, 0.9, 1],
  gold: [1, 0.86, 0.52],
  blood: [1, 0.42, 0.34],
  ash: [0.8, 0.86, 1],
} as const;

export type Ink = readonly [number, number, number];

/** Colours are premultiplied, so that one pass can both shine and lay a dark edge round what shines. */
export function glowing(uniforms: Record<string, IUniform>, parameters: ShaderMaterialParameters): ShaderMaterial {
  return new ShaderMaterial({
    uniforms,
    transparent: true,
    premultipliedAlpha: true,
    depthWrite: false,
    side: DoubleSide,
    ...parameters,
  });
}
