import { Group, Mesh, type BufferGeometry } from 'three';
import type { Art } from '../../content/art/art.ts';
import { boundsOf, grow, sizeOf, type Box } from '../../space/box.ts';
import type { Room } from '../../space/rooms.ts';
import type { Terrain } from '../../space/terrain.ts';
import { UP, raise, vec } from '../../space/vector.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { buildRoom } from './build-room.ts';
import { frameOf } from './frame.ts';
import { Mason } from './mason.ts';
import { addRoof } from './roofs.ts';
import { SHELL, shellOf } from './shells.ts';
import { addSkyline } from './skyline.ts';
import { addSolid } from './solids.ts';

/** One draw call: a room with its trim and solids, or the solids that some rooms share. */
export interface Chunk {
  readonly mesh: Mesh;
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
      const scenery = new Mason(materials);
      buildRoom({ rooms, fixtures: standing, mason: masonFor([room]), scenery }, room, art.styles.get(room.style));
      return scenery;
    });
    for (const { solid, hull } of pieces) {
      if (solid) addSolid(masonFor(rooms.meeting(grow(hull.bounds, -0.001))), solid, hull);
    }
    const [shield, town] = [new Mason(materials), new Mason(materials)];
    buildOutside(terrain, art, this.bounds, shield, town);

    const meshOf = (geometry: BufferGeometry): Mesh => new Mesh(geometry, materials.surface);
    this.chunks = [...masons.values()]
      .filter(({ mason }) => !mason.empty)
      .map(({ mason, rooms: owners }) => ({ mesh: meshOf(mason.finish()), rooms: owners }));
    this.scenery = [...backdrops, town].filter(({ empty }) => !empty).map((mason) => meshOf(mason.finish()));
    // Drawn last, most of it fails the depth test and is never shaded.
    for (const mesh of this.scenery) mesh.renderOrder = 1;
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
    for (const mesh of [...this.chunks.map((chunk) => chunk.mesh), ...this.scenery, this.moonShield])
      mesh.geometry.dispose();
  }
}

/** What shades the moon, the outsides of rooms that rise above a sky, and the town. */
function buildOutside({ rooms }: Terrain, art: Art, bounds: Box, shield: Mason, town: Mason): void {
  const outdoors = rooms.all.filter(({ sky }) => sky);
  const lowestSky = Math.min(...outdoors.map(({ box }) => box.max.y));
  const street = outdoors.findLast(({ style }) => art.styles.get(style)?.houses);
  const houses = street && art.styles.get(street.style)?.houses;
  if (street && houses) addSkyline(town, bounds, houses, street.walls);

  for (const room of outdoors.length > 0 ? rooms.all : []) {
    const dress = { material: street?.walls ?? room.walls };
    const boxes = room.sky
      ? rooms
          .facesOf(room)
          .filter(({ axis }) => axis !== 'y')
          .map(({ box }) => box)
      : shellOf(rooms, room);
    for (const box of boxes) shield.box(box, dress);
    if (room.sky || room.box.max.y <= lowestSky) continue;
    for (const box of boxes) town.box(box, dress);
    const { min, max } = grow(room.box, SHELL);
    const { x, z } = sizeOf({ min, max });
    const loft = { min: vec(min.x, max.y, min.z), max: raise(max, Math.min(x, z)) };
    if (!houses || Math.min(x, z) < 2 || rooms.meeting(grow(loft, -0.05)).length > 0) continue;
    const gable = x < z ? frameOf(vec(min.x, max.y, max.z), UP, vec(0, 0, 1)) : frameOf(max, UP, vec(1, 0, 0));
    addRoof(town, gable, Math.min(x, z), Math.max(x, z), Math.min(x, z) / 2, houses, dress);
  }
}
