// The geometry that fire spreads over. Rays between the points of a 0.5 m lattice cut the flammable terrain into tiles, so
// a surface may have any shape and any yaw, and the two sides of a thin wall have different tiles.
import { MAX_CELL_COORDINATE } from '../../ecs/index.ts';
import type { Hit } from '../collision/ray-cast.ts';
import { boxAround, sizeOf, type Box } from '../math/box.ts';
import { UP, add, addScaled, atHeight, distance, dot, length, mix, scale, vec, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Terrain } from '../terrain/terrain.ts';

/** The side of a tile in metres. */
export const SURFACE_TILE = 0.5;
/** The lattice is shifted by this many metres, so that its points miss the surfaces that lie at round numbers. */
const LATTICE_SHIFT = 0.007;
/** The directions in which a lattice point looks for a surface. */
const LOOKS = [vec(0, -1, 0), UP, vec(-1, 0, 0), vec(1, 0, 0), vec(0, 0, -1), vec(0, 0, 1)];
export const TILE_FACES = LOOKS.length;
/** Beside a solid, rays are also cast this many thirds of a tile off centre, to find posts and beams. */
const OFFSETS = [
  [0, 0],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];
/** How far in metres a tile's `point` is from its surface. */
const LIFT = 0.04;
/** The longest step from one tile to the next, and how far a flame bends out round an edge, in metres. */
const MAX_STEP = 0.8;
const DETOUR = 0.55;
/** The surface between two tiles is tested at this spacing in metres, so any wider strip of stone stops a fire. */
const PROBE_SPACING = 0.07;
/** A room's fire is cut into zones of about this many metres a side. */
const ZONE_SIDE = 5;

/** How a material burns. */
export interface Flammability {
  /** The seconds for which a surface of it burns. With 0 it does not. */
  readonly fuel: number;
  /** How fast flames crawl over it on the level, in m/s. */
  readonly flameSpeed: number;
}

/** What the grid needs to know of the terrain. No call is charged to the work budget. */
export interface TerrainProbe {
  ray(from: Vec, to: Vec): Hit | undefined;
  /** Undefined for what does not burn. */
  flammabilityAt(hit: Hit): Flammability | undefined;
  hasFlammableSolid(box: Box): boolean;
}

/** A piece of flammable terrain, about `SURFACE_TILE` square. */
export interface SurfaceTile extends Flammability {
  /** The coordinates of its cells. `y` combines the lattice's height with the direction in which the tile was found. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** On the surface. */
  readonly centre: Vec;
  /** Points into the air. */
  readonly normal: Vec;
  /** In the air, just off the centre. */
  readonly point: Vec;
  readonly room: Room;
  /** Names the part of its room whose flames belong to one entity. */
  readonly zone: string;
  readonly isRainedOn: boolean;
}

interface Tile extends SurfaceTile {
  near: readonly SurfaceTile[] | undefined;
  readonly joins: Map<SurfaceTile, boolean>;
}

const NO_TILES: readonly Tile[] = [];
const latticeIndexOf = (metres: number): number => Math.floor(metres / SURFACE_TILE);
const latticePointOf = (index: number): number => (index + 0.5) * SURFACE_TILE + LATTICE_SHIFT;

/** Whether a surface faces a look more squarely than any other, so that a slanted one gets one layer of tiles. */
function faces({ x, y, z }: Vec, look: Vec): boolean {
  const [across, up, along] = [Math.abs(x), Math.abs(y) + 0.002, Math.abs(z) + 0.001];
  if (up >= across && up >= along) return look.y * y < 0;
  return across > along ? look.x * x < 0 : look.z * z < 0;
}

function zoneOf({ id, bounds }: Room, point: Vec): string {
  const size = sizeOf(bounds);
  const part = (axis: keyof Vec): number => {
    const parts = Math.max(1, Math.round(size[axis] / ZONE_SIDE));
    return Math.floor((parts * (point[axis] - bounds.min[axis])) / size[axis]);
  };
  return `${id} ${part('x')} ${part('y')} ${part('z')}`;
}

/** The tiles and the ways between them. They are a pure function of the terrain, and so only a cache. */
export class SurfaceGrid {
  private readonly columns = new Map<number, Map<number, readonly Tile[]>>();

  constructor(
    private readonly terrain: Terrain,
    private readonly probe: TerrainProbe,
  ) {}

  /** The tile that a cell stands for. There is none if the terrain has changed since the game was saved. */
  tileOf({ x, y, z }: Vec): SurfaceTile | undefined {
    for (const tile of this.tilesFrom(x, Math.floor(y / TILE_FACES), z)) if (tile.y === y) return tile;
    return undefined;
  }

  /** The tiles whose centres may lie in a box, in a fixed order. */
  tilesAround({ min, max }: Box): SurfaceTile[] {
    const [low, high] = [-SURFACE_TILE / 2, SURFACE_TILE / 2];
    const found: SurfaceTile[] = [];
    for (let x = latticeIndexOf(min.x + low); x <= latticeIndexOf(max.x + high); x++)
      for (let z = latticeIndexOf(min.z + low); z <= latticeIndexOf(max.z + high); z++)
        for (let y = latticeIndexOf(min.y + low); y <= latticeIndexOf(max.y + high); y++)
          for (const tile of this.tilesFrom(x, y, z)) found.push(tile);
    return found;
  }

  /** The tiles that are close enough for a flame to step to, if they are joined. */
  tilesNear(from: SurfaceTile): readonly SurfaceTile[] {
    const tile = from as Tile;
    if (tile.near) return tile.near;
    const height = Math.floor(tile.y / TILE_FACES);
    const near: SurfaceTile[] = [];
    for (let x = tile.x - 1; x <= tile.x + 1; x++)
      for (let z = tile.z - 1; z <= tile.z + 1; z++)
        for (let y = height - 1; y <= height + 1; y++)
          for (const other of this.tilesFrom(x, y, z))
            if (other !== tile && distance(other.centre, tile.centre) <= MAX_STEP) near.push(other);
    return (tile.near = near);
  }

  /** Whether unbroken flammable surface leads from one tile to a near one. */
  areJoined(a: SurfaceTile, b: SurfaceTile): boolean {
    // The ends are put in a fixed order, so that rounding gives one answer for both ways.
    const [first, second] = ((a.x - b.x || a.z - b.z || a.y - b.y) < 0 ? [a, b] : [b, a]) as Tile[];
    let isJoined = first.joins.get(second);
    if (isJoined === undefined) first.joins.set(second, (isJoined = this.findJoin(first, second)));
    return isJoined;
  }

  private findJoin(a: SurfaceTile, b: SurfaceTile): boolean {
    const { probe } = this;
    const outward = add(a.normal, b.normal);
    if (length(outward) < 0.5) return false;
    let [from, to] = [a.point, b.point];
    const edge = probe.ray(from, to);
    if (edge) {
      if (!probe.flammabilityAt(edge)) return false;
      const isOpen = (detour: number): boolean => {
        [from, to] = [addScaled(a.point, a.normal, detour), addScaled(b.point, b.normal, detour)];
        return !probe.ray(a.point, from) && !probe.ray(from, to) && !probe.ray(to, b.point);
      };
      if (!isOpen(DETOUR / 3) && !isOpen(DETOUR)) return false;
    }
    const inward = scale(outward, -(edge ? MAX_STEP : SURFACE_TILE) / length(outward));
    const steps = Math.ceil(distance(from, to) / PROBE_SPACING);
    let gaps = 0;
    for (let step = 1; step < steps; step++) {
      const start = mix(from, to, step / steps);
      const under = probe.ray(start, add(start, inward));
      if (!under) gaps++;
      else if (!probe.flammabilityAt(under)) return false;
    }
    // Flames cross a chink, and lick up through the open treads of a stair.
    return gaps <= 2 || Math.abs(a.centre.y - b.centre.y) > 0.1;
  }

  private tilesFrom(x: number, y: number, z: number): readonly Tile[] {
    const key = x * 2 * MAX_CELL_COORDINATE + z;
    let column = this.columns.get(key);
    if (!column) this.columns.set(key, (column = new Map<number, readonly Tile[]>()));
    let tiles = column.get(y);
    if (!tiles) column.set(y, (tiles = this.findTiles(x, y, z)));
    return tiles;
  }

  private findTiles(x: number, y: number, z: number): readonly Tile[] {
    const { terrain, probe } = this;
    const middle = vec(latticePointOf(x), latticePointOf(y), latticePointOf(z));
    const hasSolid = probe.hasFlammableSolid(boxAround(middle, vec(SURFACE_TILE, SURFACE_TILE, SURFACE_TILE)));
    if (!hasSolid && !terrain.rooms.at(middle)) return NO_TILES;
    const tiles: Tile[] = [];
    LOOKS.forEach((look, index) => {
      for (const [a, b] of hasSolid ? OFFSETS : OFFSETS.slice(0, 1)) {
        const offset = look.x !== 0 ? vec(0, a, b) : look.y !== 0 ? vec(a, 0, b) : vec(a, b, 0);
        const from = addScaled(middle, offset, SURFACE_TILE / 3);
        const hit = probe.ray(from, addScaled(from, look, SURFACE_TILE));
        if (!hit || hit.fraction === 0 || !faces(hit.normal, look) || (a !== 0 && !hit.solid)) continue;
        const tile = this.tileAt(hit, vec(x, y * TILE_FACES + index, z));
        if (!tile) continue;
        tiles.push(tile);
        break;
      }
    });
    return tiles.length > 0 ? tiles : NO_TILES;
  }

  private tileAt(hit: Hit, { x, y, z }: Vec): Tile | undefined {
    const { terrain, probe } = this;
    const { point: centre, normal } = hit;
    const flammability = probe.flammabilityAt(hit);
    const point = addScaled(centre, normal, LIFT);
    const room = flammability && terrain.rooms.at(point);
    if (!flammability || !room || probe.ray(point, addScaled(point, normal, 0.01))) return undefined;
    const above = room.sky && room.rain > 0 && probe.ray(point, atHeight(point, room.bounds.max.y + 1));
    const isRainedOn = !!above && dot(normal, UP) > -0.5 && terrain.rooms.isOpenSkyAt(above.point, room);
    const { fuel, flameSpeed } = flammability;
    const zone = zoneOf(room, point);
    return {
      x,
      y,
      z,
      centre,
      normal,
      point,
      room,
      zone,
      isRainedOn,
      fuel,
      flameSpeed,
      near: undefined,
      joins: new Map(),
    };
  }
}
