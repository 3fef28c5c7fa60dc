import { Group, Mesh, type BufferGeometry } from 'three';
import type { Art } from '../../content/art/art.ts';
import { Grid } from '../../space/collision/grid.ts';
import { boundsOf, expandBox, type Box } from '../../space/math/box.ts';
import { UP } from '../../space/math/vector.ts';
import { envelopeOf, isBuilding } from '../../space/terrain/buildings.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { coverOf } from '../country/land-surface.ts';
import { Surroundings } from '../country/surroundings.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { ResourceCache } from '../renderer/resource-cache.ts';
import { buildRoom } from './build-room.ts';
import { buildExterior } from './exterior.ts';
import { MeshBuilder } from './mesh-builder.ts';
import { buildMoonOccluder, buildTown } from './outside.ts';
import { addSolid } from './solids.ts';

/** One draw call: a room with its trim and solids, or the solids that some rooms share. */
export interface Chunk {
  readonly mesh: Mesh;
  /** A simpler mesh that is drawn into shadow maps in place of `mesh`. */
  readonly shadow: Mesh;
  /** Empty for solids that stand outside every room. */
  readonly rooms: readonly Room[];
}

interface ChunkContents {
  readonly owners: readonly Room[];
  readonly solids: Solid[];
}

/**
 * Groups the solids into chunks: one for each room with the solids that lie only in it, and one for each set of rooms
 * that share solids.
 */
function groupIntoChunks({ rooms, pieces, grounds }: Terrain): ChunkContents[] {
  const keyOf = (owners: readonly Room[]): string => JSON.stringify(owners.map(({ id }) => id));
  const groups = new Map<string, ChunkContents>(
    rooms.all.map((room) => [keyOf([room]), { owners: [room], solids: [] }]),
  );
  const extents = new Map<Solid, Box>(grounds.map(({ solid, bounds }) => [solid, bounds]));
  for (const { solid, hull } of pieces) {
    if (!solid) continue;
    const { min, max } = extents.get(solid) ?? hull.bounds;
    extents.set(solid, boundsOf([min, max, hull.bounds.min, hull.bounds.max]));
  }
  for (const [solid, bounds] of extents) {
    const owners = rooms.intersecting(expandBox(bounds, -0.001));
    const group = groups.get(keyOf(owners)) ?? { owners, solids: [] };
    groups.set(keyOf(owners), group);
    group.solids.push(solid);
  }
  return [...groups.values()];
}

type ChunkGeometry = Record<'body' | 'shadow' | 'scenery', BufferGeometry> & { dispose(): void };

function build(
  materials: MaterialLibrary,
  addGeometry: (builder: MeshBuilder, scenery: MeshBuilder) => void,
): ChunkGeometry {
  const [builder, far] = [new MeshBuilder(materials), new MeshBuilder(materials, 0)];
  addGeometry(builder, far);
  const parts = { ...builder.buffer.finish(), scenery: far.buffer.finish().body };
  return { ...parts, dispose: () => Object.values(parts).forEach((part) => part.dispose()) };
}

const isEmpty = (geometry: BufferGeometry): boolean => !geometry.index?.count;

/** The static geometry of a level: its rooms, trim, solids and scenery. */
export class LevelGeometry {
  readonly group = new Group();
  readonly chunks: readonly Chunk[];
  /** Casts the moon's shadow of the rooms' outer shells. It is never drawn in the main pass. */
  readonly moonOccluder: Mesh;
  /** The bounds of all rooms and solids. */
  readonly bounds: Box;
  private readonly scenery: Mesh[];
  /** The part of the scenery that stands beyond the level. */
  private readonly town: Mesh | undefined;

  /**
   * @param fixtures The bounds of entities that never move, which trim should not hide.
   * @param cache Owns the geometry, and reuses it for the next version of the level.
   */
  constructor(
    terrain: Terrain,
    art: Art,
    materials: MaterialLibrary,
    fixtures: readonly Box[],
    cache: ResourceCache,
    surroundings = new Surroundings(terrain, art),
  ) {
    const { rooms, pieces, grounds } = terrain;
    const boxes = [...rooms.all, ...grounds, ...[...pieces, ...terrain.structureBlocks].map(({ hull }) => hull)].map(
      ({ bounds }) => bounds,
    );
    this.bounds = boundsOf(boxes.length > 0 ? boxes.flatMap(({ min, max }) => [min, max]) : [UP]);
    // Each chunk depends on the rooms round it, so a change to any room rebuilds all of them.
    const chunkCache = cache.getOrCreate(
      ['works', rooms.all, [...art.styles], materials.signature],
      () => new ResourceCache(),
    );
    const meshOf = (geometry: BufferGeometry): Mesh => new Mesh(geometry, materials.surface);

    const obstacles = new Grid<Box>();
    for (const box of [...fixtures, ...pieces.map(({ hull }) => hull.bounds)]) obstacles.insert(box, box);
    const built = groupIntoChunks(terrain).map(({ owners, solids }) => {
      const room = owners.length === 1 ? owners[0] : undefined;
      const near = room ? obstacles.within(expandBox(room.bounds, 0.1)) : [];
      const covers = solids.map(({ material }) => coverOf(art.materials, material, surroundings.seaLevel));
      const key = [owners.map(({ id }) => id), solids, covers, near];
      const geometries = chunkCache.getOrCreate(key, () =>
        build(materials, (builder, scenery) => {
          if (room) buildRoom({ rooms, fixtures: near, builder, scenery }, room, art.styles.get(room.style));
          solids.forEach((solid, index) => addSolid(builder, solid, covers[index]));
        }),
      );
      return { ...geometries, owners };
    });
    for (const building of rooms.all.filter(isBuilding)) {
      const owners = rooms.intersecting(expandBox(envelopeOf(building).bounds, 1)).filter(({ sky }) => sky);
      const geometries = chunkCache.getOrCreate(['exterior', building.id], () =>
        build(materials, (builder) => buildExterior(builder, rooms, building, art.styles.get(building.style))),
      );
      built.push({ ...geometries, owners });
    }
    const outside = chunkCache.getOrCreate(['outside', this.bounds, surroundings.cacheKey], () =>
      build(materials, (shield, town) => {
        buildMoonOccluder(shield, rooms);
        buildTown(town, rooms, art, this.bounds, surroundings);
        surroundings.addTo(town);
      }),
    );
    chunkCache.sweep();

    this.chunks = built
      .filter(({ body }) => !isEmpty(body))
      .map(({ body, shadow, owners }) => ({ mesh: meshOf(body), shadow: meshOf(shadow), rooms: owners }));
    this.scenery = [...built, outside].flatMap(({ scenery }) => (isEmpty(scenery) ? [] : meshOf(scenery)));
    // Open country has nothing to hide the lack of its surroundings, so they are always drawn.
    this.town = this.scenery.find(({ geometry }) => geometry === outside.scenery && !surroundings.isCountry);
    this.moonOccluder = meshOf(outside.body);
    for (const mesh of [...this.chunks.map((chunk) => chunk.mesh), ...this.scenery]) this.group.add(mesh);
  }

  /**
   * Hides the chunks that cannot be seen. If the sky is visible, all outdoor chunks are drawn, since they may show over
   * a wall.
   */
  show(visible: ReadonlySet<Room>, sky: boolean, town = true): void {
    for (const { mesh, rooms } of this.chunks) {
      mesh.visible = rooms.length === 0 ? sky : rooms.some((room) => visible.has(room) || (sky && room.sky));
    }
    for (const mesh of this.scenery) mesh.visible = sky && (town || mesh !== this.town);
  }
}
