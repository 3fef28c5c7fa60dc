import { compareText } from '../ecs/index.ts';
import { LEVEL_LIMITS } from './limits.ts';

/** An error or a warning at a position in a file. */
export interface Problem {
  readonly file: string;
  /** The line and the column both count from 1. */
  readonly line: number;
  readonly column: number;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** The text of that line, cut short if it is long. */
  readonly excerpt: string;
}

/** An error about a file as a whole. */
export function fileProblem(file: string, message: string): Problem {
  return { file, line: 1, column: 1, severity: 'error', message, excerpt: '' };
}

export function formatProblem({ file, line, column, severity, message }: Problem): string {
  return `${file}:${line}:${column}: ${severity}: ${message}`;
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some(({ severity }) => severity === 'error');
}

/** Sorts problems by file and position, and removes duplicates. */
export function sortProblems(problems: readonly Problem[]): Problem[] {
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...distinct.values()].toSorted(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column,
  );
}

/** Aborts a load that has reached the limit on problems. */
class TooManyProblems extends Error {}

/** Adds a problem, and throws `TooManyProblems` at the limit. */
export function addProblem(problems: Problem[], problem: Problem): void {
  if (problems.length < LEVEL_LIMITS.problems) return void problems.push(problem);
  problems.push({
    ...problem,
    message: `Checking stops here, after ${LEVEL_LIMITS.problems} problems. Mend those first.`,
  });
  throw new TooManyProblems();
}

/** Runs `load`, and returns undefined if `addProblem` aborted it. */
export async function withProblemLimit<T>(load: () => Promise<T> | T): Promise<T | undefined> {
  try {
    return await load();
  } catch (error) {
    if (error instanceof TooManyProblems) return undefined;
    throw error;
  }
}

/** The result of loading a file. `value` is undefined if any problem is an error. */
export interface LoadResult<T> {
  readonly value: T | undefined;
  readonly problems: readonly Problem[];
}
