import type { Mission } from '../level/load-level.ts';
import { warningIn } from '../level/parts.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import { sortProblems, type Problem } from '../problems.ts';
import { missingAnimations } from './animations.ts';
import { blindOpenings } from './blind-openings.ts';
import { buriedEntities } from './buried.ts';
import { nonFluids } from './fluids.ts';
import { gatesWithoutInputs } from './gates.ts';
import { LevelAnalysis } from './level-analysis.ts';
import { keylessLocks } from './locks.ts';
import { runawayLoops } from './loops.ts';
import { missedJoins } from './missed-joins.ts';
import { impossibleObjectives } from './objectives.ts';
import { defeatedStates } from './own-values.ts';
import { selfTriggeringRules } from './self-triggering.ts';
import { unhandledStimuli } from './stimuli.ts';
import { brokenTracks } from './tracks.ts';
import { unusedRedefinitions } from './unused-redefinitions.ts';
import { unreachableWaypoints } from './waypoints.ts';

const CHECKS = [
  buriedEntities,
  missedJoins,
  blindOpenings,
  unreachableWaypoints,
  brokenTracks,
  impossibleObjectives,
  keylessLocks,
  gatesWithoutInputs,
  runawayLoops,
  selfTriggeringRules,
  unhandledStimuli,
  nonFluids,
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
export function lintLevel(mission: Mission): Problem[] {
  const analysis = new LevelAnalysis(mission);
  // A library has no entities, and cannot be judged without its level.
  if (analysis.entities.size === 0) return [];
  const problems = CHECKS.flatMap((check) => check(analysis)).flatMap(({ at: { part, site }, message }) => {
    const problem = warningIn(part, site.path, message);
    return SUPPRESSION.test(part.document.line(problem.line - 1)) ? [] : [problem];
  });
  return sortProblems(problems).slice(0, LEVEL_LIMITS.problems);
}
