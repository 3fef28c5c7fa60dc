import { DataUtils, PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { POINT_BEAM } from '../../src/game/light/beam.ts';
import { boxAround } from '../../src/space/math/box.ts';
import { regularPolygon } from '../../src/space/math/polygon.ts';
import { fromAngles, rotate } from '../../src/space/math/quaternion.ts';
import { add, vec } from '../../src/space/math/vector.ts';
import { extrude } from '../../src/space/terrain/room.ts';
import { Rooms } from '../../src/space/terrain/rooms.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';
import { isCoveredByDoor } from '../../src/view/culling/door-occlusion.ts';
import { PortalVisibility } from '../../src/view/culling/portal-visibility.ts';
import { bakeWeatherVolumes } from '../../src/view/effects/weather/weather-volumes.ts';
import { BOUNCE_MAP_MARGIN, BOUNCE_MAP_SIZE, BounceMaps } from '../../src/view/lighting/bounce-maps.ts';
import { measureOpenness } from '../../src/view/lighting/openness.ts';
import { skyOpeningsOf } from '../../src/view/lighting/sky-openings.ts';
import { VoxelGrid } from '../../src/view/lighting/voxel-grid.ts';
import { seededRandom } from '../../src/view/util/random.ts';
import { play } from '../play.ts';
import { room } from './stock-art.ts';

const turn = (yaw, x, y, z) => rotate(fromAngles(yaw), vec(x, y, z));
const cornersOf = (flat, yaw) => flat.flatMap((x, at) => (at % 2 ? [] : turn(yaw, x, 0, flat[at + 1])));
const shaped = (id, corners, style = 'hall', bottom = 0, top = 3) => ({
  ...room(id, [0, 0, 0], [1, 1, 1], style),
  ...extrude(corners, bottom, top),
});
const rectangle = (west, north, east, south, yaw) =>
  cornersOf([west, north, east, north, east, south, west, south], yaw);
const ell = (yaw) => shaped('ell', cornersOf([0, 0, 10, 0, 10, 3, 3, 3, 3, 10, 0, 10], yaw));
const tower = shaped('tower', regularPolygon(vec(0, 0, 0), 4, 24));

function indexOf(cells, point) {
  let found;
  cells.within({ min: point, max: point }, (index) => (found = index));
  return found;
}

function cameraAt(eye, target) {
  const camera = new PerspectiveCamera(70, 1.6);
  camera.position.copy(eye);
  camera.lookAt(target.x, target.y, target.z);
  camera.updateMatrixWorld();
  return camera;
}

test.each([0, 30])("a lamp's bounce fills its L-shaped room, and not the crook, at a yaw of %d", (yaw) => {
  const [maps, at] = [new BounceMaps(new Rooms([ell(yaw)])), turn(yaw, 2, 1.5, 2)];
  maps.place(0, { at, radius: 7, room: ell(yaw), ...POINT_BEAM } as never);
  const outside = (x, z) => {
    const [column, row] = ['x', 'z'].map((axis) =>
      Math.floor(
        ((turn(yaw, x, 0, z)[axis] - Math.floor(at[axis])) / (7 + BOUNCE_MAP_MARGIN) / 2 + 0.5) * BOUNCE_MAP_SIZE,
      ),
    );
    return DataUtils.fromHalfFloat(maps.texture.image.data[(row * BOUNCE_MAP_SIZE + column) * 4]);
  };
  expect([outside(7, 1.5), outside(1.5, 7), outside(4.5, 4.5)]).toEqual(
    [-1.5, -1.5, 1.5].map((metres) => expect.closeTo(metres, 0)),
  );
});

test.each([0.35, 1])('a round tower is clear inside, with fog all round it, in cells of %d m', (size) => {
  const cells = new VoxelGrid({ min: vec(-12, -2, -12), max: vec(12, 8, 12) }, size, 1e6);
  const yard = { ...shaped('yard', rectangle(4.4, -10, 10, 10, 45), 'yard'), fog: 1 };
  const { fogs } = bakeWeatherVolumes(new Rooms([tower, yard]), cells);
  const fogAt = (yaw, metres) => fogs.image.data[indexOf(cells, turn(yaw, metres, 1.5, 0)) * 4 + 3];
  for (let yaw = 0; yaw < 360; yaw += 15) expect([fogAt(yaw, 3.8), fogAt(yaw, 4.2 + 2.2 * size)]).toEqual([0, 255]);
});

test('a round room has its own volume of air, and the parts of a room leave no seam', () => {
  const cells = new VoxelGrid({ min: vec(-12, -2, -12), max: vec(16, 6, 12) }, 0.35, 1e6);
  const volumeOf = (open) => open.reduce((sum, each) => sum + each, 0) * 0.35 ** 3;
  expect(volumeOf(measureOpenness(cells, new Terrain([tower], []), [])) / tower.volume).toBeCloseTo(1, 2);
  const open = measureOpenness(cells, new Terrain([ell(30)], []), []);
  for (let along = 1.5; along < 8; along += 0.1)
    for (const point of [turn(30, along, 1.5, 1.5), turn(30, 1.5, 1.5, along)])
      expect(open[indexOf(cells, point)]).toBeCloseTo(1, 3);
});

test('an even slope of ground is evenly open', async () => {
  const heights = Array.from({ length: 17 }, () => Array.from({ length: 17 }, (_, column) => 1 + column * 0.2));
  const { space } = await play({
    rooms: { hall: { min: [-8, 0, -8], max: [8, 9, 8] } },
    solids: { slope: { shape: 'ground', min: [-8, 0, -8], max: [8, 5, 8], heights } },
  });
  const cells = new VoxelGrid({ min: vec(-10, -2, -10), max: vec(10, 11, 10) }, 0.35, 1e6);
  const open = measureOpenness(cells, space.terrain, []);
  const along = Array.from({ length: 30 }, (_, at) => open[indexOf(cells, vec(0.3, 3, at * 0.35 - 5))]);
  expect(Math.max(...along) - Math.min(...along)).toBeLessThan(0.03);
  expect(along[0]).toBeGreaterThan(0.7);
});

test('culling hides what is round a corner, and never what is in plain sight, at any yaw', () => {
  const random = seededRandom(5);
  const small = (point) => boxAround(point, vec(0.01, 0.01, 0.01));
  for (const yaw of [0, 17, 45, 200]) {
    const [door, den] = [
      shaped('door', rectangle(1, 10, 2, 10.4, yaw)),
      shaped('den', rectangle(-3, 10.4, 6, 14, yaw)),
    ];
    const rooms = new Rooms([ell(yaw), door, den]);
    const corner = new PortalVisibility(rooms, cameraAt(turn(yaw, 9.5, 1.5, 1.5), turn(yaw, 2, 1.5, 8)));
    expect([corner.maySee(small(turn(yaw, 2, 1.5, 9))), corner.rooms.has(den)]).toEqual([false, false]);
    const anywhere = () => turn(yaw, random() * 13 - 3, random() * 3, random() * 14);
    const pairs = Array.from({ length: 1500 }, () => [anywhere(), anywhere()]);
    const clear = pairs.filter(([eye, target]) => !rooms.exit(eye, target));
    expect(clear.length).toBeGreaterThan(100);
    const isSeen = ([eye, target]) =>
      new PortalVisibility(rooms, cameraAt(eye, add(target, vec(0, 0.001, 0)))).maySee(small(target));
    expect(clear.filter((pair) => !isSeen(pair))).toEqual([]);
  }
});

test('a shut door hides a round room behind a turned doorway', async () => {
  const outline = (...sides) => rectangle(...(sides as [0, 0, 0, 0]), 30).map(({ x, z }) => [x, z]);
  const hiddenBy = async (entities) => {
    const { space } = await play({
      rooms: {
        tower: { centre: [0, 0], radius: 4, y: [0, 3] },
        doorway: { outline: outline(-0.5, 3.85, 0.5, 4.5), y: [0, 2.1] },
        hall: { outline: outline(-3, 4.5, 3, 9), y: [0, 3] },
      },
      entities,
    });
    const camera = cameraAt(turn(30, 0, 1.5, 8), vec(0, 1.5, 0));
    const isShut = (portal) => isCoveredByDoor(space.bodies, portal, camera.position);
    return ![...new PortalVisibility(space.terrain.rooms, camera, isShut).rooms].some(({ id }) => id === 'tower');
  };
  const door = { is: 'Door', at: Object.values(turn(30, 0, 0, 4.25)), yaw: 30 };
  expect([await hiddenBy({}), await hiddenBy({ door })]).toEqual([false, true]);
});

test('moonbeams start at a turned window and a turned skylight', () => {
  const window = shaped('window', rectangle(4, -0.4, 5, 0, 30), 'opening', 1, 2.5);
  const hatch = shaped('hatch', rectangle(1, 5, 2, 7, 30), 'yard', 3, 4);
  const hall = ell(30);
  const rooms = new Rooms([hall, window, hatch, shaped('yard', rectangle(0, -5, 10, -0.4, 30), 'yard')]);
  const near = ({ x, y, z }) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });
  const [inWall, inRoof, ...others] = skyOpeningsOf(rooms, hall);
  expect(inWall).toMatchObject({ corner: near(turn(30, 4, 1, 0)), across: near(turn(30, 1, 0, 0)) });
  const { corner, across, up } = inRoof;
  expect(add(add(corner, corner), add(across, up))).toEqual(near(turn(30, 3, 6, 12)));
  expect(others).toEqual([]);
});
