/** The keys and indexes that lead to a value in a JSON file. */
export type JsonPath = readonly (string | number)[];

/** An error that stops the compilation of one rule. The caller reports it and goes on to the next rule. */
export class CompileError extends Error {
  /** Further errors in the same rule. */
  readonly others: CompileError[] = [];

  /** @param message Empty if this only follows from an error that has already been reported. */
  constructor(
    message: string,
    readonly path: JsonPath,
    /** The error is in the key at `path`, not in its value. */
    readonly atKey = false,
  ) {
    super(message);
  }
}

const MAX_ERRORS_PER_RULE = 200;

/** Like `map`, but it goes on after a `CompileError`, and at the end throws the first with the rest in `others`. */
export function compileEach<T, R>(items: readonly T[], compile: (item: T, index: number) => R): R[] {
  const results: R[] = [];
  let first: CompileError | undefined;
  for (const [index, item] of items.entries()) {
    try {
      results.push(compile(item, index));
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      if (first) first.others.push(error, ...error.others.splice(0));
      first ??= error;
      if (first.others.length >= MAX_ERRORS_PER_RULE) break;
    }
  }
  if (first) throw first;
  return results;
}

/** Like `compileEach`, for steps that do not need each other's results. */
export function compileAll<T extends unknown[]>(...steps: { [K in keyof T]: () => T[K] }): T {
  return compileEach(steps, (step) => step()) as T;
}
