import type { World } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { GAS_TICKS, GasSolver } from '../../space/fields/gas-solver.ts';
import { LIQUID_TICKS } from '../../space/fields/liquid-field.ts';
import { LiquidSolver } from '../../space/fields/liquid-solver.ts';
import { COST } from '../../space/work/work-meter.ts';

interface Solvers {
  readonly liquids: LiquidSolver;
  readonly gases: GasSolver;
}

/** The solvers hold only caches. */
const solvers = new WeakMap<World, Solvers>();

export function solversOf({ world, space: { fields } }: Stage): Solvers {
  let known = solvers.get(world);
  if (!known) {
    known = { liquids: new LiquidSolver(world, fields.liquids), gases: new GasSolver(world, fields.gases) };
    solvers.set(world, known);
  }
  return known;
}

/** Steps the liquids and the gases, each in ticks of its own, so that their costs do not add up. */
export function flowFluids(stage: Stage): void {
  const { tick, space } = stage;
  if (tick % LIQUID_TICKS === 2) space.budget.charge(COST.flow * solversOf(stage).liquids.step());
  if (tick % GAS_TICKS === 7 && tick % solversOf(stage).gases.period === 7)
    space.budget.charge(COST.flow * solversOf(stage).gases.step());
}
