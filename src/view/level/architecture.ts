import { Group, Mesh, type BufferGeometry } from 'three';
import type { Art } from '../../content/art/art.ts';
import { Grid } from '../../space/collision/grid.ts';
import type { Hull } from '../../space/collision/hull.ts';
import { boundsOf, grow, type Box } from '../../space/math/box.ts';
import { UP } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { ResourceCache } from '../renderer/resource-cache.ts';
import { buildRoom } from './build-room.ts';
import { MeshBuilder } from './mesh-builder.ts';
import { buildMoonShield, buildTown } from './outside.ts';
import { addSolid } from './solids.ts';

/** One draw call: a room with its trim and solids, or the solids that some rooms share. */
export interface Chunk {
  readonly mesh: Mesh;
  /** Drawn into shadows in its stead. */
  readonly shadow: Mesh;
  /** None for solids that stand outside every room. */
  readonly rooms: readonly Room[];
}

interface Lot {
  readonly owners: readonly Room[];
  readonly solids: { readonly solid: Solid; readonly hull: Hull }[];
}

/** Every room with the solids that are its alone, and the other solids by the rooms that share them. */
function lotsOf({ rooms, pieces }: Terrain): Lot[] {
  const keyOf = (owners: readonly Room[]): string => JSON.stringify(owners.map(({ id }) => id));
  const lots = new Map<string, Lot>(rooms.all.map((room) => [keyOf([room]), { owners: [room], solids: [] }]));
  for (const { solid, hull } of pieces) {
    if (!solid) continue;
    const owners = rooms.meeting(grow(hull.bounds, -0.001));
    const lot = lots.get(keyOf(owners)) ?? { owners, solids: [] };
    lots.set(keyOf(owners), lot);
    lot.solids.push({ solid, hull });
  }
  return [...lots.values()];
}

type Masonry = Record<'body' | 'shadow' | 'scenery', BufferGeometry> & { dispose(): void };

function build(materials: MaterialLibrary, lay: (mason: MeshBuilder, scenery: MeshBuilder) => void): Masonry {
  const [mason, far] = [new MeshBuilder(materials), new MeshBuilder(materials, 0)];
  lay(mason, far);
  const parts = { ...mason.fabric.finish(), scenery: far.fabric.finish().body };
  return { ...parts, dispose: () => Object.values(parts).forEach((part) => part.dispose()) };
}

const isEmpty = (geometry: BufferGeometry): boolean => !geometry.index?.count;

/** The fixed part of a level, as meshes. */
export class Architecture {
  readonly group = new Group();
  readonly chunks: readonly Chunk[];
  /** Never drawn: it only shades the moon. */
  readonly moonShield: Mesh;
  /** Round all the rooms and solids. */
  readonly bounds: Box;
  private readonly scenery: Mesh[];
  /** The part of the scenery that stands beyond the level. */
  private readonly town: Mesh | undefined;

  /**
   * @param fixtures What stands in the rooms for good, which trim should not hide.
   * @param keep It owns the geometry.
   */
  constructor(terrain: Terrain, art: Art, materials: MaterialLibrary, fixtures: readonly Box[], keep: ResourceCache) {
    const { rooms, pieces } = terrain;
    const boxes = [...rooms.all.map(({ box }) => box), ...pieces.map(({ hull }) => hull.bounds)];
    this.bounds = boundsOf(boxes.length > 0 ? boxes.flatMap(({ min, max }) => [min, max]) : [UP]);
    // Each part looks at the rooms round it, so a change to any room builds them all anew.
    const works = keep.take(['works', rooms.all, [...art.styles], materials.signature], () => new ResourceCache());
    const meshOf = (geometry: BufferGeometry): Mesh => new Mesh(geometry, materials.surface);

    const standing = new Grid<Box>();
    for (const box of [...fixtures, ...pieces.map(({ hull }) => hull.bounds)]) standing.insert(box, box);
    const built = lotsOf(terrain).map(({ owners, solids }) => {
      const room = owners.length === 1 ? owners[0] : undefined;
      const near = room ? standing.within(grow(room.box, 0.1)) : [];
      const key = [owners.map(({ id }) => id), solids.map(({ solid, hull }) => [solid, hull.vertices]), near];
      const masonry = works.take(key, () =>
        build(materials, (mason, scenery) => {
          if (room) buildRoom({ rooms, fixtures: near, mason, scenery }, room, art.styles.get(room.style));
          for (const { solid, hull } of solids) addSolid(mason, solid, hull);
        }),
      );
      return { ...masonry, owners };
    });
    const outside = works.take(['outside', this.bounds], () =>
      build(materials, (shield, town) => {
        buildMoonShield(shield, rooms);
        buildTown(town, rooms, art, this.bounds);
      }),
    );
    works.sweep();

    this.chunks = built
      .filter(({ body }) => !isEmpty(body))
      .map(({ body, shadow, owners }) => ({ mesh: meshOf(body), shadow: meshOf(shadow), rooms: owners }));
    this.scenery = [...built, outside].flatMap(({ scenery }) => (isEmpty(scenery) ? [] : meshOf(scenery)));
    this.town = this.scenery.find(({ geometry }) => geometry === outside.scenery);
    this.moonShield = meshOf(outside.body);
    for (const mesh of [...this.chunks.map((chunk) => chunk.mesh), ...this.scenery]) this.group.add(mesh);
  }

  /** Hides what cannot be seen. Under the sky, everything out of doors may show over a wall. */
  show(visible: ReadonlySet<Room>, sky: boolean, town = true): void {
    for (const { mesh, rooms } of this.chunks) {
      mesh.visible = rooms.length === 0 ? sky : rooms.some((room) => visible.has(room) || (sky && room.sky));
    }
    for (const mesh of this.scenery) mesh.visible = sky && (town || mesh !== this.town);
  }
}
