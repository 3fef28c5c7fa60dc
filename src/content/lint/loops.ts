import type { Entity } from '../../ecs/index.ts';
import { Simulation } from '../../game/simulation.ts';
import { firstCause } from '../../rules/cause.ts';
import { Controls, Delay, Gate } from '../../rules/traps/properties.ts';
import { evaluateGate, sendSignal } from '../../rules/traps/signals.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** The number of deliveries and link traversals that this check may spend on one level. */
const WORK_BUDGET = 200_000;
const MAX_NAMED = 8;

/**
 * The `Controls` links that may be in a cycle with no delay: the graph that remains after repeatedly removing its
 * sinks.
 */
function cycleCandidates({ world, entities }: LevelAnalysis): Map<Entity, Set<Entity>> {
  const isImmediate = (entity: Entity): boolean => !world.has(entity, Delay) || world.get(entity, Delay.seconds) === 0;
  const controls = world.links(Controls);
  const successors = new Map(
    [...entities.keys()].filter(isImmediate).map((each) => [each, new Set(controls.targets(each).filter(isImmediate))]),
  );
  const sinks = [...successors.keys()].filter((each) => successors.get(each)?.size === 0);
  for (const end of sinks) {
    successors.delete(end);
    for (const sender of controls.to(end).map((link) => controls.source(link))) {
      if (successors.get(sender)?.delete(end) && successors.get(sender)?.size === 0) sinks.push(sender);
    }
  }
  return successors;
}

/**
 * Warns of signal loops that never settle. It simulates each loop, since some do settle: a gate that feeds itself is a
 * latch.
 */
export function runawayLoops(analysis: LevelAnalysis): LintWarning[] {
  const successors = cycleCandidates(analysis);
  const [walked, warnings] = [new Set<Entity>(), new Map<Entity, string>()];
  let game: Simulation | undefined;
  let budget = WORK_BUDGET;

  const shortestLoop = (first: Entity): Entity[] => {
    const cameFrom = new Map<Entity, Entity>([[first, first]]);
    for (const here of cameFrom.keys()) {
      for (const next of successors.get(here) ?? []) {
        budget--;
        if (!cameFrom.has(next)) cameFrom.set(next, here);
        if (next !== first) continue;
        const loop = [here];
        for (let at = here; at !== first; loop.push(at)) at = cameFrom.get(at) ?? first;
        return loop.toReversed();
      }
    }
    return [];
  };
  const runsAway = (stage: Simulation, sender: Entity, state: boolean): boolean => {
    if (budget < 0 || !stage.world.exists(sender)) return false;
    const cause = firstCause();
    if (stage.world.has(sender, Gate)) evaluateGate(stage, sender, cause);
    else sendSignal(stage, sender, state, cause);
    stage.deliverAll();
    stage.record.beginTick();
    budget -= cause.chain.deliveries;
    return cause.chain.cut;
  };

  const controls = analysis.world.links(Controls);
  for (const first of successors.keys()) {
    const loop = budget < 0 || walked.has(first) ? [] : shortestLoop(first);
    if (loop.length === 0) continue;
    for (const member of loop) walked.add(member);
    const stage = (game ??= new Simulation(analysis.mission));
    const senders = new Set(loop.flatMap((member) => controls.to(member).map((link) => controls.source(link))));
    if (![true, false].some((state) => [...senders].some((sender) => runsAway(stage, sender, state)))) continue;
    const names = [...loop, first].map((member) => analysis.nameOf(member));
    const shown = names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), '…'] : names;
    warnings.set(
      first,
      `A signal runs round ${shown.join(' → ')} with no delay, until the game cuts it. Put a Delay into the loop, or remove a link.`,
    );
  }
  return analysis.warnEachEntity((entity) => warnings.get(entity));
}
