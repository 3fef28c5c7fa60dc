// Finds a polygon's neighbours by probing just outside each edge. The polygons need share no corners, so tiles, steps
// and ledges all join in the same way.
import { EPSILON } from '../math/box.ts';
import type { NavSize } from './nav-agent.ts';
import { polygonsOver, type NavPolygon, type NavTile } from './nav-polygon.ts';
import type { NavLink } from './polygon-links.ts';
import { ON_LINE, nextCorner } from './region.ts';
import { heightOn } from './surfaces.ts';
import { tileIndexOf } from './tile-grid.ts';

/** How far outside an edge its neighbours are looked for, in metres. */
const NEAR_PROBE = 2.5 * ON_LINE;
/** A step whose riser leans leaves a gap in the mesh. A walker gets this many metres across one in a tick. */
const FAR_PROBE = 0.025;
/** The narrowest link, in metres. */
const MIN_WIDTH = 0.002;
/** A rise above this fraction of the step height is avoided, so that guards walk round low furniture. */
const EASY_STEP_FRACTION = 0.6;
/**
 * Tolls in metres: for a high step, for a drop, and for a high step onto the side of a ramp, which a walker fails when
 * a little off course.
 */
const HIGH_STEP_TOLL = 2;
const DROP_TOLL = 1;
const RAMP_SIDE_TOLL = 5;

interface Edge {
  readonly x: number;
  readonly z: number;
  /** The unit vector along it. */
  readonly dx: number;
  readonly dz: number;
  readonly length: number;
}

export interface FoundLinks {
  readonly links: readonly NavLink[];
  /** The other tiles that were looked into. */
  readonly tiles: readonly NavTile[];
}

export function findLinks(
  polygon: NavPolygon,
  size: NavSize,
  tileAt: (column: number, row: number) => NavTile,
): FoundLinks {
  const { region, tile } = polygon;
  const links: NavLink[] = [];
  const linkedTiles: NavTile[] = [];
  const own = candidatesIn(tile, polygon, size);
  for (let at = 0; at < region.length; at += 2) {
    const next = nextCorner(region, at);
    const [x, z] = [region[at], region[at + 1]];
    const [acrossX, acrossZ] = [region[next] - x, region[next + 1] - z];
    const length = Math.sqrt(acrossX * acrossX + acrossZ * acrossZ);
    if (length < MIN_WIDTH) continue;
    const edge = { x, z, dx: acrossX / length, dz: acrossZ / length, length };
    const column = tileIndexOf(x + acrossX / 2 + edge.dz * FAR_PROBE);
    const row = tileIndexOf(z + acrossZ / 2 - edge.dx * FAR_PROBE);
    let candidates = own;
    if (column !== tile.column || row !== tile.row) {
      const beyond = tileAt(column, row);
      if (!linkedTiles.includes(beyond)) linkedTiles.push(beyond);
      candidates = own.concat(candidatesIn(beyond, polygon, size));
    }
    let covered = 0;
    for (const other of candidates) covered += linkEdge(polygon, edge, other, NEAR_PROBE, size, links);
    if (covered > length - FAR_PROBE) continue;
    for (const other of candidates)
      if (other.slope !== polygon.slope && !touches(edge, other))
        linkEdge(polygon, edge, other, FAR_PROBE, size, links);
  }
  return { links, tiles: linkedTiles };
}

function candidatesIn(tile: NavTile, polygon: NavPolygon, { step, drop }: NavSize): NavPolygon[] {
  const reach = Math.max(step, drop) + EPSILON;
  const { west, east, north, south, bottom, top } = polygon;
  return polygonsOver(tile, west - FAR_PROBE, east + FAR_PROBE, north - FAR_PROBE, south + FAR_PROBE).filter(
    (other) => other.bottom <= top + reach && other.top >= bottom - reach && other !== polygon,
  );
}

/** The stretch of the last probe that `probe` found inside a polygon, in metres along the edge. */
const span = { from: 0, to: 0 };

function probe({ x, z, dx, dz, length }: Edge, outwards: number, { region }: NavPolygon): boolean {
  const startX = x + dz * outwards;
  const startZ = z - dx * outwards;
  let from = 0;
  let to = length;
  for (let at = 0; at < region.length; at += 2) {
    const next = nextCorner(region, at);
    const sideX = region[next] - region[at];
    const sideZ = region[next + 1] - region[at + 1];
    const inside = sideX * (startZ - region[at + 1]) - sideZ * (startX - region[at]);
    const gain = sideX * dz - sideZ * dx;
    if (gain > 0) from = Math.max(from, -inside / gain);
    else if (gain < 0) to = Math.min(to, -inside / gain);
    else if (inside < 0) return false;
    if (to - from < MIN_WIDTH) return false;
  }
  span.from = from;
  span.to = to;
  return true;
}

const touches = (edge: Edge, other: NavPolygon): boolean => probe(edge, NEAR_PROBE, other);

/** Adds the links from one edge to another polygon, and returns their total width. */
function linkEdge(
  polygon: NavPolygon,
  edge: Edge,
  other: NavPolygon,
  outwards: number,
  { step, drop }: NavSize,
  links: NavLink[],
): number {
  if (!probe(edge, outwards, other)) return 0;
  const { from, to } = span;
  const { x, z, dx, dz } = edge;
  const riseAt = (along: number): number =>
    heightOn(other.slope, x + dx * along, z + dz * along) - heightOn(polygon.slope, x + dx * along, z + dz * along);
  const [first, last] = [riseAt(from), riseAt(to)];
  const [easy, deepest] = [step * EASY_STEP_FRACTION, Math.max(step, drop)];
  const isRampSide = Math.abs(last - first) > 0.01;
  const stops = [from, to];
  if (isRampSide) {
    // The edge is split wherever the rise passes a limit, so that each link is of one kind.
    for (const limit of [-deepest, -step, easy, step, deepest])
      if ((first - limit) * (last - limit) < 0) stops.push(from + ((to - from) * (limit - first)) / (last - first));
    stops.sort((a, b) => a - b);
  }
  let width = 0;
  for (let index = 1; index < stops.length; index++) {
    const [start, end] = [stops[index - 1], stops[index]];
    const rise = riseAt((start + end) / 2);
    if (end - start < MIN_WIDTH || Math.abs(rise) > deepest + EPSILON) continue;
    const isReturnable = rise >= -step - EPSILON;
    const climbToll = rise > step + EPSILON ? Infinity : isRampSide ? RAMP_SIDE_TOLL : HIGH_STEP_TOLL;
    links.push({
      to: other,
      rightX: x + dx * start,
      rightZ: z + dz * start,
      leftX: x + dx * end,
      leftZ: z + dz * end,
      toll: rise > easy ? climbToll : isReturnable ? 0 : DROP_TOLL,
      isReturnable,
    });
    width += end - start;
  }
  return width;
}
