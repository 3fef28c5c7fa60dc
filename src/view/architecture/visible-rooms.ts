import { Box2, Matrix4, Vector2, Vector4, type Camera } from 'three';
import { grow, holds, type Box } from '../../space/box.ts';
import type { Room, Rooms } from '../../space/rooms.ts';

const SCREEN = new Box2(new Vector2(-1, -1), new Vector2(1, 1));

/** The rooms that a camera may see, by following portals on the screen. From outside the rooms, all of them. */
export function visibleRooms(rooms: Rooms, camera: Camera): Set<Room> {
  const start = rooms.at(camera.position);
  if (!start) return new Set(rooms.all);
  const toScreen = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const windows = new Map<Room, Box2>([[start, SCREEN.clone()]]);
  const queue = [start];
  for (const room of queue) {
    for (const { box, rooms: sides } of rooms.portalsOf(room)) {
      const next = sides[0] === room ? sides[1] : sides[0];
      const window = holds(box, camera.position, 0.3) ? SCREEN.clone() : onScreen(grow(box, 0.15), toScreen);
      window.intersect(windows.get(room) ?? SCREEN);
      const known = windows.get(next);
      if (window.isEmpty() || known?.containsBox(window)) continue;
      windows.set(next, known?.union(window) ?? window);
      queue.push(next);
    }
  }
  return new Set(windows.keys());
}

function onScreen({ min, max }: Box, toScreen: Matrix4): Box2 {
  const bounds = new Box2();
  const corner = new Vector4();
  let behind = 0;
  for (let at = 0; at < 8; at++) {
    corner.set(at & 1 ? max.x : min.x, at & 2 ? max.y : min.y, at & 4 ? max.z : min.z, 1).applyMatrix4(toScreen);
    if (corner.w <= 0.01) behind++;
    else bounds.expandByPoint(new Vector2(corner.x / corner.w, corner.y / corner.w));
  }
  return behind === 0 || behind === 8 ? bounds : SCREEN.clone();
}
