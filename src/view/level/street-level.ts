import type { StyleSpec } from '../../content/art/styles.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import type { HouseStyle } from './roofs.ts';
import { divide, divideNear, pairs, rectOutline, surfaceRect, type SurfacePoint } from './surface-frame.ts';
import type { WallSurface } from './wall-surface.ts';
import { addPilasters } from './wall-trim.ts';

/**
 * The sill height of a false window, in metres. It is above head height, so that the player does not try to climb in.
 */
const SILL = 1.95;
const GRATING_HEIGHT = 0.6;
const PIER = 0.48;

/** Adds a pier where one house meets the next, and small barred windows. */
export function addGroundFloor(
  wall: WallSurface,
  [left, right]: SurfacePoint,
  { frames, plinth }: StyleSpec,
  houses: HouseStyle,
): void {
  const stone = frames?.material ?? houses.timber;
  // The pier on the right belongs to the next house, unless the wall ends there.
  for (const x of right > wall.width - 0.01 ? [left, right] : [left])
    addPier(wall, x, (plinth?.height ?? 0.2) + 0.06, Math.min(wall.height, houses.storey), stone);
  if (Math.min(wall.height, houses.storey) < SILL + GRATING_HEIGHT + 0.25) return;
  for (const [from, to] of pairs(divide(left + 0.6, right - 0.6, 2.1))) {
    const [start, end, top] = [(from + to) / 2 - 0.4, (from + to) / 2 + 0.4, SILL + GRATING_HEIGHT];
    if (wall.random() < 0.3 || !wall.isFree(surfaceRect(start - 0.55, SILL - 0.5, end + 0.55, top + 0.2))) continue;
    wall.panel(
      surfaceRect(start, SILL, end, top),
      0.01,
      wall.variedStyle(wall.random() < houses.lit / 2 ? houses.litPane : houses.pane),
    );
    wall.bar(surfaceRect(start - 0.2, SILL - 0.1, end + 0.2, SILL), 0.11, stone);
    wall.bar(surfaceRect(start - 0.24, top, end + 0.24, top + 0.18), 0.08, stone);
    for (const x of [start - 0.13, end]) wall.bar(surfaceRect(x, SILL, x + 0.13, top), 0.07, stone);
    for (const x of divide(start, end, 0.2).slice(1, -1))
      wall.bar(surfaceRect(x - 0.02, SILL, x + 0.02, top), 0.05, houses.timber);
  }
}

/** A pier is straight and stands well out from the wall, so that its courses need not line up with the wall's. */
function addPier(wall: WallSurface, x: number, foot: number, top: number, material: string): void {
  const part = (low: number, high: number, flare: number): Box =>
    surfaceRect(Math.max(0, x - PIER / 2 - flare), low, Math.min(wall.width, x + PIER / 2 + flare), high);
  const neck = top - 0.14;
  if (neck <= foot || !wall.isUnbroken(expandBox(part(0, top, 0), 0.35)) || !wall.isFree(part(1.3, top, 0))) return;
  wall.block(rectOutline(part(0, foot, 0.04)), 0.12, wall.variedStyle(material));
  for (const [low, high] of pairs(divide(foot, neck, 0.45)))
    wall.block(rectOutline(part(low, high, 0)), 0.09, wall.variedStyle(material));
  wall.block(rectOutline(part(neck, top, 0.04)), 0.12, wall.variedStyle(material));
}

/**
 * Adds the trim of a wall with no house behind it: pilasters, blind arches between them, and a row of corbels above.
 */
export function addGardenWall(wall: WallSurface, [left, right]: SurfacePoint, style: StyleSpec): void {
  addPilasters(wall, style, left, right);
  if (!style.cornice || wall.height < 3) return;
  const { material } = style.cornice;
  for (const x of divide(left + 0.25, right - 0.25, 0.5)) {
    wall.bar(surfaceRect(x - 0.08, wall.height - 0.36, x + 0.08, wall.height - 0.12), 0.14, material);
  }
  for (const [from, to] of pairs(divideNear(wall.width, wall.bayWidth(style.bay), left, right))) {
    const middle = (from + to) / 2;
    const radius = (to - from - (style.pilasters?.width ?? 0)) / 2 - 0.26;
    const spring = Math.min(3.2, wall.height - 0.9 - radius);
    if (middle < left || middle >= right || spring < 1 || radius < 0.4) continue;
    wall.bar(surfaceRect(from, spring + radius + 0.4, to, spring + radius + 0.54), 0.07, material);
    if (!wall.isUnbroken(surfaceRect(from, spring - 0.6, to, spring + radius + 0.3))) continue;
    const on = (angle: number, out: number): SurfacePoint => [
      middle + Math.cos(angle) * (radius + out),
      spring + Math.sin(angle) * (radius + out),
    ];
    for (const [first, last] of pairs(divide(0, Math.PI, Math.PI / 11))) {
      wall.block([on(first, 0), on(first, 0.26), on(last, 0.26), on(last, 0)], 0.06, wall.variedStyle(material));
    }
    for (const x of [middle - radius - 0.3, middle + radius - 0.05])
      wall.bar(surfaceRect(x, spring - 0.14, x + 0.35, spring), 0.1, material);
  }
}
