import { IDLE } from '../../game/core/command.ts';
import { Simulation } from '../../game/simulation.ts';
import type { Difficulty } from '../../rules/globals.ts';
import { SourceContext, isRecord } from '../../rules/language/source-context.ts';
import { readDocument, type Document } from '../document.ts';
import type { Files } from '../files.ts';
import { loadBundle } from '../level/bundle.ts';
import { buildLevel, loadLevel, type Mission } from '../level/load-level.ts';
import { checkFormat } from '../level/parts.ts';
import { readKey, reportUnknownKeys } from '../level/read-keys.ts';
import { addProblem, hasErrors, sortProblems, withProblemLimit, type LoadResult, type Problem } from '../problems.ts';
import { restoreGame, type SavedGameState } from '../save/state.ts';
import { readEmbeddedFiles, readEmbeddedState } from './embedded.ts';
import { SCENARIO_KEYS } from './scenario-keys.ts';
import { ScenarioRun, StepFailure, type ScenarioRunOptions } from './scenario-run.ts';
import { compileStep, type ScenarioStep } from './steps.ts';

interface Scenario {
  readonly document: Document;
  readonly level: Mission;
  readonly seed: number;
  readonly difficulty: Difficulty;
  /** The saved state to start from, if not the start of the level. */
  readonly from: SavedGameState | undefined;
  readonly steps: readonly ScenarioStep[];
  readonly rewinds: boolean;
}

interface Outcome {
  readonly game: Simulation;
  /** The step that failed, with the cause. */
  readonly failure: Problem | undefined;
}

export function isScenario({ value }: Document): boolean {
  return isRecord(value) && ('steps' in value || 'level' in value);
}

export async function loadScenario(files: Files, file: string): Promise<LoadResult<Scenario>> {
  const { value: document, problems } = await readDocument(files, file);
  return document ? buildScenario({ ...files, skipArtLimits: true }, document) : { value: undefined, problems };
}

/** Loads a parsed scenario's level, and compiles its steps. */
export async function buildScenario(files: Files, document: Document): Promise<LoadResult<Scenario>> {
  const problems = [...document.problems];
  const keys = checkFormat(document, [], document.value, problems);
  const loaded = keys && (await levelOf(files, document, keys));
  const level = loaded?.value;
  problems.push(...(loaded?.problems ?? []));
  const scenario = await withProblemLimit((): Scenario | undefined => {
    if (!keys || !level) return undefined;
    const site = new SourceContext(level.scope, ({ path, message, atKey }) => {
      if (message !== '') addProblem(problems, document.problemAt(path, message, atKey));
    });
    const top = { keys, site };
    reportUnknownKeys(top, SCENARIO_KEYS);
    readKey(top, 'about', SCENARIO_KEYS.about);
    const seed = readKey(top, 'seed', SCENARIO_KEYS.seed) ?? 0;
    const difficulty = readKey(top, 'difficulty', SCENARIO_KEYS.difficulty) ?? 'normal';
    const from =
      keys.from === undefined ? undefined : site.attempt(() => readEmbeddedState(keys.from, site.at('from'), level));
    const written = site.attempt(() => site.at('steps').list(keys.steps, 'a list of "steps"')) ?? [];
    const steps = written.flatMap(
      (each, index) => site.attempt(() => compileStep(each, site.at('steps', index))) ?? [],
    );
    return {
      document,
      level,
      seed,
      difficulty,
      from,
      steps,
      rewinds: written.some((each) => isRecord(each) && 'rewind' in each),
    };
  });
  return { value: hasErrors(problems) ? undefined : scenario, problems: sortProblems(problems) };
}

async function levelOf(
  files: Files,
  document: Document,
  { level: written, files: embedded }: Record<string, unknown>,
): Promise<LoadResult<Mission>> {
  const problemAt = (message: string, key = 'level'): Problem => document.problemAt([key], message);
  const fail = (message: string, key?: string): LoadResult<Mission> => ({
    value: undefined,
    problems: [problemAt(message, key)],
  });
  if (written === undefined)
    return fail('A scenario needs "level": a path, or a whole level. To check a level, use `lampblack check`.');
  if (embedded !== undefined) {
    const contents = readEmbeddedFiles(embedded);
    return contents && typeof written === 'string'
      ? loadBundle({ main: written, files: contents }, files.stock, { skipArtLimits: files.skipArtLimits })
      : fail(
          '"files" holds paths with their text, or with { "base64": text }, and "level" names one of them.',
          'files',
        );
  }
  return typeof written === 'string'
    ? loadLevel(files, files.resolve(document.file, written), problemAt)
    : buildLevel(files, document, ['level'], written);
}

/** Runs a scenario's steps in order, and stops at the first that fails. */
export function playScenario(scenario: Scenario, onTick?: ScenarioRunOptions['onTick'], reloadEvery?: number): Outcome {
  const { level, seed, difficulty, from, rewinds } = scenario;
  const first = new Simulation(level, seed, difficulty);
  if (from) restoreGame(first, from);
  const run = new ScenarioRun(level, first, { onTick, reloadEvery, rewinds });
  if (!from) run.play(IDLE);
  for (const [index, step] of scenario.steps.entries()) {
    try {
      step(run);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      const { game } = run;
      return {
        game,
        failure: scenario.document.problemAt(
          ['steps', index],
          `step ${index + 1}, at tick ${game.tick}: ${error.message}`,
        ),
      };
    }
  }
  return { game: run.game, failure: undefined };
}
