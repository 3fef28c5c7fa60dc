import { Mesh, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { vec, type Vec } from '../../src/space/math/vector.ts';
import type { Room } from '../../src/space/terrain/room.ts';
import { Rooms } from '../../src/space/terrain/rooms.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';
import { PortalVisibility } from '../../src/view/culling/portal-visibility.ts';
import { LevelGeometry } from '../../src/view/level/level-geometry.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { ResourceCache } from '../../src/view/renderer/resource-cache.ts';
import { art, room } from './stock-art.ts';

const build = (...rooms: Room[]) =>
  new LevelGeometry(new Terrain(rooms, []), art, new MaterialLibrary(art), [], new ResourceCache());

/** Returns the distance in metres to the first surface that is drawn. */
function reach({ group }: LevelGeometry, from: Vec, direction: Vec): number {
  const ray = new Raycaster(new Vector3().copy(from), new Vector3().copy(direction));
  return ray.intersectObject(group)[0]?.distance ?? Infinity;
}

describe.each([...art.styles.keys()])('a room in the style %s', (style) => {
  const built = build(
    room('main', [0, 0, 0], [9, 4, 6], style),
    room('door', [2.5, 0, 6], [3.7, 2.1, 6.5]),
    room('window', [5.5, 1, 6], [6.7, 2.6, 6.5]),
  );

  test('keeps its trim shallow where people walk', () => {
    for (let x = 0.3; x < 8.8; x += 0.11) {
      for (const y of [0.1, 0.5, 1.06, 1.6]) {
        const metres = reach(built, vec(x, y, 3), vec(0, 0, -1));
        expect(metres).toBeGreaterThan(3 - 0.125);
        expect(metres).toBeLessThan(3.001);
      }
    }
  });

  test('leaves its door and its window clear', () => {
    for (let across = 0.01; across < 1.2; across += 0.118) {
      for (let up = 0.01; up < 1; up += 0.098) {
        expect(reach(built, vec(2.5 + across, up * 2.1, 5.7), vec(0, 0, 1))).toBeCloseTo(0.8);
        expect(reach(built, vec(5.5 + across, 1 + up * 1.6, 5.7), vec(0, 0, 1))).toBeCloseTo(0.8);
      }
    }
  });

  test('has only finite vertices', () => {
    for (const mesh of built.group.children.filter((child) => child instanceof Mesh)) {
      for (const name of ['position', 'normal', 'uv']) {
        expect(mesh.geometry.getAttribute(name).array.every(Number.isFinite)).toBe(true);
      }
    }
  });
});

test('a doorway in the default style has four bare sides, and the room beside it a frame', () => {
  const built = build(
    room('a', [0, 0, 0], [5, 3, 5]),
    room('door', [2, 0, 5], [3.2, 2.1, 5.4]),
    room('b', [0, 0, 5.4], [5, 3, 9]),
  );
  expect(built.chunks.find(({ rooms }) => rooms[0].id === 'door')?.mesh.geometry.index?.count).toBe(4 * 6);
  expect(reach(built, vec(1.9, 1.05, 4), vec(0, 0, 1))).toBeCloseTo(1 - 0.095);
});

test('no roof hangs over a yard, even behind a thin wall', () => {
  const built = build(room('street', [0, 0, 0], [20, 6, 6], 'street'), room('yard', [0, 0, 6.5], [20, 4, 14], 'yard'));
  for (let x = 1; x < 19; x += 0.7) {
    for (const z of [1, 5, 7.5, 10, 13]) expect(reach(built, vec(x, 1, z), vec(0, 1, 0))).toBe(Infinity);
  }
});

test('only the rooms behind a portal on the screen are drawn', () => {
  const rooms = new Rooms([
    room('here', [0, 0, 0], [6, 3, 6]),
    room('northDoor', [2.5, 0, -0.4], [3.5, 2, 0]),
    room('north', [0, 0, -6], [20, 3, -0.4]),
    room('aside', [18, 0, -9], [19, 2, -6]),
    room('south', [2.5, 0, 6], [3.5, 2, 9]),
    room('sealed', [0, 0, -20], [6, 3, -12]),
  ]);
  const camera = new PerspectiveCamera(68, 16 / 9);
  camera.position.set(3, 1.6, 4);
  camera.updateMatrixWorld();
  const visibility = new PortalVisibility(rooms, camera);
  expect([...visibility.rooms].map(({ id }) => id)).toEqual(['here', 'northDoor', 'north']);
  const crateAt = (x: number) => ({ min: vec(x, 0, -4), max: vec(x + 0.5, 0.5, -3.5) });
  expect([visibility.maySee(crateAt(3)), visibility.maySee(crateAt(6))]).toEqual([true, false]);
  expect(
    [...new PortalVisibility(rooms, camera, ({ bounds }) => bounds.min.z === -0.4).rooms].map(({ id }) => id),
  ).toEqual(['here', 'northDoor']);
});

test('a new version of a level builds only the rooms that have changed, and disposes of their old geometry', () => {
  const [cache, materials] = [new ResourceCache(), new MaterialLibrary(art)];
  const rooms = [room('a', [0, 0, 0], [5, 3, 5]), room('b', [0, 0, 9], [5, 3, 14])];
  const geometries = (terrain, fixtures) => {
    const { chunks } = new LevelGeometry(terrain, art, materials, fixtures, cache);
    cache.sweep();
    return chunks.map(({ mesh }) => mesh.geometry);
  };
  const first = geometries(new Terrain(rooms, []), []);
  const freed = [];
  first.forEach((geometry, index) => geometry.addEventListener('dispose', () => freed.push(index)));
  const furnished = geometries(new Terrain(rooms, []), [{ min: vec(0, 0, 10), max: vec(0.5, 2, 11) }]);
  expect(furnished.map((geometry, index) => geometry === first[index])).toEqual([true, false]);
  expect(freed).toEqual([1]);
  expect(geometries(new Terrain([room('a', [0, 0, 0], [4, 3, 5]), rooms[1]], []), [])[0]).not.toBe(first[0]);
  expect(freed).toEqual([1, 0]);
});
