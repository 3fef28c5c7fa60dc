import type { StyleSpec } from '../../content/art/styles.ts';
import { intersectionOf, sizeOf, type Box } from '../../space/math/box.ts';
import { carveAll } from '../../space/math/carve-boxes.ts';
import { divide, pairs, surfaceRect } from './surface-frame.ts';
import type { WallSurface } from './wall-surface.ts';

/** Distance in metres that a surround stands out from the wall. It is deeper than all other trim that it meets. */
const DEPTH = 0.095;

/** Frames a doorway or a window, on each edge where there is wall to hold a frame. */
export function addSurround(wall: WallSurface, opening: Box, frames: StyleSpec['frames']): void {
  if (!frames) return;
  const { min, max } = opening;
  const { material } = frames;
  if (min.y > 0.3) addClippedBar(wall, surfaceRect(min.x - 0.22, min.y - 0.11, max.x + 0.22, min.y), 0.12, material);
  if (max.y > wall.height - 0.05) return;
  if (frames.build === 'posts') {
    addClippedBar(wall, surfaceRect(min.x - 0.15, min.y, min.x, max.y), DEPTH - 0.01, material);
    addClippedBar(wall, surfaceRect(max.x, min.y, max.x + 0.15, max.y), DEPTH - 0.01, material);
    addClippedBar(wall, surfaceRect(min.x - 0.24, max.y, max.x + 0.24, max.y + 0.2), DEPTH, material);
    addClippedBar(wall, surfaceRect(min.x - 0.29, max.y + 0.2, max.x + 0.29, max.y + 0.25), DEPTH + 0.025, material);
  } else {
    pairs(divide(min.y, max.y, 0.32)).forEach(([bottom, top], course) => {
      const width = course % 2 === 0 ? 0.34 : 0.21;
      addClippedBar(wall, surfaceRect(min.x - width, bottom, min.x, top), DEPTH, material);
      addClippedBar(wall, surfaceRect(max.x, bottom, max.x + width, top), DEPTH, material);
    });
    addFlatArch(wall, opening, material);
  }
}

function addClippedBar(wall: WallSurface, area: Box, depth: number, material: string): void {
  wall.bar(intersectionOf(surfaceRect(0, 0, wall.width, wall.height), area), depth, material);
}

/** Adds wedges that fan out from a keystone, or a plain lintel where there is no room for them. */
function addFlatArch(wall: WallSurface, opening: Box, material: string): void {
  const { min, max } = opening;
  const rise = 0.36;
  const space = surfaceRect(min.x - 0.4, max.y, max.x + 0.4, max.y + rise + 0.1);
  if (!wall.isUnbroken(space) || carveAll(space, [surfaceRect(0, 0, wall.width, wall.height)]).length > 0) {
    addClippedBar(wall, surfaceRect(min.x - 0.3, max.y, max.x + 0.3, max.y + 0.26), DEPTH, material);
    return;
  }
  const half = sizeOf(opening).x / 2 + 0.2;
  const middle = (min.x + max.x) / 2;
  const stones = 2 * Math.max(1, Math.round(half / 0.28)) + 1;
  pairs(divide(-1, 1, 2 / stones)).forEach(([left, right], at) => {
    const key = at * 2 + 1 === stones;
    const [a, b, bottom] = [middle + left * half, middle + right * half, max.y];
    const top = (fraction: number): number => bottom + rise + (key ? 0.09 : -0.09 * fraction * fraction);
    wall.block(
      [
        [a, bottom],
        [b, bottom],
        [b + right * 0.18, top(right)],
        [a + left * 0.18, top(left)],
      ],
      DEPTH + (key ? 0.025 : 0),
      wall.variedStyle(material),
    );
  });
}
