import { IDLE } from '../../game/command.ts';
import { Simulation } from '../../game/simulation.ts';
import * as arg from '../../rules/language/args.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import { Site, isRecord } from '../../rules/language/site.ts';
import { readDocument, type Document } from '../document.ts';
import type { Files } from '../files.ts';
import { buildLevel, type Mission } from '../level/load-level.ts';
import { openKeys } from '../level/parts.ts';
import { hasErrors, note, sortProblems, untilTooMany, type Loaded, type Problem } from '../problems.ts';
import { Playing, StepFailure, type Watch } from './playing.ts';
import { compileStep, type Step } from './steps.ts';
import type { SavedState } from '../../ecs/index.ts';
import { DIFFICULTIES, type Difficulty } from '../../rules/globals.ts';
import { loadBundle } from '../level/bundle.ts';
import { resume } from '../save/state.ts';
import { carriedFiles, carriedState } from './carried.ts';

const KEYS = ['$schema', 'format', 'about', 'level', 'files', 'seed', 'difficulty', 'from', 'steps'];

interface Scenario {
  readonly document: Document;
  readonly level: Mission;
  readonly seed: number;
  readonly difficulty: Difficulty;
  /** Where it starts, if not at the level's start. */
  readonly from: SavedState | undefined;
  readonly steps: readonly Step[];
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

export async function loadScenario(files: Files, file: string): Promise<Loaded<Scenario>> {
  const { value: document, problems } = await readDocument(files, file);
  return document ? buildScenario(files, document) : { value: undefined, problems };
}

export async function buildScenario(files: Files, document: Document): Promise<Loaded<Scenario>> {
  const problems = [...document.problems];
  const keys = openKeys(document, [], document.value, problems);
  const level = keys && (await levelOf(files, document, keys, problems));
  const scenario = await untilTooMany((): Scenario | undefined => {
    if (!keys || !level) return undefined;
    const site = new Site(level.scope, ({ path, message, atKey }) => {
      if (message !== '') note(problems, document.problemAt(path, message, atKey));
    });
    for (const key of Object.keys(keys)) if (!KEYS.includes(key)) site.at(key).complain(unknownKey(key, KEYS), true);
    site.attempt(() => arg.optional(arg.words).compile(keys.about, site.at('about')));
    const seed = site.attempt(() => arg.withDefault(arg.constant(), 0).compile(keys.seed, site.at('seed'))) ?? 0;
    const chosen = arg.optional(arg.choice(...DIFFICULTIES));
    const difficulty = site.attempt(() => chosen.compile(keys.difficulty, site.at('difficulty'))) ?? 'normal';
    const from =
      keys.from === undefined ? undefined : site.attempt(() => carriedState(keys.from, site.at('from'), level));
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
  { level: written, files: carried }: Record<string, unknown>,
  problems: Problem[],
): Promise<Mission | undefined> {
  const blame = (message: string): Problem => document.problemAt(['level'], message);
  if (written === undefined) {
    problems.push(
      blame('A scenario needs "level": a path, or a whole level. To check a level, use `lampblack check`.'),
    );
    return undefined;
  }
  if (carried !== undefined) {
    const contents = carriedFiles(carried);
    const level =
      contents && typeof written === 'string'
        ? await loadBundle({ main: written, files: contents }, files.stock)
        : undefined;
    const wrong = '"files" holds paths with their text, or with { "base64": text }, and "level" names one of them.';
    problems.push(...(level?.problems ?? [document.problemAt(['files'], wrong)]));
    return level?.value;
  }
  const own =
    typeof written === 'string' ? await readDocument(files, files.resolve(document.file, written), blame) : undefined;
  problems.push(...(own?.problems ?? []));
  if (own && !own.value) return undefined;
  const level = await (own?.value
    ? buildLevel(files, own.value, [], own.value.value)
    : buildLevel(files, document, ['level'], written));
  problems.push(...level.problems);
  return level.value;
}

export function playScenario(scenario: Scenario, onTick?: Watch['onTick'], reloadEvery?: number): Outcome {
  const { level, seed, difficulty, from, rewinds } = scenario;
  const first = new Simulation(level, seed, difficulty);
  if (from) resume(first, from);
  const playing = new Playing(level, first, { onTick, reloadEvery, rewinds });
  if (!from) playing.play(IDLE);
  for (const [index, step] of scenario.steps.entries()) {
    try {
      step(playing);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      const { game } = playing;
      return {
        game,
        failure: scenario.document.problemAt(
          ['steps', index],
          `step ${index + 1}, at tick ${game.tick}: ${error.message}`,
        ),
      };
    }
  }
  return { game: playing.game, failure: undefined };
}
