// What shades the moon above the top of an outdoor room. The simulation and the renderer share it.
import { Grid } from '../../space/collision/grid.ts';
import { Hull } from '../../space/collision/hull.ts';
import { EPSILON, expandBox, type Box } from '../../space/math/box.ts';
import { expandPrism, prismOver, withHeights, type Prism } from '../../space/math/prism.ts';
import { addScaled, atHeight, flatten, type Vec } from '../../space/math/vector.ts';
import { facesOf } from '../../space/terrain/faces.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';

/** The thickness in metres of the shell round an indoor room, and the gap that keeps it behind the room's own faces. */
export const SHELL_THICKNESS = 0.25;
const GAP = 0.02;
/** The thickness in metres of an outdoor room's wall, as an occluder. */
const WALL_THICKNESS = 0.002;
/** The height in metres of the open air above an outdoor room. */
const SKY_HEIGHT = 1000;

/** The occluders are derived from the rooms, which never change. */
const occluderGrids = new WeakMap<Rooms, Grid<Hull>>();

export function isMoonOccluded(rooms: Rooms, from: Vec, to: Vec): boolean {
  return occluderGridOf(rooms)
    .along(from, to)
    .some((hull) => hull.ray(from, to));
}

function occluderGridOf(rooms: Rooms): Grid<Hull> {
  let grid = occluderGrids.get(rooms);
  if (!grid) {
    occluderGrids.set(rooms, (grid = new Grid()));
    const lowestSky = Math.min(...rooms.all.filter(({ sky }) => sky).map(({ bounds }) => bounds.max.y));
    const tall = rooms.all.filter(({ bounds }) => bounds.max.y + SHELL_THICKNESS > lowestSky);
    for (const prism of tall.flatMap((room) => moonOccludersOf(rooms, room))) {
      if (prism.bounds.max.y > lowestSky) grid.insert(Hull.ofPrism(expandPrism(prism, 2 * EPSILON)), prism.bounds);
    }
  }
  return grid;
}

/** The prisms of a room that block moonlight: its shell or, outdoors, its walls. */
export function moonOccludersOf(rooms: Rooms, room: Room): Prism[] {
  if (!room.sky) return shellOf(rooms, room);
  if (room.open) return [];
  return facesOf(rooms, room)
    .filter(({ normal }) => normal.y === 0)
    .map(({ corners: [left, right], normal, bounds }) => {
      const behind = [right, left].map((corner) => addScaled(corner, normal, -WALL_THICKNESS));
      return prismOver([left, right, ...behind].map(flatten), bounds.min.y, bounds.max.y);
    });
}

/** The solid prisms round an indoor room. Its faces have no thickness, and moonlight would leak through their corners. */
export function shellOf(rooms: Rooms, room: Room): Prism[] {
  const floor = room.bounds.min.y;
  const holesIn = (outer: Box): Prism[] => {
    const air = rooms.cellsNear(expandBox(outer, GAP)).map((cell) => expandPrism(cell, GAP));
    // What is built wholly over a street, such as a bridge, keeps its shell.
    const skies = rooms
      .cellsNear({ min: atHeight(outer.min, floor), max: outer.max })
      .filter((cell) => cell.room.sky && cell.bounds.max.y > floor)
      .map((cell) => withHeights(cell, cell.bounds.max.y, cell.bounds.max.y + SKY_HEIGHT));
    return [...air, ...skies];
  };
  return rooms.shellOf(room, SHELL_THICKNESS, holesIn, ({ sky }) => !sky);
}
