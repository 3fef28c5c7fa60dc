import { NavMeshQuery, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { disk } from '../../../src/cli/disk.ts';
import { loadScenario } from '../../../src/content/scenario/scenario.ts';
import { navAgentOf } from '../../../src/game/ai/planning.ts';
import { Walker } from '../../../src/game/core/character.ts';
import { Door, Lock } from '../../../src/game/movers/properties.ts';
import { Simulation } from '../../../src/game/simulation.ts';
import { Brain } from '../../../src/rules/behaviour/run-behaviour.ts';
import { distance } from '../../../src/space/math/vector.ts';
import { findPath } from '../../../src/space/navigation/find-path.ts';
import { NavQuery } from '../../../src/space/navigation/nav-query.ts';
import { Flood } from '../../../src/space/navigation/reachability.ts';
import { centreOfPatch } from '../../../src/space/navigation/surfaces.ts';
import { positionOf } from '../../../src/space/placement.ts';
import { gameOf, times } from '../level.ts';
import { cpuTime, figure, median, quantile, race } from '../row.ts';

const PATHS = 200;
const CELL = 0.1;

const seeded =
  (state = 1) =>
  () =>
    (state = (state * 48271) % 2147483647) / 2147483647;

/** Rooms of 6 m on a square grid, each with a table. A fifth of the doorways are walled up. */
function town(side: number, guard = {}) {
  const random = seeded();
  const [rooms, solids] = [{}, {}];
  for (let at = 0; at < side * side; at++) {
    const [column, row] = [at % side, Math.floor(at / side)];
    const [x, z, along] = [6.4 * column, 6.4 * row, 0.5 + 4 * random()];
    rooms[`room${at}`] = { min: [x, 0, z], max: [x + 6, 3, z + 6] };
    solids[`table${at}`] = { min: [x + 2, 0, z + 2.5], max: [x + 3.6, 0.8, z + 3.4] };
    if (column < side - 1 && (row === 0 || random() > 0.2))
      rooms[`east${at}`] = { min: [x + 6, 0, z + along], max: [x + 6.4, 2.1, z + along + 1] };
    if (row < side - 1 && (column === side - 1 || random() > 0.2))
      rooms[`south${at}`] = { min: [x + along, 0, z + 6], max: [x + along + 1, 2.1, z + 6.4] };
  }
  for (const room of Object.values(rooms)) Object.assign(room, { style: 'opening' });
  const entities = {
    start: { is: 'PlayerStart', at: [1, 0, 6.4 * side - 2] },
    guard: { is: 'Guard', at: [1, 0, 1], without: ['Watch'], ...guard },
    far: { is: 'Waypoint', at: [6.4 * side - 2, 0, 6.4 * side - 2] },
  };
  return gameOf({ rooms, solids, entities });
}

/** Detour's mesh of the hulls that stop the agent, clipped to the rooms' bounds. */
function detourOf({ space }, agent) {
  const rooms = space.terrain.rooms.all.map(({ bounds }) => bounds);
  const [min, max] = [
    ['min', -1],
    ['max', 1],
  ].map(([end, pad]) => ['x', 'y', 'z'].map((axis) => Math[end](...rooms.map((box) => box[end][axis])) + pad));
  const box = { min: { x: min[0], y: min[1], z: min[2] }, max: { x: max[0], y: max[1], z: max[2] } };
  const [positions, indices] = [[], []];
  for (const { hull } of space.obstacles(box, agent.stops)) {
    const first = positions.length / 3;
    positions.push(...hull.vertices.flatMap(({ x, y, z }) => [x, y, z]));
    for (const face of hull.form.faces)
      for (let at = 2; at < face.length; at++) indices.push(first + face[0], first + face[at - 1], first + face[at]);
  }
  const { navMesh } = generateSoloNavMesh(positions, indices, {
    cs: CELL,
    ch: CELL / 2,
    walkableRadius: Math.round(agent.radius / CELL),
    walkableHeight: Math.round((2 * agent.height) / CELL),
    walkableClimb: Math.round((2 * agent.step) / CELL),
    walkableSlopeAngle: 50,
    bounds: [min, max],
  });
  return new NavMeshQuery(navMesh, { maxNodes: 16_384 });
}

/** Races on pairs of places between which Detour finds a whole path. The answer is the number of whole paths. */
function racePaths(game) {
  const { world, space } = game;
  const guard = world.all(Brain).find((each) => world.has(each, Walker));
  // Detour's mesh cannot open doors, so it is built without those that the guard can open, and none is locked.
  for (const door of world.all(Door)) if (world.has(door, Lock)) world.set(door, Lock.locked, false);
  const agentOf = () => navAgentOf(game, guard);
  const query = new NavQuery(space, agentOf());
  const flood = new Flood(query, [query.locate(positionOf(world, guard))], 'backwards');
  while (flood.advance());
  const places = [...flood.seen].filter(({ west, east, north, south }) => Math.min(east - west, south - north) > 1);
  const detour = detourOf(game, agentOf());
  const detourPath = ([from, to]) => detour.computePath(from, to, { maxPathPolys: 1024 }).path;
  const isWhole = (pair) => distance(detourPath(pair).at(-1) ?? pair[0], pair[1]) < 0.5;
  const random = seeded(7);
  const pairs = times(4 * PATHS, () => times(2, () => centreOfPatch(places[Math.floor(random() * places.length)])))
    .filter(isWhole)
    .slice(0, PATHS);
  const ourPath = ([from, point]) => space.budget.unmetered(() => findPath(space, agentOf(), from, { point }));
  const first = pairs.map((pair) => cpuTime(() => ourPath(pair)));
  const { ratio, notes } = race(
    21,
    { run: () => pairs.filter((pair) => ourPath(pair).outcome === 'complete').length },
    { Detour: { run: () => pairs.filter(isWhole).length } },
  );
  const metres = (corners) => corners.reduce((sum, at, index) => sum + distance(at, corners[index - 1] ?? at), 0);
  const lengths = pairs.map((pair) => metres([pair[0], ...ourPath(pair).corners]) / metres(detourPath(pair)) || 1);
  return {
    ratio,
    notes: `${figure(ratio)} (${notes}; first searches: median ${figure(median(first))}, worst ${figure(Math.max(...first))} ms; length ${figure(median(lengths))} of Detour's, at worst ${figure(Math.max(...lengths))})`,
  };
}

/** One guard crosses a town of 3,000 rooms. Each tick counts with its best time of three plays, which leaves out garbage collection. */
async function crossing() {
  const { level } = await town(55, { links: { Patrol: ['far'] } });
  const plays = times(3, () => {
    const game = new Simulation(level);
    const [guard, far] = ['guard', 'far'].map((id) => game.world.named(id));
    const ticks = [];
    while (distance(positionOf(game.world, guard), positionOf(game.world, far)) > 1) {
      if (ticks.push(cpuTime(() => game.step())) > 100_000) throw new Error('The guard did not arrive.');
    }
    // The first tick sets up every system.
    return ticks.slice(1);
  });
  const ticks = plays[0].map((_, tick) => Math.min(...plays.map((play) => play[tick])));
  return `median tick ${figure(median(ticks))}, worst ${figure(quantile(ticks, 1))} ms`;
}

export async function paths() {
  await init();
  const { value } = await loadScenario(disk, 'tests/routes/counting-house-ghost.json');
  const [house, streets] = [racePaths(new Simulation(value.level)), racePaths(await town(20))];
  return {
    ratio: Math.min(house.ratio, streets.ratio),
    notes: `counting house ${house.notes}; town ${streets.notes}; across 3,000 rooms: ${await crossing()}`,
  };
}
