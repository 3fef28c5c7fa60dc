// Groups the facets of a plan into runs: stretches that are trimmed as one wall, straight or curved.
import { intersects, expandBox, type Box } from '../../space/math/box.ts';
import { boundsOver, withHeights } from '../../space/math/prism.ts';
import { UP, addScaled, dot } from '../../space/math/vector.ts';
import { JOIN_GAP } from '../../space/terrain/contact.ts';
import { rectsOnWall, wallsOf, type Wall } from '../../space/terrain/faces.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { surfaceFrame, surfaceRect } from './surface-frame.ts';
import { WallBend } from './wall-bend.ts';
import { WallSurface } from './wall-surface.ts';

/** Facets make a curve if they turn by no more than this, in radians, and stray from an arc by this many metres. */
const MAX_TURN = 0.53;
const MAX_SAG = 0.2;
/** The mitre of a very sharp corner is cut off at this many times the trim's depth. */
const MAX_MITRE = 3;

export interface WallRun {
  /** From left to right. */
  readonly facets: readonly Wall[];
  readonly surface: WallSurface;
  /** Each doorway or window as one rectangle, however many facets it spans. */
  readonly openings: readonly Box[];
}

/** The angle between two neighbouring walls. It is positive in a corner, and negative round one. */
const turnBetween = (left: Wall, right: Wall): number =>
  Math.atan2(dot(right.right, left.normal), dot(right.right, left.right));

function isCurve(left: Wall, right: Wall): boolean {
  const turn = Math.abs(turnBetween(left, right));
  return turn < MAX_TURN && (turn * Math.max(left.width, right.width)) / 8 < MAX_SAG;
}

const shifted = ({ min, max }: Box, by: number): Box => surfaceRect(min.x + by, min.y, max.x + by, max.y);

/** Puts the rectangles of some facets on the unrolled wall, and joins those that continue each other. */
function unroll(facets: readonly Wall[], kind: 'openings' | 'ceded'): Box[] {
  let start = 0;
  const rects = facets.flatMap((facet) => {
    const own = facet[kind].map((rect) => shifted(rect, start));
    start += facet.width;
    return own;
  });
  const joined: Box[] = [];
  for (const { min, max } of rects.toSorted((a, b) => a.min.x - b.min.x)) {
    const index = joined.findIndex(
      (other) => Math.abs(other.max.x - min.x) + Math.abs(other.min.y - min.y) + Math.abs(other.max.y - max.y) < 0.003,
    );
    if (index < 0) joined.push({ min, max });
    else joined[index] = { min: joined[index].min, max };
  }
  return joined;
}

/** The facet at which a ring starts: the one farthest from any opening, so that no surround is cut in two. */
function seamOf(walls: readonly Wall[]): number {
  const pierced = walls.flatMap(({ openings }, index) => (openings.length > 0 ? index + 0.5 : []));
  const apart = (a: number, b: number): number => Math.min(Math.abs(a - b), walls.length - Math.abs(a - b));
  const clearances = walls.map((_, index) => Math.min(...pierced.map((other) => apart(index, other))));
  return clearances.indexOf(Math.max(...clearances));
}

/**
 * Splits a closed ring of walls, listed from left to right, at its corners. Each run comes with the walls on either
 * side of it, unless it is the whole ring.
 */
function facetRunsOf(walls: readonly Wall[]): { facets: Wall[]; beside: [Wall, Wall] | undefined }[] {
  const wallAt = (index: number): Wall => walls[(index + walls.length) % walls.length];
  const corners = walls.flatMap((wall, index) => (isCurve(wallAt(index - 1), wall) ? [] : index));
  const starts = corners.length > 0 ? corners : [seamOf(walls)];
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? starts[0] + walls.length;
    const facets = Array.from({ length: end - start }, (_, step) => wallAt(start + step));
    return { facets, beside: corners.length > 0 ? [wallAt(start - 1), wallAt(end)] : undefined };
  });
}

const mitreBetween = (left: Wall, right: Wall): number => Math.max(-MAX_MITRE, Math.tan(turnBetween(left, right) / 2));

/**
 * @param walls A closed ring of walls, from left to right.
 * @param taper Metres by which the foot of each wall stands out.
 */
export function wallRunsOf(
  walls: readonly Wall[],
  builder: MeshBuilder,
  fixtures: readonly Box[],
  taper = 0,
): WallRun[] {
  return facetRunsOf(walls).map(({ facets, beside }) => {
    const [{ origin, normal, height }] = facets;
    const width = facets.reduce((sum, facet) => sum + facet.width, 0);
    const neighbours = beside && ([beside[0].normal, beside[1].normal] as const);
    const bend = facets.length > 1 || taper > 0 ? new WallBend(facets, neighbours, taper) : undefined;
    const openings = unroll(facets, 'openings');
    const holes = [...openings, ...unroll(facets, 'ceded')];
    const surface = new WallSurface(
      builder,
      bend?.frame ?? surfaceFrame(origin, UP, normal),
      width,
      height,
      beside ? holes : [0, -width, width].flatMap((lap) => holes.map((hole) => shifted(hole, lap))),
      fixtures,
      {
        bend,
        mitres: beside && [mitreBetween(beside[0], facets[0]), mitreBetween(facets[facets.length - 1], beside[1])],
      },
    );
    return { facets, surface, openings };
  });
}

/** A room's walls as they are drawn, from left to right. No wall is built in the air above a lower sky room. */
export function drawnWallsOf(rooms: Rooms, room: Room): Wall[] {
  const walls = wallsOf(rooms, room).toReversed();
  if (!room.sky) return walls;
  const top = room.bounds.max.y;
  return walls.map((wall) => {
    const ends = [wall.origin, addScaled(wall.origin, wall.right, wall.width)];
    const above = rooms
      .cellsNear(expandBox(boundsOver(ends, -Infinity, top), JOIN_GAP))
      .filter((cell) => cell.room.sky && cell.room !== room && cell.bounds.max.y === cell.room.bounds.max.y)
      .flatMap((cell) => rectsOnWall(wall, withHeights(cell, cell.bounds.min.y, top)))
      .flatMap(({ rect, kind }) => (kind === 'flush' ? [] : rect));
    const isCovered = ({ min, max }: Box): boolean =>
      above.some((rect) =>
        [min, max].every((corner) => intersects(expandBox(rect, 1e-4), { min: corner, max: corner })),
      );
    return { ...wall, openings: [...wall.openings.filter((rect) => !isCovered(rect)), ...above] };
  });
}
