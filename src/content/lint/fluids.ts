import { NOBODY, type Entity } from '../../ecs/index.ts';
import { nameOf } from '../../rules/names.ts';
import { Spreads } from '../../space/fields/properties.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** Warns of a `pour` or a `drain` whose type is no fluid. */
export function nonFluids(analysis: LevelAnalysis): LintWarning[] {
  const { world, mission } = analysis;
  const holders = [...[...mission.catalogue.types.values()].map(({ entity }) => entity), ...analysis.entities.keys()];
  const fluids = holders.filter((holder) => world.has(holder, Spreads));
  // Any metaproperty may be added to a pool in play, and `drain` also takes subtypes.
  const canDrain = (type: Entity): boolean =>
    !world.is(type, mission.rules.types.Object) || fluids.some((fluid) => world.is(fluid, type));
  return analysis.effects('pour', 'drain').flatMap((at) => {
    const type = analysis.typeAt(at, 'type');
    const isPoured = at.keys.do === 'pour';
    if (type === NOBODY || (isPoured ? world.has(type, Spreads) : canDrain(type))) return [];
    const name = JSON.stringify(nameOf(world, type));
    const advice = isPoured ? ', or use "spawn"' : '';
    const message = `${name} is no liquid or gas, so none can be ${isPoured ? 'poured' : 'drained'}. Name a type that has "Spreads"${advice}.`;
    return { at, message };
  });
}
