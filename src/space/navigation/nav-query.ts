import { intersects } from '../math/box.ts';
import { distance, flatDistance, raise, type Vec } from '../math/vector.ts';
import type { Space } from '../space.ts';
import { findLinks } from './link-polygon.ts';
import type { CostArea, NavAgent } from './nav-agent.ts';
import { NavMesh } from './nav-mesh.ts';
import { polygonsOver, type NavPoint, type NavPolygon, type NavTile } from './nav-polygon.ts';
import { PolygonLinks } from './polygon-links.ts';
import { hullsIn } from './occupants.ts';
import { tileIndexOf } from './tile-grid.ts';

/** How far the mesh may be from a position that is in the air or against a wall, in metres. */
const SNAP_ASIDE = 0.75;
const SNAP_DOWN = 2.5;
const SNAP_UP = 0.5;
/** The height in metres at which a position must see its place on the mesh. It clears a step. */
const SIGHT_HEIGHT = 0.4;
/** A position within this many metres of a polygon's height stands on it, and needs no search for the closest. */
const ON_MESH = 0.005;
const NO_AREAS: readonly CostArea[] = [];

let queries = 0;

/**
 * The navigation mesh as one agent finds it at one moment. Each tile is checked against the bodies in it when it is
 * first needed. Use a query only until the World changes, and only under `unmetered`, as its work depends on caches.
 */
export class NavQuery {
  readonly mesh: NavMesh;
  private readonly serial = ++queries;
  private readonly tileFinder = (column: number, row: number): NavTile => this.tileAt(column, row);

  constructor(
    readonly space: Space,
    private readonly agent: NavAgent,
  ) {
    this.mesh = NavMesh.of(space.terrain, agent);
  }

  linksOf(polygon: NavPolygon): PolygonLinks {
    const { links } = polygon;
    if (links && this.areCurrent(links.tiles)) return links;
    const found = findLinks(polygon, this.mesh.size, this.tileFinder);
    return (polygon.links = new PolygonLinks(found.links, found.tiles));
  }

  /** For each polygon within `metres` of a position, seen from above, its closest point. */
  pointsAround(position: Vec, metres: number, lowest: number, highest: number): NavPoint[] {
    const { x, z } = position;
    const points: NavPoint[] = [];
    for (let column = tileIndexOf(x - metres); column <= tileIndexOf(x + metres); column++) {
      for (let row = tileIndexOf(z - metres); row <= tileIndexOf(z + metres); row++) {
        for (const polygon of polygonsOver(this.tileAt(column, row), x - metres, x + metres, z - metres, z + metres)) {
          if (polygon.top < lowest || polygon.bottom > highest) continue;
          const at = polygon.closestTo(position);
          if (at.y >= lowest && at.y <= highest && flatDistance(at, position) <= metres) points.push({ polygon, at });
        }
      }
    }
    return points;
  }

  /** The places on the mesh that a position could stand for. */
  pointsNear(position: Vec): NavPoint[] {
    const aside = Math.max(SNAP_ASIDE, 1.5 * this.agent.radius);
    return this.pointsAround(position, aside, position.y - SNAP_DOWN, position.y + SNAP_UP);
  }

  /** The closest place on the mesh that has a line of sight to a position. */
  locate(position: Vec): NavPoint | undefined {
    const [underfoot] = this.pointsAround(position, 0, position.y - ON_MESH, position.y + ON_MESH);
    if (underfoot) return underfoot;
    const points = this.pointsNear(position);
    while (points.length > 0) {
      let nearest = 0;
      for (let index = 1; index < points.length; index++)
        if (distance(points[index].at, position) < distance(points[nearest].at, position)) nearest = index;
      const [point] = points.splice(nearest, 1);
      if (distance(point.at, position) < this.agent.radius) return point;
      if (this.space.isClear(raise(position, SIGHT_HEIGHT), raise(point.at, SIGHT_HEIGHT))) return point;
    }
    return undefined;
  }

  private areCurrent(tiles: readonly NavTile[]): boolean {
    for (const tile of tiles)
      if (tile.query !== this.serial && this.tileAt(tile.column, tile.row) !== tile) return false;
    return true;
  }

  private tileAt(column: number, row: number): NavTile {
    const square = this.mesh.squareAt(column, row);
    const { latest } = square;
    if (latest?.query === this.serial) return latest;
    const { areas } = this.agent;
    const inside = areas?.length ? areas.filter(({ bounds }) => intersects(bounds, square.shaft)) : NO_AREAS;
    const tile = square.tileWith(hullsIn(this.space, square, this.agent), inside);
    tile.query = this.serial;
    return tile;
  }
}
