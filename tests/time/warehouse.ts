import fc from 'fast-check';
import { disk } from '../../src/cli/disk.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';
import { BUTTONS, IDLE } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { Timeline } from '../../src/game/time/timeline.ts';

export const WAREHOUSE = 'tests/fixtures/warehouse.json';
export const CHAIN = 'tests/cases/time/chain-of-causes.json';
export const warehouse = (await loadLevel(disk, WAREHOUSE)).value;

export const playChain = async (onTick?) => playScenario((await loadScenario(disk, CHAIN)).value, onTick).game;

const RANDOM_EFFECTS = [
  { do: 'stimulate', target: 'barrel', stimulus: 'Pierce', intensity: 10 },
  { do: 'stimulate', target: 'keg', stimulus: 'Fire', intensity: 10 },
  { do: 'stimulate', target: 'rope', stimulus: 'Slash', intensity: 30 },
  { do: 'spawn', type: 'Crate', at: [-6, 3, 4] },
  { do: 'destroy', target: 'crate1' },
  { do: 'set', var: 'word', to: 'wick' },
];

/** Stretches of held buttons, each of which may begin with a change of tool or an effect. */
export const randomPlay = fc
  .array(
    fc.record({
      ticks: fc.integer({ min: 1, max: 60 }),
      buttons: fc.nat((1 << BUTTONS.length) - 1),
      look: fc.record({ yaw: fc.integer({ min: -9000, max: 3000 }), pitch: fc.integer({ min: -3000, max: 2000 }) }),
      select: fc.option(fc.constantFrom('BroadheadArrow', 'FireArrow', 'WaterArrow'), { nil: undefined, freq: 2 }),
      effects: fc.subarray(RANDOM_EFFECTS, { maxLength: 1 }),
    }),
    { minLength: 8, maxLength: 14 },
  )
  .map((stretches) =>
    stretches.flatMap(({ ticks, buttons, look, ...first }) =>
      Array.from({ length: ticks }, (_, index) => ({ buttons, look, ...(index === 0 && first) })),
    ),
  );

export function begin(difficulty?, maxBytes?) {
  const timeline = new Timeline(new Simulation(warehouse, 7, difficulty), maxBytes);
  timeline.step(IDLE);
  return timeline;
}
