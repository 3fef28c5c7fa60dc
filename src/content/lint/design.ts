import type { Mission } from '../level/load-level.ts';
import { warningIn } from '../level/parts.ts';
import { LIMITS } from '../limits.ts';
import { sortProblems, type Problem } from '../problems.ts';
import { missingAnimations } from './animations.ts';
import { buriedThings } from './buried.ts';
import { echoingRules } from './echoes.ts';
import { idleGates } from './gates.ts';
import { unusedRedefinitions } from './hidden-trees.ts';
import { keylessLocks } from './locks.ts';
import { runawayLoops } from './loops.ts';
import { hopelessObjectives } from './objectives.ts';
import { defeatedStates } from './own-values.ts';
import { untakenStimuli } from './stimuli.ts';
import { Survey } from './survey.ts';
import { strandedWaypoints } from './waypoints.ts';

const CHECKS = [
  buriedThings,
  strandedWaypoints,
  hopelessObjectives,
  keylessLocks,
  idleGates,
  runawayLoops,
  echoingRules,
  untakenStimuli,
  missingAnimations,
  defeatedStates,
  unusedRedefinitions,
];

/** On the line above a warning, this comment says that the author wants it so. */
const MEANT = /^\s*\/\/\s*meant\b/i;

/** Warnings of what loads and runs, but is unlikely to be what was meant. Where a check cannot tell, it keeps quiet. */
export function findDesignFaults(mission: Mission): Problem[] {
  const survey = new Survey(mission);
  // A library is only half of a design.
  if (survey.entities.size === 0) return [];
  const problems = CHECKS.flatMap((check) => check(survey)).flatMap(({ at: { part, site }, message }) => {
    const problem = warningIn(part, site.path, message);
    return MEANT.test(part.document.line(problem.line - 1)) ? [] : [problem];
  });
  return sortProblems(problems).slice(0, LIMITS.problems);
}
