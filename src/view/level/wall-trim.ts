import type { StyleSpec } from '../../content/art/styles.ts';
import { divide, divideNear, pairs, rectOutline, surfaceRect, type SurfaceOutline } from './surface-frame.ts';
import type { WallSurface } from './wall-surface.ts';

/** The profile of a cornice: depth and height, as fractions of its height. */
const CORNICE: SurfaceOutline = [
  [0.12, 0],
  [0.2, 0.1],
  [0.2, 0.26],
  [0.3, 0.3],
  [0.38, 0.52],
  [0.62, 0.7],
  [0.7, 0.72],
  [0.7, 1],
];
/** The width of a timber post, in metres. */
const POST = 0.17;
/** Trim that is deeper than a hand stays above this many metres, because nothing collides with it. */
export const HEADROOM = 2.05;

export const railHeight = (storey: number): number => Math.min(1.05, storey * 0.36);

export function addPlinth(wall: WallSurface, { plinth }: StyleSpec): void {
  if (!plinth || plinth.height > wall.height / 2) return;
  const { height, depth, material } = plinth;
  const slope = Math.min(depth, height / 3);
  wall.mould(
    [
      [depth, 0],
      [depth, height - slope],
      [depth * 0.3, height],
    ],
    { material, grain: height < 0.25 ? wall.frame.x : undefined },
  );
}

export function addWainscot(wall: WallSurface, { wainscot }: StyleSpec): void {
  if (!wainscot || wainscot.height > wall.height - 0.3) return;
  const { height, material, rail } = wainscot;
  // The texture starts at the floor, on whichever storey that is.
  wall.panel(wall.lining(0, height, 0.015), 0.015, { material, shift: (height - 1 + wall.frame.origin.y) / -1.7 });
  wall.mould(
    [
      [0.025, height - 0.04],
      [0.055, height],
      [0.055, height + 0.025],
      [0.02, height + 0.045],
    ],
    { material: rail, grain: wall.frame.x },
  );
}

export function addCornice(wall: WallSurface, { cornice }: StyleSpec): void {
  if (!cornice || wall.height - cornice.height < HEADROOM - 0.2) return;
  const { height, material } = cornice;
  const profile: SurfaceOutline = CORNICE.map(([depth, up]) => [depth * height, wall.height - height + up * height]);
  wall.mould(profile, { material, grain: wall.frame.x });
}

export function addPilasters(
  wall: WallSurface,
  { pilasters, plinth, bay }: StyleSpec,
  from = 0,
  to = wall.width,
): void {
  if (!pilasters) return;
  const { width, material } = pilasters;
  const foot = Math.min((plinth?.height ?? 0.2) + 0.06, wall.height / 3);
  const neck = Math.max(foot, wall.height - 0.5);
  const lines = divideNear(wall.width, wall.bayWidth(bay), from, to);
  for (const x of lines.slice(wall.isRing && from === 0 ? 0 : 1, -1)) {
    const part = (bottom: number, top: number, flare: number): SurfaceOutline =>
      rectOutline(surfaceRect(x - width / 2 - flare, bottom, x + width / 2 + flare, top));
    if (x < from || x > to || !wall.isFree(surfaceRect(x - width / 2 - 0.05, 1.3, x + width / 2 + 0.05, neck)))
      continue;
    if (!wall.isUnbroken(surfaceRect(x - width / 2 - 0.3, 0, x + width / 2 + 0.3, wall.height))) continue;
    wall.block(part(0, foot, 0.04), 0.12, { material });
    // A narrow pilaster is a single post, and a broad one is laid in courses.
    for (const [bottom, top] of pairs(divide(foot, neck, width < 0.3 ? wall.height : 0.6))) {
      wall.block(part(bottom, top, 0), 0.085, { ...wall.variedStyle(material), shift: 0 });
    }
    wall.block(part(neck, neck + 0.07, 0.025), 0.11, { material });
    wall.block(part(neck + 0.07, wall.height, 0.05), wall.height > HEADROOM + 0.4 ? 0.19 : 0.12, { material });
  }
}

export function addTimbering(wall: WallSurface, { timbering, bay }: StyleSpec): void {
  if (!timbering) return;
  const posts = pairs(divide(0, wall.width, wall.bayWidth(bay))).flatMap(([left, right]) =>
    divide(left, right, 1.3).slice(0, -1),
  );
  frameStorey(wall, [...posts, wall.width], 0, wall.height, timbering.material);
}

/**
 * Adds half-timbering: posts, a rail, and braces in the end panels and some others. Returns the inner panels, which
 * have room for a window.
 */
export function frameStorey(
  wall: WallSurface,
  posts: readonly number[],
  bottom: number,
  top: number,
  material: string,
): (readonly [number, number])[] {
  const [start, end] = [posts[0], posts[posts.length - 1]];
  const rail = bottom + railHeight(top - bottom);
  for (const x of posts) {
    const post = surfaceRect(Math.max(start, x - POST / 2), bottom, Math.min(end, x + POST / 2), top);
    wall.bar(post, 0.05, material);
  }
  wall.bar(surfaceRect(start, rail - 0.07, end, rail + 0.07), 0.04, material);
  return pairs(posts).filter(([left, right], at) => {
    const outermost = at === 0 || at === posts.length - 2;
    const [foot, head] = left + right < start + end ? [left, right] : [right, left];
    const [low, high] = outermost ? [rail, top - 0.08] : [bottom + 0.08, rail];
    if (high - low > 0.4 && wall.isUnbroken(surfaceRect(left - 0.1, low, right + 0.1, high))) {
      if (outermost || at % 3 !== 0) wall.strut([foot, low], [head, high], 0.12, 0.03, material);
    }
    return !outermost;
  });
}
