// Convex decomposition of "these regions, less those", by binary space partitioning.
import { ON_LINE, clipRegion, nextCorner, type Region } from './region.ts';

/** Three corners that span less than this, in m² doubled, are in one line. */
const STRAIGHT = 1e-9;

/** The line of an edge, with the normal that points out of its region. */
interface Cut {
  readonly x: number;
  readonly z: number;
  readonly offset: number;
}

/**
 * Splits the part of `cell` that is outside all `holes` into convex pieces.
 * @param floors If given, only what one of them covers is kept. They and the holes lie within `cell`, and may overlap.
 */
export function decompose(cell: Region, holes: readonly Region[], floors?: readonly Region[]): Region[] {
  if (floors?.length === 0) return [];
  const cut = holes.length > 0 ? longestCut(cell, holes) : floors && longestCut(cell, floors);
  if (!cut) return holes.length > 0 ? [] : [cell];
  const [inner, outer] = [1, -1].map((sign) => {
    const [x, z, offset] = [sign * cut.x, sign * cut.z, sign * cut.offset];
    const half = clipRegion(cell, x, z, offset);
    return half ? decompose(half, clipAll(holes, x, z, offset), floors && clipAll(floors, x, z, offset)) : [];
  });
  return mergeAcross(cut, inner, outer);
}

function clipAll(regions: readonly Region[], x: number, z: number, offset: number): Region[] {
  const kept: Region[] = [];
  for (const region of regions) {
    const part = clipRegion(region, x, z, offset);
    if (part) kept.push(part);
  }
  return kept;
}

/**
 * The longest edge of the shapes that runs through the cell, or `undefined` if a shape covers the cell. Cutting along
 * walls before their bevels leaves few and well-shaped pieces.
 */
function longestCut(cell: Region, shapes: readonly Region[]): Cut | undefined {
  let best: Cut | undefined;
  let longest = 0;
  for (const shape of shapes) {
    let covers = true;
    for (let at = 0; at < shape.length; at += 2) {
      const next = nextCorner(shape, at);
      const dx = shape[next] - shape[at];
      const dz = shape[next + 1] - shape[at + 1];
      const length = Math.sqrt(dx * dx + dz * dz);
      if (length < ON_LINE || (!covers && length <= longest)) continue;
      const x = dz / length;
      const z = -dx / length;
      const offset = x * shape[at] + z * shape[at + 1];
      if (!reachesPast(cell, x, z, offset)) continue;
      covers = false;
      if (length <= longest) continue;
      longest = length;
      best = { x, z, offset };
    }
    if (covers) return undefined;
  }
  return best;
}

function reachesPast(cell: Region, x: number, z: number, offset: number): boolean {
  for (let at = 0; at < cell.length; at += 2) if (x * cell[at] + z * cell[at + 1] - offset > 2 * ON_LINE) return true;
  return false;
}

/** Joins the pieces on the two sides of a cut, wherever two share a whole edge and are convex together. */
function mergeAcross(cut: Cut, inner: Region[], outer: Region[]): Region[] {
  if (inner.length === 0) return outer;
  for (const piece of outer.splice(0)) {
    const edge = edgeOn(cut, piece);
    let merged: Region | undefined;
    for (let index = 0; edge >= 0 && !merged && index < inner.length; index++) {
      merged = join(piece, edge, inner[index], edgeOn(cut, inner[index]));
      if (merged) inner[index] = merged;
    }
    if (!merged) outer.push(piece);
  }
  return inner.concat(outer);
}

function edgeOn({ x, z, offset }: Cut, region: Region): number {
  for (let at = 0; at < region.length; at += 2) {
    if (Math.abs(x * region[at] + z * region[at + 1] - offset) > ON_LINE) continue;
    const next = nextCorner(region, at);
    if (Math.abs(x * region[next] + z * region[next + 1] - offset) <= ON_LINE) return at;
  }
  return -1;
}

function join(one: Region, edge: number, other: Region, otherEdge: number): Region | undefined {
  if (otherEdge < 0) return undefined;
  const [end, otherEnd] = [nextCorner(one, edge), nextCorner(other, otherEdge)];
  const gap = (at: number, otherAt: number): number =>
    Math.abs(one[at] - other[otherAt]) + Math.abs(one[at + 1] - other[otherAt + 1]);
  if (gap(edge, otherEnd) > ON_LINE || gap(end, otherEdge) > ON_LINE) return undefined;
  const ring: number[] = [];
  for (let at = end; at !== edge; at = nextCorner(one, at)) ring.push(one[at], one[at + 1]);
  for (let at = otherEnd; at !== otherEdge; at = nextCorner(other, at)) ring.push(other[at], other[at + 1]);
  const corners: number[] = [];
  for (let before = ring.length - 2, at = 0; at < ring.length; before = at, at += 2) {
    const after = nextCorner(ring, at);
    const turn =
      (ring[at] - ring[before]) * (ring[after + 1] - ring[at + 1]) -
      (ring[at + 1] - ring[before + 1]) * (ring[after] - ring[at]);
    if (turn < -STRAIGHT) return undefined;
    if (turn > STRAIGHT) corners.push(ring[at], ring[at + 1]);
  }
  return corners.length >= 6 ? corners : undefined;
}
