import { expect, it } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { exploredBy } from '../../src/game/logbook/logbook.ts';
import { MAX_ROUTE_POINTS, extendRoute, routeOf } from '../../src/game/logbook/route.ts';
import { polygonArea } from '../../src/space/math/polygon.ts';
import { flatDistance, vec } from '../../src/space/math/vector.ts';
import { FloorPlans } from '../../src/ui/map/floor-plans.ts';
import { mapDataOf } from '../../src/ui/map/map-data.ts';
import { buildStoreyPlan } from '../../src/ui/map/storey-plan.ts';
import { viewportToFit } from '../../src/ui/map/viewport.ts';
import { TWO_ROOMS, play, start } from '../play.ts';
import { watch } from './watch.ts';

function planOf(game, storey = 0) {
  const map = mapDataOf(game, 0);
  return buildStoreyPlan(map, map.floorPlans.revealedBy(map.explored), map.floorPlans.storeys[storey]);
}

it('fills in as the player walks, and a rewind undoes that', async () => {
  const rooms = { ...TWO_ROOMS, west: { ...TWO_ROOMS.west, name: 'West' }, east: { ...TWO_ROOMS.east, name: 'East' } };
  const { game, controls, run, seek } = await watch({ rooms, entities: { me: start([3, 0, 3], -90) } });
  const names = () => planOf(game).labels.map(({ name }) => name);
  run(2);
  expect(names()).toEqual(['West']);
  expect(planOf(game).paths.onward).not.toBe('');
  controls.press('KeyW');
  run(180);
  expect(names().toSorted()).toEqual(['East', 'West']);
  expect(planOf(game).paths.onward).toBe('');
  expect(routeOf(game.world, game.player).at(-1).x).toBeGreaterThan(8);
  seek(2);
  expect(exploredBy(game.world, game.player)).toEqual(['west']);
  expect(routeOf(game.world, game.player)).toEqual([vec(3, 0, 3)]);
});

it('thins a long route, and keeps its ends and its corners', async () => {
  const { world, player } = await play({ entities: { me: start([0, 0, 0]) } });
  const corner = (turn) => vec(50 * (turn % 2), 0, 10 * turn);
  for (let step = 0; step <= 2000; step++) {
    const [turn, share] = [Math.floor(step / 50), (step % 50) / 50];
    const [from, to] = [corner(turn), corner(turn + 1)];
    extendRoute(world, player, vec(from.x + (to.x - from.x) * share, 0, from.z + 10 * share));
  }
  const route = routeOf(world, player);
  expect(route.length).toBeLessThan(MAX_ROUTE_POINTS);
  expect(route).toEqual(expect.arrayContaining(Array.from({ length: 41 }, (_, turn) => corner(turn))));
});

it('draws the edge of a gallery on its own storey, and the hall below it as a void', async () => {
  const game = await play(
    {
      rooms: { hall: { min: [0, 0, 0], max: [10, 7, 10], name: 'Hall' } },
      solids: { gallery: { min: [0, 3.2, 0], max: [10, 3.5, 2] } },
      entities: { me: start([5, 0, 5]) },
    },
    [{ wait: 0.1 }],
  );
  const plans = FloorPlans.of(game.space.terrain);
  expect(plans.storeys.map(({ name, level }) => [name, level])).toEqual([
    ['Ground floor', 0],
    ['First floor', 3.5],
  ]);
  const edges = plans
    .roomPlan(plans.storeys[1], game.space.terrain.rooms.all[0])
    .edges.filter(({ far }) => far?.isVoid);
  expect(edges).toMatchObject([{ from: { z: 2 }, to: { z: 2 }, near: { y: 3.5 }, far: { y: 0 } }]);
  expect(planOf(game, 1).paths.hachure).not.toBe('');
  expect(planOf(game, 0).paths).toMatchObject({ hachure: '', void: '', ledge: '' });
});

it('draws a wall across a nook that the player has not found', async () => {
  const rooms = { west: TWO_ROOMS.west, nook: { min: [6, 0, 2], max: [6.8, 2, 3] } };
  const { paths } = planOf(await play({ rooms, entities: { me: start([3, 0, 3]) } }, [{ wait: 0.1 }]));
  expect(paths.onward).toBe('');
  const eastings = [...paths.wall.matchAll(/[ML](-?[\d.]+)/g)].map(([, x]) => Number(x));
  expect(Math.max(...eastings)).toBeCloseTo(6, 0);
});

it('finds the four storeys of the counting house, with a floor for every named room', async () => {
  const { terrain } = (await loadLevel(disk, 'levels/counting-house.json')).value;
  const plans = FloorPlans.of(terrain);
  expect(plans.storeys.map(({ level }) => level)).toEqual([-4, 0, 3.6, 7.2]);
  const hasFloor = (room) =>
    plans.storeys.some((storey) => plans.roomPlan(storey, room).patches.some(({ isVoid }) => !isVoid));
  expect(terrain.rooms.all.filter((room) => room.name && !hasFloor(room))).toEqual([]);
});

it('fits the debrief map to an element of any shape, and keeps room names the size of the text', () => {
  const known = { min: vec(0, 0, 0), max: vec(20, 3, 50) };
  expect(viewportToFit(known, { width: 200, height: 250, text: 12 })).toEqual({
    x: -10,
    z: 0,
    width: 40,
    depth: 50,
    em: expect.closeTo(2.4),
  });
  expect(viewportToFit(known, { width: 80, height: 400, text: 12 })).toEqual({
    x: 0,
    z: -25,
    width: 20,
    depth: 100,
    em: 3,
  });
});

const pointsOf = (path) => [...path.matchAll(/[ML](-?[\d.]+) (-?[\d.]+)/g)].map(([, x, z]) => vec(+x, 0, +z));

it('draws the same walls, ledges and floor in a wing at any yaw', async () => {
  const Wing = {
    rooms: { hall: { outline: JSON.parse('[[-4,-4],[8,-4],[8,1],[2,1],[2,6],[-4,6]]'), y: [0, 4] } },
    solids: { dais: { min: [3, 0, -4], max: [8, 1, -2] }, pier: { min: [-3, 0, 2], max: [-1, 4, 4] } },
  };
  for (const yaw of [0, 31, 135]) {
    const { space } = await play({
      rooms: {},
      groups: { Wing },
      places: { wing: { group: 'Wing', at: [0, 0, 0], yaw } },
      entities: { me: start([0, 0, 0]) },
    });
    const plans = FloorPlans.of(space.terrain);
    const { patches, edges } = plans.roomPlan(plans.storeys[0], space.terrain.rooms.all[0]);
    const metres = (test) => edges.filter(test).reduce((sum, { from, to }) => sum + flatDistance(from, to), 0);
    expect(patches.reduce((sum, { plan }) => sum + polygonArea(plan.corners), 0)).toBeCloseTo(86, 1);
    expect(metres(({ far }) => !far)).toBeCloseTo(44 + 8, 0);
    expect(metres(({ near, far }) => far && near.y > far.y)).toBeCloseTo(7, 0);
  }
});

it('draws a round wall, a spiral, the contours of a hill and its shore', async () => {
  const heights = JSON.parse('[[0, 0, 0], [0, 4, 0], [0, 0, 0]]');
  const level = {
    rooms: { bay: { centre: [0, 0], radius: 20, y: [0, 9] } },
    solids: {
      isle: { min: [-8, 0, -8], max: [8, 4, 8], shape: 'ground', heights },
      stair: { shape: 'spiral', centre: [14, 0], radius: 2, y: [0, 3], turns: 1 },
    },
    entities: { me: start([0, 4, 0]) },
  };
  const map = mapDataOf(await play(level, [{ wait: 0.1 }]), 0);
  const pools = [{ min: vec(-20, 0, -20), max: vec(20, 2, 20) }];
  const { paths } = buildStoreyPlan({ ...map, pools }, map.floorPlans.revealedBy(['bay']), map.floorPlans.storeys[0]);
  const reach = (ink, centre = vec(0, 0, 0)) => pointsOf(paths[ink]).map((point) => flatDistance(point, centre));
  expect(Math.min(...reach('wall'))).toBeGreaterThan(19.5);
  expect(Math.max(...reach('spiral', vec(14, 0, 0)))).toBeCloseTo(2, 0);
  expect(Math.max(...pointsOf(paths.shore).map(({ x }) => x))).toBeCloseTo(4, 0);
  expect(Math.min(...reach('water'))).toBeGreaterThan(2.5);
  expect(Math.min(...reach('contour'))).toBeLessThan(1);
  expect(paths.ledge).toBe('');
});

it("draws a building's wall as a wall, inside and out", async () => {
  const rooms = {
    field: { min: [-9, 0, -9], max: [9, 12, 9], sky: true },
    hut: { min: [0, 0, 0], max: [4, 3, 4], roof: 'gable' },
  };
  const { space } = await play({ rooms, entities: { me: start([-5, 0, -5]) } });
  const plans = FloorPlans.of(space.terrain);
  const edges = space.terrain.rooms.all.flatMap((room) => plans.roomPlan(plans.storeys[0], room).edges);
  expect(edges.filter(({ far }) => far)).toEqual([]);
  expect(edges.reduce((sum, { from, to }) => sum + flatDistance(from, to), 0)).toBeCloseTo(4 * (18 + 4.8 + 4), 0);
});
