import type { Art } from '../../content/art/art.ts';
import { DEFAULT_MATERIALS } from '../../rules/names.ts';
import { boundsOf, centreOf, expandBox } from '../../space/math/box.ts';
import { convexPartsOf, polygonContains } from '../../space/math/polygon.ts';
import { distanceBeyond, prismOver, type Prism } from '../../space/math/prism.ts';
import { addScaled, atHeight, distance, type Vec } from '../../space/math/vector.ts';
import { facesOf, type Face } from '../../space/terrain/faces.ts';
import type { Horizon } from '../../space/terrain/horizon.ts';
import { closestInAperture, type Cell } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { MeshBuilder } from '../level/mesh-builder.ts';
import { splitPolygon } from '../util/split-polygon.ts';
import { ROCK_REACH, exitsOf } from './cave.ts';
import { addLand, coverOf, mixLand, type LandPoint } from './land-surface.ts';
import { Outland, groundHeight, sectorAt } from './outland.ts';
import { addRockFace } from './rock-face.ts';

/** A sea that is only on the horizon lies this many metres below the lowest outdoor floor. */
const SEA_BELOW_FLOOR = 1.5;
/** Land that is deeper under the sea than this, and further from the rooms, is left out. Both are in metres. */
const UNSEEN = { depth: 5, beyond: 8 };

/** How far the back of a wall lies behind its face, in metres. */
const BACK_GAP = 0.02;

/** What lies round a level: its horizon, the height of its sea, and the land beyond its rooms. */
export class Surroundings {
  readonly horizon: Horizon;
  /** It is -Infinity if there is no sea. */
  readonly seaLevel: number;
  private readonly outdoors: readonly Room[];
  private readonly open: readonly Room[];
  private land: Outland | undefined;

  /** @param seaSurface The height of the level's `OpenSea`, if it has one. */
  constructor(
    private readonly terrain: Terrain,
    private readonly art: Art,
    seaSurface?: number,
  ) {
    this.outdoors = terrain.rooms.all.filter(({ sky }) => sky);
    this.open = this.outdoors.filter(({ open }) => open);
    const usual = seaSurface !== undefined ? 'sea' : this.open.length > 0 ? 'hills' : 'town';
    this.horizon = terrain.horizon.length > 0 ? terrain.horizon : [usual];
    const lowest = this.outdoors.reduce((low, { bounds }) => Math.min(low, bounds.min.y), Infinity);
    this.seaLevel =
      seaSurface ?? (this.horizon.includes('sea') && lowest < Infinity ? lowest - SEA_BELOW_FLOOR : -Infinity);
  }

  /** Whether the view runs out over land or sea, and not into the streets of a town. */
  get isCountry(): boolean {
    return (
      this.open.length > 0 ||
      (this.outdoors.length > 0 && this.horizon.some((kind) => kind === 'sea' || kind === 'hills'))
    );
  }

  /** Whether the level names its horizon. */
  get isChosen(): boolean {
    return this.terrain.horizon.length > 0;
  }

  /** Everything apart from the rooms and the styles that the geometry depends on. */
  get cacheKey(): unknown {
    const covers = this.isCountry && [...this.art.materials].map(([key, { steep, shore }]) => [key, steep, shore]);
    return [
      this.horizon,
      this.isChosen,
      String(this.seaLevel),
      covers,
      this.isCountry && this.terrain.grounds.map(({ solid }) => solid),
    ];
  }

  get outland(): Outland | undefined {
    if (!this.isCountry) return undefined;
    const { terrain, outdoors, horizon, seaLevel } = this;
    return (this.land ??= new Outland(
      terrain,
      outdoors,
      terrain.rooms.all.filter((room) => this.isBuried(room)),
      horizon,
      seaLevel,
    ));
  }

  isTownAt(centre: Vec, point: Vec): boolean {
    const { horizon } = this;
    return horizon[Math.round(sectorAt(horizon, centre, point)) % horizon.length] === 'town';
  }

  /** Whether a hill covers a room. It does if the room is indoors and beside open country, and not part of a town. */
  isBuried(room: Room): boolean {
    if (room.sky || this.open.length === 0) return false;
    const centre = centreOf(room.bounds);
    if (this.outdoors.some(({ outline }) => polygonContains(outline, centre))) return false;
    return this.art.styles.get(room.style)?.cave === true || this.open.length === this.outdoors.length;
  }

  /** Adds the land beyond the rooms, and the cliffs where it stands above the edge of an open one. */
  addTo(builder: MeshBuilder): void {
    const { outland, terrain, seaLevel } = this;
    if (!outland) return;
    const cover = coverOf(this.art.materials, this.open.at(-1)?.floor ?? DEFAULT_MATERIALS.land, seaLevel);
    // Land keeps out of an outdoor room's whole plan, at any height, and so out of the buildings that are cut from it.
    const plans = new Map(
      this.outdoors.map((room) => [
        room,
        convexPartsOf(room.outline).map((part) => prismOver(part, -Infinity, Infinity)),
      ]),
    );
    const { xs, zs } = outland;
    const points = zs.map((_, row) => xs.map((_x, column) => outland.pointAt(column, row)));
    for (let row = 1; row < zs.length; row++) {
      for (let column = 1; column < xs.length; column++) {
        const [a, b, c, d] = [
          points[row - 1][column - 1],
          points[row][column - 1],
          points[row][column],
          points[row - 1][column],
        ];
        const bounds = boundsOf([a.at, b.at, c.at, d.at]);
        const cellsWithin = (metres: number): readonly Cell[] => {
          const { min, max } = expandBox(bounds, metres);
          return terrain.rooms.cellsNear({ min: atHeight(min, -Infinity), max: atHeight(max, Infinity) });
        };
        if (bounds.max.y < seaLevel - UNSEEN.depth && cellsWithin(UNSEEN.beyond).length === 0) continue;
        const pieces = [...new Set(cellsWithin(2).flatMap((cell): Prism[] => plans.get(cell.room) ?? [cell]))].reduce<
          (readonly LandPoint[])[]
        >(
          (left, cell) => left.flatMap((piece) => outside(piece, cell)),
          [
            [a, b, c],
            [a, c, d],
          ],
        );
        for (const piece of pieces) addLand(builder, piece, cover, Infinity);
      }
    }
    for (const room of this.open) this.addEdgeCliffs(builder, room, outland);
    if (this.open.length > 0) this.addBacks(builder);
  }

  /** Adds the backs of the walls that open country would look through: those of streets, yards and bare rooms. */
  private addBacks(builder: MeshBuilder): void {
    const { rooms } = this.terrain;
    const behind = ({ corners, normal }: Face): Vec[] =>
      corners.map((corner) => addScaled(corner, normal, -BACK_GAP)).toReversed();
    for (const room of rooms.all.filter((each) => !each.open && !each.exterior && !this.isBuried(each))) {
      const faces = facesOf(rooms, room).filter(({ normal }) => normal.y === 0 || (normal.y < 0 && !room.sky));
      for (const face of faces) builder.polygon(behind(face), { material: room.walls });
    }
  }

  private addEdgeCliffs(builder: MeshBuilder, room: Room, outland: Outland): void {
    const { terrain } = this;
    const exits = exitsOf(terrain.rooms, room);
    const depthAt = (point: Vec): number => outland.heightAt(point.x, point.z) - point.y;
    const reachAt = (point: Vec): number =>
      2 *
      ROCK_REACH *
      Math.max(0, Math.min(1, depthAt(point), ...exits.map((exit) => distance(point, closestInAperture(exit, point)))));
    const excessAt = (point: Vec): number =>
      Math.max(-depthAt(point), groundHeight(terrain, room, point) - 1.5 - point.y);
    for (const face of facesOf(terrain.rooms, room).filter(({ normal }) => normal.y === 0)) {
      const facet = Math.max(0.7, Math.sqrt(face.area / 4000));
      addRockFace(builder, face, { material: room.walls, facet, reachAt, excessAt });
    }
  }
}

/** The parts of a convex piece of land that lie outside a prism. */
function outside(piece: readonly LandPoint[], { sides, bounds }: Prism): (readonly LandPoint[])[] {
  const limits = sides.map(
    (side) =>
      ({ at }: LandPoint) =>
        distanceBeyond(side, at) - 1e-6,
  );
  if (bounds.max.y < Infinity)
    limits.unshift(
      ({ at }) => at.y - bounds.max.y - 0.01,
      ({ at }) => bounds.min.y - 0.01 - at.y,
    );
  const parts = [];
  let rest = piece;
  for (const limit of limits) {
    const [inner, outer] = splitPolygon(rest, limit, mixLand);
    if (inner.length === 0) return [piece];
    if (outer.length > 0) parts.push(outer);
    rest = inner;
  }
  return parts;
}
