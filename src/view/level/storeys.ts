import { Color } from 'three';
import type { Box } from '../../space/math/box.ts';
import type { VisualRandom } from '../util/random.ts';
import type { FaceStyle } from './mesh-builder.ts';
import type { HouseStyle } from './roofs.ts';
import { divide, pairs, surfaceRect } from './surface-frame.ts';
import type { WallSurface } from './wall-surface.ts';
import { frameStorey, railHeight } from './wall-trim.ts';
import { addWindow } from './windows.ts';

/** One house's colours. */
interface HouseColours {
  readonly walls: FaceStyle;
  readonly shutters: Color;
}

export function chooseHouseColours(houses: HouseStyle, random: VisualRandom): HouseColours {
  const pick = (colours: readonly string[]): Color => new Color(colours[Math.floor(random() * colours.length)]);
  return { walls: { material: houses.upper, tint: pick(houses.washes) }, shutters: pick(houses.paints) };
}

/** Fills part of a wall with half-timbered storeys, each with a row of joists and with windows. */
export function addStoreys(wall: WallSurface, { min, max }: Box, houses: HouseStyle, colours: HouseColours): void {
  const [left, right] = [min.x, max.x];
  const inner = right - left > 3.4 ? divide(left + 0.85, right - 0.85, 1.9) : [left + 0.3, right - 0.3];
  for (const [bottom, top] of max.y - min.y > 1 ? pairs(divide(min.y, max.y, houses.storey)) : []) {
    wall.panel(surfaceRect(left, bottom, right, top), 0.012, colours.walls);
    wall.bar(surfaceRect(left, bottom - 0.1, right, bottom + 0.14), 0.12, houses.timber);
    for (const x of divide(left + 0.15, right - 0.15, 0.55)) {
      wall.bar(surfaceRect(x - 0.06, bottom - 0.23, x + 0.06, bottom - 0.1), 0.11, houses.timber);
    }
    const sill = bottom + railHeight(top - bottom) + 0.08;
    const lintel = Math.min(sill + 1.25, top - 0.3);
    for (const [from, to] of frameStorey(wall, [left, ...inner, right], bottom, top, houses.timber)) {
      const [middle, half] = [(from + to) / 2, Math.min(0.42, (to - from) / 4.4)];
      if (lintel - sill > 0.6)
        addWindow(wall, surfaceRect(middle - half, sill, middle + half, lintel), houses, colours.shutters);
    }
  }
  wall.bar(surfaceRect(left, max.y - 0.16, right, max.y + 0.04), 0.11, houses.timber);
}
