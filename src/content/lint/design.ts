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

/** A `// meant` comment suppresses the warnings on the next line. */
const SUPPRESSION = /^\s*\/\/\s*meant\b/i;

/**
 * Runs the design checks, which warn of things that load and run but are probably mistakes. A check that is unsure
 * stays silent.
 */
export function findDesignFaults(mission: Mission): Problem[] {
  const analysis = new Survey(mission);
  // A library has no entities, and cannot be judged without its level.
  if (analysis.entities.size === 0) return [];
  const problems = CHECKS.flatMap((check) => check(analysis)).flatMap(({ at: { part, site }, message }) => {
    const problem = warningIn(part, site.path, message);
    return SUPPRESSION.test(part.document.line(problem.line - 1)) ? [] : [problem];
  });
  return sortProblems(problems).slice(0, LIMITS.problems);
}
