import { Group, Mesh, type BufferGeometry } from 'three';
import type { Art } from '../../content/art/art.ts';
import { boundsOf, grow, type Box } from '../../space/box.ts';
import type { Room } from '../../space/rooms.ts';
import type { Terrain } from '../../space/terrain.ts';
import { UP } from '../../space/vector.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { buildRoom } from './build-room.ts';
import { Mason } from './mason.ts';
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

/** The fixed part of a level, as meshes. */
export class Architecture {
  readonly group = new Group();
  readonly chunks: readonly Chunk[];
  /** Never drawn: it only shades the moon. */
  readonly moonShield: Mesh;
  /** Round all the rooms and solids. */
  readonly bounds: Box;
  private readonly scenery: Mesh[];

  /** @param fixtures What stands in the rooms for good, which trim should not hide. */
  constructor(terrain: Terrain, art: Art, materials: MaterialLibrary, fixtures: readonly Box[]) {
    const { rooms, pieces } = terrain;
    const boxes = [...rooms.all.map(({ box }) => box), ...pieces.map(({ hull }) => hull.bounds)];
    this.bounds = boundsOf(boxes.length > 0 ? boxes.flatMap(({ min, max }) => [min, max]) : [UP]);

    const masons = new Map<string, { mason: Mason; rooms: readonly Room[] }>();
    const masonFor = (owners: readonly Room[]): Mason => {
      const key = JSON.stringify(owners.map(({ id }) => id));
      const entry = masons.get(key) ?? { mason: new Mason(materials), rooms: owners };
      masons.set(key, entry);
      return entry.mason;
    };
    const standing = [...fixtures, ...pieces.map(({ hull }) => hull.bounds)];
    const backdrops = rooms.all.map((room) => {
      const scenery = new Mason(materials, 0);
      buildRoom({ rooms, fixtures: standing, mason: masonFor([room]), scenery }, room, art.styles.get(room.style));
      return scenery;
    });
    for (const { solid, hull } of pieces) {
      if (solid) addSolid(masonFor(rooms.meeting(grow(hull.bounds, -0.001))), solid, hull);
    }
    const [shield, town] = [new Mason(materials), new Mason(materials, 0)];
    buildMoonShield(shield, rooms);
    buildTown(town, rooms, art, this.bounds);

    const meshOf = (geometry: BufferGeometry): Mesh => new Mesh(geometry, materials.surface);
    this.chunks = [...masons.values()]
      .filter(({ mason }) => !mason.empty)
      .map(({ mason, rooms: owners }) => {
        const geometry = mason.finish();
        return { mesh: meshOf(geometry), shadow: meshOf(mason.shadowOf(geometry)), rooms: owners };
      });
    this.scenery = [...backdrops, town].filter(({ empty }) => !empty).map((mason) => meshOf(mason.finish()));
    this.moonShield = meshOf(shield.finish());
    for (const mesh of [...this.chunks.map((chunk) => chunk.mesh), ...this.scenery]) this.group.add(mesh);
  }

  /** Hides what cannot be seen. Under the sky, everything out of doors may show over a wall. */
  show(visible: ReadonlySet<Room>, sky: boolean): void {
    for (const { mesh, rooms } of this.chunks) {
      mesh.visible = rooms.length === 0 ? sky : rooms.some((room) => visible.has(room) || (sky && room.sky));
    }
    for (const mesh of this.scenery) mesh.visible = sky;
  }

  dispose(): void {
    for (const mesh of [
      ...this.chunks.flatMap((chunk) => [chunk.mesh, chunk.shadow]),
      ...this.scenery,
      this.moonShield,
    ])
      mesh.geometry.dispose();
  }
}
