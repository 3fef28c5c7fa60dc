// The geometry by which the overlay outlines and picks the region of a pool, a cloud or a fire.
import type { Region } from '../../space/fields/field.ts';
import { LIQUID_LAYER } from '../../space/fields/properties.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import { AXES, vec, type Vec } from '../../space/math/vector.ts';
import { boxEdges } from '../drawing/polylines.ts';

/** Two edges of an outline are drawn as one if their heights differ by less than this many metres. */
const LEVEL = 0.03;
/** An outline is widened by at most this many cells. Beyond that, a box stands in for it. */
const MAX_WIDENING = 16;

interface Column {
  readonly x: number;
  readonly z: number;
  readonly top: number;
}

const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;
const keyOf = (x: number, z: number): number => x * 2 ** 20 + z;

/** The columns of a pool, and those within some cells of it. */
function columnsOf({ shapes }: Region, widening: number): Map<number, Column> {
  const own = new Map(shapes.map(({ cell: { x, z }, box }) => [keyOf(x, z), { x, z, top: box.max.y }]));
  const all = new Map(own);
  const most = Math.floor(widening);
  for (const { x, z, top } of most > 0 ? own.values() : []) {
    if (SIDES.every(([dx, dz]) => own.has(keyOf(x + dx, z + dz)))) continue;
    for (let dx = -most; dx <= most; dx++)
      for (let dz = -most; dz <= most; dz++)
        if (Math.hypot(dx, dz) <= widening && !all.has(keyOf(x + dx, z + dz)))
          all.set(keyOf(x + dx, z + dz), { x: x + dx, z: z + dz, top });
  }
  return all;
}

function shoreOf(region: Region, margin: number): Vec[][] {
  const { cellSize } = region.field;
  const columns = columnsOf(region, margin / cellSize + 0.5);
  const inOrder = [...columns.values()].toSorted((a, b) => a.x - b.x || a.z - b.z);
  return SIDES.flatMap(([dx, dz]) => {
    // Each edge is kept by the corner at which it ends, so that the next one in line can lengthen it.
    const edges = new Map<number, Vec[]>();
    for (const { x, z, top } of inOrder.filter((each) => !columns.has(keyOf(each.x + dx, each.z + dz)))) {
      const [fromX, fromZ] = [x + Math.max(0, dx), z + Math.max(0, dz)];
      const [toX, toZ] = [fromX + Math.abs(dz), fromZ + Math.abs(dx)];
      const before = edges.get(keyOf(fromX, fromZ))?.[0];
      const goesOn = before && Math.abs(before.y - top) < LEVEL && edges.delete(keyOf(fromX, fromZ));
      edges.set(keyOf(toX, toZ), [
        goesOn ? before : vec(fromX * cellSize, top, fromZ * cellSize),
        vec(toX * cellSize, top, toZ * cellSize),
      ]);
    }
    return [...edges.values()];
  });
}

/** A region is replaced when its cells change, so its outlines can be kept with it. */
const outlines = new WeakMap<Region, Map<number, Vec[][]>>();

/** The outline of all that lies within `margin` metres of a region: the shore of a pool, and a box round anything else. */
export function regionOutline(region: Region, margin = 0): Vec[][] {
  const known = outlines.get(region) ?? new Map<number, Vec[][]>();
  const hasShore = region.field.id === LIQUID_LAYER && margin <= MAX_WIDENING * region.field.cellSize;
  const lines = known.get(margin) ?? (hasShore ? shoreOf(region, margin) : boxEdges(expandBox(region.bounds, margin)));
  outlines.set(region, known.set(margin, lines));
  return lines;
}

/** The metres along a ray at which it enters a box: 0 if it starts inside, and infinity if it misses. */
function entryInto({ min, max }: Box, from: Vec, direction: Vec): number {
  let [entry, exit] = [0, Infinity];
  for (const axis of AXES) {
    if (direction[axis] === 0) {
      if (from[axis] < min[axis] || from[axis] > max[axis]) return Infinity;
      continue;
    }
    const [a, b] = [(min[axis] - from[axis]) / direction[axis], (max[axis] - from[axis]) / direction[axis]];
    entry = Math.max(entry, Math.min(a, b));
    exit = Math.min(exit, Math.max(a, b));
  }
  return entry <= exit ? entry : Infinity;
}

/** The metres along a ray to the nearest cell of a region, or infinity. */
export function metresToRegion({ bounds, shapes }: Region, from: Vec, direction: Vec): number {
  if (entryInto(bounds, from, direction) === Infinity) return Infinity;
  return shapes.reduce((least, { box }) => Math.min(least, entryInto(box, from, direction)), Infinity);
}
