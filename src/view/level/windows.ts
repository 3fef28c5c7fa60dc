import type { Color } from 'three';
import { expandBox, type Box } from '../../space/math/box.ts';
import { randomBetween } from '../util/random.ts';
import type { HouseStyle } from './roofs.ts';
import { rectOutline, surfaceRect } from './surface-frame.ts';
import type { WallSurface } from './wall-surface.ts';

/** Adds a false window, which is lit, dark or shuttered. It is left out if anything is in its way. */
export function addWindow(wall: WallSurface, area: Box, houses: HouseStyle, paint: Color): void {
  const { min, max } = area;
  const middle = (min.x + max.x) / 2;
  const leaf = (max.x - min.x) / 2;
  if (!wall.isFree(expandBox(area, 0.4))) return;
  const lit = wall.random() < houses.lit;
  const shut = !lit && wall.random() < 0.35;
  const glass = wall.variedStyle(lit ? houses.litPane : houses.pane);
  glass.tint?.multiplyScalar(randomBetween(wall.random, 0.55, 1.1));
  wall.panel(area, 0.056, glass);
  wall.bar(surfaceRect(min.x - 0.07, min.y, min.x, max.y), 0.09, houses.timber);
  wall.bar(surfaceRect(max.x, min.y, max.x + 0.07, max.y), 0.09, houses.timber);
  wall.bar(surfaceRect(min.x - 0.14, max.y, max.x + 0.14, max.y + 0.11), 0.11, houses.timber);
  wall.bar(surfaceRect(min.x - 0.14, min.y - 0.08, max.x + 0.14, min.y), 0.12, houses.timber);
  const transom = min.y + (max.y - min.y) * 0.68;
  wall.bar(surfaceRect(middle - 0.025, min.y, middle + 0.025, max.y), 0.078, houses.timber);
  wall.bar(surfaceRect(min.x, transom - 0.025, max.x, transom + 0.025), 0.075, houses.timber);
  for (const left of shut ? [min.x, middle] : [min.x - 0.07 - leaf, max.x + 0.07]) {
    const faceStyle = { material: houses.shutters, tint: paint, shift: wall.random() * 9 };
    wall.block(rectOutline(surfaceRect(left, min.y, left + leaf, max.y)), 0.095, faceStyle);
    for (const y of [min.y + 0.16, max.y - 0.22])
      wall.bar(surfaceRect(left + 0.02, y, left + leaf - 0.02, y + 0.07), 0.115, houses.timber);
  }
}
