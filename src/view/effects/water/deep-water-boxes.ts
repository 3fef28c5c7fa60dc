import { DataTexture, FloatType, RGBAFormat } from 'three';
import type { Box } from '../../../space/math/box.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import type { LiquidLook } from './liquid-look.ts';

/** The most bodies of deep water that shade what is in them. Any others are only as opaque as they are deep. */
export const MAX_DEEP_WATER_BOXES = 6;
const TEXELS = 3;

export interface DeepWaterBox {
  readonly bounds: Box;
  readonly look: LiquidLook;
}

/** Lists the deep water in sight for `applyDeepWater`. A row has the two corners, and then the colour and the clarity. */
export class DeepWaterBoxes {
  private readonly values = new Float32Array(4 * TEXELS * MAX_DEEP_WATER_BOXES);
  private readonly texture = new DataTexture(this.values, TEXELS, MAX_DEEP_WATER_BOXES, RGBAFormat, FloatType);

  constructor(private readonly lighting: LightingUniforms) {
    lighting.deepWaters.value = this.texture;
    this.set([]);
  }

  set(boxes: readonly DeepWaterBox[]): void {
    const listed = boxes.slice(0, MAX_DEEP_WATER_BOXES);
    listed.forEach(({ bounds: { min, max }, look: { colour, clarity } }, row) =>
      this.values.set([min.x, min.y, min.z, 0, max.x, max.y, max.z, 0, ...colour.toArray(), clarity], 4 * TEXELS * row),
    );
    this.lighting.deepWaterCount.value = listed.length;
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture.dispose();
  }
}
