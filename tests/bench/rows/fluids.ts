import { disk } from '../../../src/cli/disk.ts';
import { loadScenario } from '../../../src/content/scenario/scenario.ts';
import { IDLE } from '../../../src/game/core/command.ts';
import { deposit, portionsAround } from '../../../src/game/fluids/fill.ts';
import { solversOf } from '../../../src/game/fluids/flow.ts';
import { Simulation } from '../../../src/game/simulation.ts';
import { Timeline } from '../../../src/game/time/timeline.ts';
import { liquidColumnOf, type LiquidSpan } from '../../../src/space/fields/liquid-grid.ts';
import { FLAME_LAYER, LIQUID_LAYER } from '../../../src/space/fields/properties.ts';
import { times } from '../level.ts';
import { cpuTime, figure, median, race } from '../row.ts';

/** A point of the wine cellar, and the litres that it gets in a second. */
const INLET = { x: 11, y: -3.5, z: -15 };
const RATE = 300;
/** Each starts with a burning spill in its middle. They are on one storey. */
const BURNING_ROOMS = ['archive', 'diningRoom', 'library'];
const STEPS_A_ROUND = 15;
const pour = (type, litres, at) => ({ do: 'pour', type, litres, at });

/** Every floor of every column of the level's rooms. */
function spansOf({ space, world }) {
  const spans = new Set<LiquidSpan>();
  for (const { bounds } of space.terrain.rooms.all)
    for (let x = liquidColumnOf(bounds.min.x); x <= liquidColumnOf(bounds.max.x); x++)
      for (let z = liquidColumnOf(bounds.min.z); z <= liquidColumnOf(bounds.max.z); z++)
        for (const span of space.fields.liquids.grid.spansOf(world.cells(LIQUID_LAYER).column(x, z))) spans.add(span);
  return [...spans];
}

/**
 * The usual virtual pipes, in flat arrays: every pipe of every cell is updated in every step. It has one liquid, and no
 * journal, film or pressure. Deep water is a wall to it.
 */
class DenseSweep {
  readonly index: Map<unknown, number>;
  readonly depth: Int32Array;
  private readonly floor: Int32Array;
  private readonly next: Int32Array;
  private readonly sill: Int32Array;
  private readonly flow: Int32Array;

  constructor(spans, grid) {
    this.index = new Map(spans.map((span, at) => [span, at]));
    this.depth = new Int32Array(spans.length);
    this.floor = Int32Array.from(spans, ({ floor }) => 1000 * floor);
    this.next = Int32Array.from({ length: 4 * spans.length }, (_, pipe) => pipe >> 2);
    [this.sill, this.flow] = times(2, () => new Int32Array(4 * spans.length));
    spans.forEach((span, at) => {
      for (const { to, sill, direction, isLowest } of grid.edgesOf(span)) {
        if (!isLowest || to.isAfloat) continue;
        this.next[4 * at + direction] = this.index.get(to) ?? at;
        this.sill[4 * at + direction] = 1000 * sill;
      }
    });
  }

  step() {
    const { depth, floor, next, sill, flow } = this;
    for (let at = 0; at < depth.length; at++) {
      const level = floor[at] + depth[at];
      let total = 0;
      for (let pipe = 4 * at; pipe < 4 * at + 4; pipe++) {
        const drive = level - Math.max(sill[pipe], floor[next[pipe]] + depth[next[pipe]]);
        total += flow[pipe] = Math.max(0, 0.9 * flow[pipe] + 0.2 * drive);
      }
      if (total > depth[at]) for (let pipe = 4 * at; pipe < 4 * at + 4; pipe++) flow[pipe] *= depth[at] / total;
    }
    for (let pipe = 0; pipe < flow.length; pipe++) {
      depth[pipe >> 2] -= flow[pipe];
      depth[next[pipe]] += flow[pipe];
    }
  }
}

/** A round is one second of the flood, for the solvers alone. The answer is the water that has been added. */
function raceSolvers(level) {
  const game = new Simulation(level);
  game.step({ ...IDLE, effects: [pour('WaterPuddle', 1, Object.values(INLET))] });
  const { world, space } = game;
  const layer = world.cells(LIQUID_LAYER);
  const { owner } = space.fields.liquids.cellsUnder(INLET)[0];
  const spans = spansOf(game);
  const dense = new DenseSweep(spans, space.fields.liquids.grid);
  const portions = portionsAround(game, LIQUID_LAYER, INLET, RATE / STEPS_A_ROUND);
  const inlets = portions.map(({ column, y }) => dense.index.get(space.fields.liquids.grid.spanFor(column, y)));
  const total = () => layer.groups.flatMap(({ cells }) => cells).reduce((sum, { amount }) => sum + amount, 0);
  const before = total();
  const ours = () => {
    deposit(game, LIQUID_LAYER, owner, portions);
    solversOf(game).liquids.step();
  };
  const sweep = () => {
    portions.forEach(({ amount }, at) => (dense.depth[inlets[at]] += amount));
    dense.step();
  };
  const { ratio, notes } = race(
    45,
    { run: () => times(STEPS_A_ROUND, ours), answer: () => total() - before },
    {
      sweep: { run: () => times(STEPS_A_ROUND, sweep), answer: () => dense.depth.reduce((sum, each) => sum + each, 0) },
    },
  );
  return { ratio, notes: `${notes}, with ${layer.size} of ${spans.length} cells wet` };
}

/** Plays the house calm and in ruin by turns, a second at a time, and counts the minute after the first half. */
function disaster(level) {
  const games = times(2, () => new Simulation(level));
  const [calm, ruin] = games.map((game) => new Timeline(game));
  const fires = games[1].space.terrain.rooms.all
    .filter(({ id }) => BURNING_ROOMS.includes(id))
    .map(({ bounds: { min, max } }) => [(min.x + max.x) / 2, min.y + 0.3, (min.z + max.z) / 2]);
  ruin.step({
    ...IDLE,
    effects: fires.flatMap((at) => [pour('OilPuddle', 15, at), { do: 'spawn', type: 'Fireball', at }]),
  });
  const flooding = { ...IDLE, effects: [pour('WaterPuddle', RATE / 5, Object.values(INLET))] };
  const second = () => [
    cpuTime(() => times(60, () => calm.step(IDLE))) / 60,
    cpuTime(() => times(60, (tick) => ruin.step(tick % 12 === 0 ? flooding : IDLE))) / 60,
    games[1].world.cells(FLAME_LAYER).size,
  ];
  times(30, second);
  const before = ruin.bytes;
  const seconds = times(60, second);
  if (games[1].outcome !== 'playing') throw new Error('The game ended before the fire did.');
  const [calmTick, ruinTick, flames] = [0, 1, 2].map((at) => median(seconds.map((each) => each[at])));
  return `flood and fire (${flames} cells of surface): tick ${figure(ruinTick)} ms, ${figure(ruinTick / calmTick)} times the calm ${figure(calmTick)} ms; history ${figure((ruin.bytes - before) / 1e6)} MB a minute, calm ${figure(calm.bytes / 1.5e6)}`;
}

export async function fluids() {
  const { value } = await loadScenario(disk, 'tests/routes/counting-house-ghost.json');
  const { ratio, notes } = raceSolvers(value.level);
  return { ratio, notes: `${notes}; ${disaster(value.level)}` };
}
