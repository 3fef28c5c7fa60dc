// Most of an exact mesh is dead ends, and slivers beside corners and barrels. A search need not try these nooks.
import { findLinks, type FoundLinks } from './link-polygon.ts';
import type { NavSize } from './nav-agent.ts';
import type { NavPolygon, NavTile } from './nav-polygon.ts';
import { PolygonLinks, type NavLink } from './polygon-links.ts';

/** The largest extent of a nook that is no dead end, on x and on z, in metres. */
const MAX_NOOK_SIZE = 1.2;
/** A link that is narrower than this many metres is no way past a nook. */
const MIN_BYPASS_WIDTH = 0.05;

const sizeOf = ({ west, east, north, south }: NavPolygon): number => Math.max(east - west, south - north);

const isBypass = ({ toll, leftX, leftZ, rightX, rightZ }: NavLink): boolean =>
  toll === 0 && Math.abs(leftX - rightX) + Math.abs(leftZ - rightZ) >= MIN_BYPASS_WIDTH;

/** Sets `isNook` on the dead ends, and on the small polygons whose neighbours are joined without them. It looks at no other tile. */
export function markNooks(tile: NavTile, size: NavSize): void {
  const nowhere = { ...tile, polygons: [], extents: [] };
  const known = new Map<NavPolygon, FoundLinks>();
  const innerLinksOf = (polygon: NavPolygon): FoundLinks => {
    const found = known.get(polygon) ?? findLinks(polygon, size, () => nowhere);
    known.set(polygon, found);
    return found;
  };
  const pending = new Set(tile.polygons.toSorted((a, b) => sizeOf(a) - sizeOf(b)));
  for (const polygon of pending) {
    pending.delete(polygon);
    const inner = innerLinksOf(polygon);
    const links = inner.links.filter(({ toll }) => toll < Infinity);
    if (inner.tiles.length > 0 || links.some(({ to, toll }) => toll > 0 || to.cost !== polygon.cost)) continue;
    const neighbours = new Set(links.map(({ to }) => to).filter(({ isNook }) => !isNook));
    if (neighbours.size === 0 || (neighbours.size > 1 && sizeOf(polygon) > MAX_NOOK_SIZE)) continue;
    const joined = new Set([...neighbours].slice(0, 1));
    for (const from of joined)
      for (const link of innerLinksOf(from).links) if (neighbours.has(link.to) && isBypass(link)) joined.add(link.to);
    if (joined.size < neighbours.size) continue;
    polygon.isNook = true;
    for (const neighbour of neighbours) pending.add(neighbour);
  }
  // The links that need no other tile are final, and are kept so that no query finds them again.
  for (const [polygon, { links, tiles }] of known)
    if (tiles.length === 0) polygon.links = new PolygonLinks(links, tiles);
}
