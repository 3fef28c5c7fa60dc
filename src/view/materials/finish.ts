import { Color, Vector3, Vector4 } from 'three';

/** The `materialParams` attribute of a vertex: texture layer, repeats per metre, metalness and emission. */
export type MaterialParams = readonly [number, number, number, number];

/** The per-object shading that may differ between two entities with the same model. Numbers are from 0 to 1. */
export interface Finish {
  /** Multiplies the brightness: 1 leaves it unchanged, and 0 is black. */
  readonly shade?: number;
  /** The strength of a smouldering glow, like embers. */
  readonly glow?: number;
  /** How much of the surface has turned to char. With `TERRAIN_CHAR`, the `CharVolume` says where. */
  readonly char?: number;
  /** The highlight on the entity that `use` would act on. */
  readonly highlight?: number;
  /** Multiplies the model's colours. */
  readonly tint?: Color | undefined;
  /** The colour of a rim light, where the surface turns away from the camera. */
  readonly outline?: Color | undefined;
  /** Replaces all of the model's materials. */
  readonly materialOverride?: MaterialParams | undefined;
}

export const TERRAIN_CHAR = -1;
export const CHAR_STEPS = 100;

/** Puts the char and the shade into one number, because an instance's colour has room for only three. */
export const packShade = (shade: number, char: number): number => shade + 2 * Math.round(char * CHAR_STEPS);

const WHITE = new Color(1, 1, 1);
const BLACK = new Color(0, 0, 0);
const NO_OVERRIDE: MaterialParams = [0, 0, 0, 0];

/** Holds a `Finish` as uniforms of the surface shader, so that changing it never compiles a shader. */
export class FinishUniforms {
  readonly uniforms = {
    finish: { value: new Vector3(1, 0, 0) },
    tint: { value: WHITE },
    outline: { value: BLACK },
    materialOverride: { value: new Vector4(...NO_OVERRIDE) },
  };
  private currentOverride = NO_OVERRIDE;

  /** @returns Whether anything changed. Colours and material parameters are compared by identity. */
  set({
    shade = 1,
    char = 0,
    glow = 0,
    highlight = 0,
    tint = WHITE,
    outline = BLACK,
    materialOverride = NO_OVERRIDE,
  }: Finish): boolean {
    const { uniforms } = this;
    const { x, y, z } = uniforms.finish.value;
    const sameColours = tint === uniforms.tint.value && outline === uniforms.outline.value;
    if (
      x === packShade(shade, char) &&
      y === glow &&
      z === highlight &&
      sameColours &&
      materialOverride === this.currentOverride
    )
      return false;
    uniforms.finish.value.set(packShade(shade, char), glow, highlight);
    uniforms.tint.value = tint;
    uniforms.outline.value = outline;
    uniforms.materialOverride.value.set(...materialOverride);
    this.currentOverride = materialOverride;
    return true;
  }
}
