import { Color, Vector3, Vector4 } from 'three';

/** The `coat` attribute of a vertex: texture layer, repeats a metre, metal and emission. */
export type Coat = readonly [number, number, number, number];

/** What may differ between two objects of one model. Numbers are from 0 to 1. */
export interface Finish {
  /** 1 leaves it be, and 0 is black. */
  readonly shade?: number;
  /** It smoulders like embers. */
  readonly glow?: number;
  /** It is what `use` would act on. */
  readonly highlight?: number;
  /** Multiplies its colours. */
  readonly tint?: Color | undefined;
  /** Shines where its surface turns away from the eye. */
  readonly outline?: Color | undefined;
  /** Takes the place of all its materials. */
  readonly coat?: Coat | undefined;
}

const WHITE = new Color(1, 1, 1);
const BLACK = new Color(0, 0, 0);
const OWN_COAT: Coat = [0, 0, 0, 0];

/** The finish that the surface shader has now. All of it is uniforms, so no change compiles a shader. */
export class FinishUniforms {
  readonly uniforms = {
    finish: { value: new Vector3(1, 0, 0) },
    tint: { value: WHITE },
    outline: { value: BLACK },
    recoat: { value: new Vector4(...OWN_COAT) },
  };
  private coat = OWN_COAT;

  /** @returns Whether anything changed. Colours and coats are compared by identity. */
  assume({ shade = 1, glow = 0, highlight = 0, tint = WHITE, outline = BLACK, coat = OWN_COAT }: Finish): boolean {
    const { uniforms } = this;
    const { x, y, z } = uniforms.finish.value;
    const sameColours = tint === uniforms.tint.value && outline === uniforms.outline.value;
    if (x === shade && y === glow && z === highlight && sameColours && coat === this.coat) return false;
    uniforms.finish.value.set(shade, glow, highlight);
    uniforms.tint.value = tint;
    uniforms.outline.value = outline;
    uniforms.recoat.value.set(...coat);
    this.coat = coat;
    return true;
  }
}
