import type { StyleSpec } from '../../content/art/styles.ts';
import { UP, cross, scale } from '../../space/math/vector.ts';
import {
  divide,
  pairs,
  rectOutline,
  surfaceFrame,
  surfaceRect,
  surfaceToWorld,
  type SurfaceOutline,
  type SurfacePoint,
} from './surface-frame.ts';
import { WallSurface } from './wall-surface.ts';
import { HEADROOM } from './wall-trim.ts';

/** The width of a beam, and the width and radial thickness of an arch, in metres. */
const BEAM_WIDTH = 0.24;
const ARCH_WIDTH = 0.36;
const ARCH_RING = 0.26;

/**
 * Returns the height in metres of unbroken wall below the ceiling, at `x` along the room and at one `end` (0 or 1) of
 * the span.
 */
type SupportHeight = (x: number, end: number) => number;

/** @param height The room's height in metres. */
export function addBeams(
  ceiling: WallSurface,
  height: number,
  { beams, bay }: StyleSpec,
  support: SupportHeight,
): void {
  const depth = Math.min(0.32, height - HEADROOM);
  if (!beams || depth < 0.08) return;
  const { material } = beams;
  const span = ceiling.height;
  for (const x of divide(0, ceiling.width, bay).slice(1, -1)) {
    const area = surfaceRect(x - BEAM_WIDTH / 2, 0, x + BEAM_WIDTH / 2, span);
    ceiling.bar(area, beams.joists ? depth : depth * 0.6, material);
    const reach = Math.min(beams.braces, span / 3, height - HEADROOM - 0.2);
    if (reach < 0.45 || !ceiling.isUnbroken(area)) continue;
    sectionsAt(ceiling, x).forEach((section, facing) => {
      for (const end of [0, 1].filter((which) => support(x, which) > reach + 0.2)) {
        const along = (metres: number): number => (end === facing ? metres : span - metres);
        section.strut([along(0), -reach - 0.15], [along(reach), -0.15], 0.15, 0.07, material);
      }
    });
  }
  // Without joists, beams also run the other way, and make coffers.
  const [spacing, half, drop] = beams.joists ? [0.62, 0.055, 0.42] : [bay, BEAM_WIDTH / 2, 0.56];
  for (const y of divide(0, span, spacing).slice(1, -1)) {
    ceiling.bar(surfaceRect(0, y - half, ceiling.width, y + half), depth * drop, material);
  }
}

export function addArches(
  ceiling: WallSurface,
  height: number,
  { arches, bay }: StyleSpec,
  support: SupportHeight,
  infill: string,
): void {
  const span = ceiling.height;
  // An arch leans on the wall, so it may spring from a little below head height.
  const tallest = Math.min(height - HEADROOM + 0.3, span / 2) - ARCH_RING;
  if (!arches || height - ARCH_RING < HEADROOM) return;
  const stones = 2 * Math.round(span / 0.7) + 1;
  const curve = (fraction: number, rise: number, out: number): SurfacePoint => {
    const angle = Math.PI * (0.12 + 0.76 * fraction);
    const across = Math.cos(angle) / Math.cos(Math.PI * 0.12);
    const up = (Math.sin(angle) - Math.sin(Math.PI * 0.12)) / (1 - Math.sin(Math.PI * 0.12));
    return [span / 2 - across * (span / 2 + out * 0.6), -ARCH_RING - rise + up * rise + out * Math.sin(angle)];
  };
  for (const x of divide(0, ceiling.width, bay).slice(1, -1)) {
    // An arch over an opening is flatter.
    const rise = Math.min(tallest, support(x, 0) - ARCH_RING, support(x, 1) - ARCH_RING);
    if (rise < 0.15 || !ceiling.isUnbroken(surfaceRect(x - ARCH_WIDTH, 0, x + ARCH_WIDTH, span))) continue;
    const sections = sectionsAt(ceiling, x);
    const inside = ([along, up]: SurfacePoint): SurfacePoint => [Math.min(span, Math.max(0, along)), up];
    for (const [from, to] of pairs(divide(0, 1, 1 / stones))) {
      const stone: SurfaceOutline = [
        curve(from, rise, 0),
        curve(to, rise, 0),
        inside(curve(to, rise, ARCH_RING)),
        inside(curve(from, rise, ARCH_RING)),
      ];
      const faceStyle = ceiling.variedStyle(arches.material);
      const [, , right, left] = stone;
      sections[0].block(stone, ARCH_WIDTH / 2, faceStyle);
      sections[1].block(
        stone.map(([along, up]): SurfacePoint => [span - along, up]).toReversed(),
        ARCH_WIDTH / 2,
        faceStyle,
      );
      for (const section of sections) {
        const spandrel = [left, right, ...rectOutline(surfaceRect(left[0], 0, right[0], 0)).slice(2)];
        section.builder.polygon(
          spandrel.map(([along, up]) => surfaceToWorld(section.frame, along, up, ARCH_WIDTH / 2 - 0.04)),
          { material: infill },
        );
      }
    }
  }
}

/**
 * Returns the two faces of a vertical section across the span. The first runs the same way as the ceiling's y. On both,
 * y is 0 at the ceiling.
 */
function sectionsAt({ builder, frame, height }: WallSurface, x: number): WallSurface[] {
  const facing = cross(frame.y, UP);
  return [
    surfaceFrame(surfaceToWorld(frame, x, 0), UP, facing),
    surfaceFrame(surfaceToWorld(frame, x, height), UP, scale(facing, -1)),
  ].map((section) => new WallSurface(builder, section, height, 0));
}
