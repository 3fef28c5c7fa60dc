import type { Hull } from '../collision/hull.ts';
import { EPSILON, intersects, type Box } from '../math/box.ts';
import { isSameVec, raise, vec } from '../math/vector.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { decompose } from './decompose.ts';
import type { CostArea, NavSize } from './nav-agent.ts';
import { NavPolygon, type NavTile } from './nav-polygon.ts';
import { markNooks } from './nooks.ts';
import { rectangleRegion, type Region } from './region.ts';
import { centreOfPatch, expandHull, sectionsOf, surfacesOn, type ExpandedHull, type Patch } from './surfaces.ts';
import { tileStartOf } from './tile-grid.ts';

/** The tiles kept for one square. Its doors may be open or shut, and may block one guard but not another. */
const MAX_VARIANTS = 6;
/** The meshes kept for one terrain. A rule could give a walker a new size in every tick. */
const MAX_MESHES = 32;
/** This many rows span far more than the largest level, so that each square has its own key. */
const ROWS_PER_COLUMN = 1 << 20;

interface Variant {
  readonly hulls: readonly Hull[];
  readonly areas: readonly CostArea[];
  readonly tile: NavTile;
}

const isSameArea = (a: CostArea, b: CostArea): boolean =>
  a.cost === b.cost && isSameVec(a.bounds.min, b.bounds.min) && isSameVec(a.bounds.max, b.bounds.max);

/** One square of a mesh: the terrain's surfaces there, and the tiles that were last cut from them. */
export class NavSquare {
  /** The box, of infinite height, that holds all that a walker in the square could touch. */
  readonly shaft: Box;
  private readonly region: Region;
  private readonly ground: readonly Patch[];
  /** The most recently used comes first. */
  private variants: Variant[] = [];
  private lastHulls: readonly Hull[] | undefined = undefined;
  private lastAreas: readonly CostArea[] | undefined = undefined;

  constructor(
    private readonly mesh: NavMesh,
    private readonly column: number,
    private readonly row: number,
  ) {
    const { radius } = mesh.size;
    const [west, north, east, south] = [column, row, column + 1, row + 1].map(tileStartOf);
    this.region = rectangleRegion(west, north, east, south);
    this.shaft = {
      min: vec(west - radius, -Infinity, north - radius),
      max: vec(east + radius, Infinity, south + radius),
    };
    this.ground = this.surfacesOn(this.expandTerrain(), []);
  }

  /** The tile that `tileWith` last returned. */
  get latest(): NavTile | undefined {
    return this.variants.at(0)?.tile;
  }

  /** Gets or builds the tile with these bodies and areas in it. The result depends on nothing else. */
  tileWith(hulls: readonly Hull[], areas: readonly CostArea[]): NavTile {
    const { variants } = this;
    if (hulls === this.lastHulls && areas === this.lastAreas) return variants[0].tile;
    [this.lastHulls, this.lastAreas] = [hulls, areas];
    const variant = variants.find(
      (each) =>
        each.hulls.length === hulls.length &&
        each.areas.length === areas.length &&
        each.hulls.every((hull, index) => hull.equals(hulls[index])) &&
        each.areas.every((area, index) => isSameArea(area, areas[index])),
    ) ?? { hulls, areas, tile: this.buildTile(hulls, areas) };
    if (variant !== variants[0]) {
      this.variants = [variant, ...variants.filter((other) => other !== variant)];
      // A dropped tile must not keep its old neighbours alive, and they theirs.
      for (const { tile } of this.variants.splice(MAX_VARIANTS))
        for (const polygon of tile.polygons) polygon.links = undefined;
    }
    return variant.tile;
  }

  private buildTile(hulls: readonly Hull[], areas: readonly CostArea[]): NavTile {
    const bodies = hulls.map((hull) => expandHull(hull, this.mesh.size));
    let patches = this.ground;
    if (bodies.length > 0) patches = [...subtract(patches, bodies), ...this.surfacesOn(bodies, this.expandTerrain())];
    const polygons: NavPolygon[] = [];
    const extents: number[] = [];
    const tile = { column: this.column, row: this.row, polygons, extents, query: 0 };
    // Where areas overlap, the highest cost counts.
    for (const cost of [...new Set(areas.map((area) => area.cost))].toSorted((a, b) => b - a)) {
      const volumes = areas.filter((area) => area.cost === cost).map(({ bounds }) => volumeOfBox(bounds));
      for (const patch of cost < Infinity ? patches : [])
        for (const region of decompose(patch.region, [], sectionsOf(volumes, patch, true)))
          polygons.push(new NavPolygon(tile, { region, slope: patch.slope }, cost));
      patches = subtract(patches, volumes, true);
    }
    for (const patch of patches) polygons.push(new NavPolygon(tile, patch, 1));
    for (const { west, east, north, south } of polygons) extents.push(west, east, north, south);
    markNooks(tile, this.mesh.size);
    return tile;
  }

  private expandTerrain(): ExpandedHull[] {
    const { terrain, size } = this.mesh;
    return terrain.blocksWithin(this.shaft).map(({ hull }) => expandHull(hull, size));
  }

  private surfacesOn(volumes: readonly ExpandedHull[], older: readonly ExpandedHull[]): Patch[] {
    const { terrain, size } = this.mesh;
    const cells = terrain.rooms.cellsNear(this.shaft);
    // The top of the rock round the rooms is no floor.
    const mayHoldFloor = ({ min, max }: Box): boolean => {
      const waist = { min: raise(min, size.height / 2), max: raise(max, size.height / 2) };
      return cells.some(({ bounds }) => intersects(bounds, waist));
    };
    return surfacesOn(this.region, volumes, older, mayHoldFloor).filter((patch) =>
      terrain.rooms.at(raise(centreOfPatch(patch), size.height / 2)),
    );
  }
}

const subtract = (patches: readonly Patch[], volumes: readonly ExpandedHull[], withTop = false): Patch[] =>
  patches.flatMap((patch) =>
    decompose(patch.region, sectionsOf(volumes, patch, withTop)).map((region) => ({ region, slope: patch.slope })),
  );

/** The box reaches a little lower, so that it holds the floor on which it stands. */
function volumeOfBox({ min, max }: Box): ExpandedHull {
  const bottom = min.y - 100 * EPSILON;
  const planes = [
    [0, 1, 0, max.y],
    [0, -1, 0, -bottom],
    [1, 0, 0, max.x],
    [-1, 0, 0, -min.x],
    [0, 0, 1, max.z],
    [0, 0, -1, -min.z],
  ];
  return { planes: planes.flat(), bounds: { min: vec(min.x, bottom, min.z), max } };
}

/** The navigation mesh of a terrain, for one size of agent. It is a cache, which all games of a level share. */
export class NavMesh {
  private static readonly known = new WeakMap<Terrain, NavMesh[]>();
  /** Whether `bakeMesh` has run for it. */
  isBaked = false;
  private readonly squares = new Map<number, NavSquare>();

  private constructor(
    readonly terrain: Terrain,
    readonly size: NavSize,
  ) {}

  static of(terrain: Terrain, { radius, height, step, drop }: NavSize): NavMesh {
    const meshes = NavMesh.known.get(terrain) ?? [];
    const known = meshes.find(
      ({ size }) => size.radius === radius && size.height === height && size.step === step && size.drop === drop,
    );
    if (known) return known;
    const mesh = new NavMesh(terrain, { radius, height, step, drop });
    NavMesh.known.set(terrain, [mesh, ...meshes].slice(0, MAX_MESHES));
    return mesh;
  }

  squareAt(column: number, row: number): NavSquare {
    const key = column * ROWS_PER_COLUMN + row;
    let square = this.squares.get(key);
    if (!square) this.squares.set(key, (square = new NavSquare(this, column, row)));
    return square;
  }
}
