import type { StyleSpec } from '../../content/art/styles.ts';
import { sizeOf, type Box } from '../../space/math/box.ts';
import { dot, subtract } from '../../space/math/vector.ts';
import { facesOf } from '../../space/terrain/faces.ts';
import { isOpening } from '../../space/terrain/opening.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { addArches, addBeams } from './ceiling-trim.ts';
import { addFrontage } from './houses.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { roomSidesOf, type RoomSide } from './room-sides.ts';
import { surfaceRect, surfaceToWorld } from './surface-frame.ts';
import { addSurround } from './surrounds.ts';
import { WallSurface } from './wall-surface.ts';
import { addCornice, addPilasters, addPlinth, addTimbering, addWainscot } from './wall-trim.ts';

interface BuildContext {
  readonly rooms: Rooms;
  /** The bounds of entities that never move, which trim avoids. */
  readonly fixtures: readonly Box[];
  readonly builder: MeshBuilder;
  /** The builder for geometry that casts no shadow. */
  readonly scenery: MeshBuilder;
}

/** Builds a room's floor, walls and ceiling, and the trim that its style asks for. */
export function buildRoom(
  { rooms, fixtures, builder, scenery }: BuildContext,
  room: Room,
  style: StyleSpec | undefined,
): void {
  const sides = roomSidesOf(rooms, room);
  const surfaceOf = ({ frame, width, height, holes }: RoomSide): WallSurface =>
    new WallSurface(builder, frame, width, height, holes, fixtures);
  const cover = (surface: WallSurface, material: string): void =>
    surface.panel(surfaceRect(0, 0, surface.width, surface.height), 0, { material });
  const ceiling = surfaceOf(sides.ceiling);
  const walls = sides.walls.map(surfaceOf);
  const bare = isOpening(rooms, room);

  cover(surfaceOf(sides.floor), room.floor);
  for (const wall of walls) cover(wall, room.walls);
  if (!room.sky) cover(ceiling, bare && room.ceiling === style?.ceiling ? room.walls : room.ceiling);
  if (bare || !style) return;

  // A room stacked on another may have no floor at all.
  const floored = facesOf(rooms, room).some(({ normal }) => normal.y > 0);
  const trim = (wall: WallSurface, at: number): void => {
    for (const opening of sides.walls[at].openings) addSurround(wall, opening, style);
    if (floored) {
      addPlinth(wall, style);
      addWainscot(wall, style);
    }
    addTimbering(wall, style);
    if (room.sky) return addFrontage(wall, scenery, rooms, style);
    addCornice(wall, style);
    addPilasters(wall, style);
  };
  // The simulation ignores trim. Beside a torch its shadows would be long, and would suggest cover that does not exist.
  builder.shadowless(() => walls.forEach(trim));
  if (room.sky) return;

  const height = sizeOf(room.bounds).y;
  const support = (x: number, end: number): number => {
    const foot = surfaceToWorld(ceiling.frame, x, end * ceiling.height);
    const wall = walls.find(({ frame }) => Math.abs(dot(subtract(foot, frame.origin), frame.z)) < 0.01);
    if (!wall) return 0;
    const along = dot(subtract(foot, wall.frame.origin), wall.frame.x);
    const below = wall.holes.filter(({ min, max }) => min.x < along + 0.3 && max.x > along - 0.3);
    return height - Math.max(0, ...below.map(({ max }) => max.y + 0.2));
  };
  addBeams(ceiling, height, style, support);
  builder.shadowless(() => addArches(ceiling, height, style, support, room.walls));
}
