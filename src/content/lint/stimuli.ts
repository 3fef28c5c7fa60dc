import { NOBODY, type Entity } from '../../ecs/index.ts';
import { nameOf } from '../../rules/names.ts';
import { receptronsFor } from '../../rules/react/held-rules.ts';
import { Controls } from '../../rules/traps/properties.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** Warns of stimuli that the level emits, but no receptron or trigger handles. */
function stimuliWithoutReceivers(analysis: LevelAnalysis): LintWarning[] {
  const { world, mission } = analysis;
  const { receptrons, listeners } = mission.rules;
  const taken = [...new Set([...receptrons.values()].map(({ stimulus }) => stimulus))];
  const subjects = [...analysis.entities.keys(), ...[...mission.catalogue.types.values()].map(({ entity }) => entity)];
  const cache = new Map<Entity, boolean>([[NOBODY, true]]);
  return analysis.clauses.flatMap((at) => {
    const stimulus = analysis.typeAt(at, 'stimulus');
    const isTaken =
      cache.get(stimulus) ??
      (taken.some((each) => world.is(stimulus, each)) ||
        subjects.some((each) => listeners.awaitsStimulus(world, each, stimulus)));
    cache.set(stimulus, isTaken);
    const name = JSON.stringify(nameOf(world, stimulus));
    const message = `Nothing takes the stimulus ${name}. Give the entity that should react a receptron with "stimulus": ${name}, or wait for it in an event.`;
    return isTaken ? [] : [{ at, message }];
  });
}

/** Warns of `Controls` links to an entity that reacts to no signal. */
function ignoredSignals(analysis: LevelAnalysis): LintWarning[] {
  const { world, mission } = analysis;
  const { rules } = mission;
  const signals = [rules.types.TurnOn, rules.types.TurnOff];
  const reactsToSignals = (entity: Entity): boolean =>
    signals.some(
      (signal) =>
        receptronsFor({ world, rules }, entity, signal).length > 0 ||
        rules.listeners.awaitsStimulus(world, entity, signal),
    );
  return analysis.warnEachEntity((entity) => {
    const sender = world.links(Controls).origin(entity);
    // An effect may give the entity a receptron later.
    if (sender === NOBODY || reactsToSignals(entity) || analysis.isTarget(entity, 'add', 'become')) return undefined;
    return `${analysis.nameOf(sender)} controls ${analysis.nameOf(entity)}, which takes neither TurnOn nor TurnOff. Give it a receptron for one of them, or link to something else.`;
  });
}

export function unhandledStimuli(analysis: LevelAnalysis): LintWarning[] {
  return [...stimuliWithoutReceivers(analysis), ...ignoredSignals(analysis)];
}
