import { NOBODY, type Entity } from '../../ecs/index.ts';
import { nameOf } from '../../rules/names.ts';
import { receptronsFor } from '../../rules/react/bearing.ts';
import { Controls } from '../../rules/traps/properties.ts';
import type { Survey, Warning } from './survey.ts';

/** What the level gives off, and no receptron or trigger anywhere is for. */
function unheard(survey: Survey): Warning[] {
  const { world, mission } = survey;
  const { receptrons, listeners } = mission.rules;
  const taken = [...new Set([...receptrons.values()].map(({ stimulus }) => stimulus))];
  const subjects = [...survey.entities.keys(), ...[...mission.catalogue.types.values()].map(({ entity }) => entity)];
  const verdicts = new Map<Entity, boolean>([[NOBODY, true]]);
  return survey.clauses.flatMap((at) => {
    const stimulus = survey.typeAt(at, 'stimulus');
    const isTaken =
      verdicts.get(stimulus) ??
      (taken.some((each) => world.is(stimulus, each)) ||
        subjects.some((each) => listeners.awaits(world, each, stimulus)));
    verdicts.set(stimulus, isTaken);
    const name = JSON.stringify(nameOf(world, stimulus));
    const message = `Nothing takes the stimulus ${name}. Give what should answer it a receptron with "stimulus": ${name}, or wait for it in an event.`;
    return isTaken ? [] : [{ at, message }];
  });
}

/** What is wired to something that answers no signal. */
function deafEnds(survey: Survey): Warning[] {
  const { world, mission } = survey;
  const { rules } = mission;
  const signals = [rules.types.TurnOn, rules.types.TurnOff];
  const hears = (entity: Entity): boolean =>
    signals.some(
      (signal) =>
        receptronsFor({ world, rules }, entity, signal).length > 0 || rules.listeners.awaits(world, entity, signal),
    );
  return survey.eachEntity((entity) => {
    const sender = world.links(Controls).origin(entity);
    // A thing may learn to answer later.
    if (sender === NOBODY || hears(entity) || survey.isTarget(entity, 'add', 'become')) return undefined;
    return `${survey.nameOf(sender)} controls ${survey.nameOf(entity)}, which takes neither TurnOn nor TurnOff. Give it a receptron for one of them, or link to something else.`;
  });
}

export function untakenStimuli(survey: Survey): Warning[] {
  return [...unheard(survey), ...deafEnds(survey)];
}
